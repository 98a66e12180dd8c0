"""Part of step 3. A *graft* is an opening phrase, its *frame*, followed by a word of the prompt.

    I am sorry for thy [much misgovernment.]  +  [Where is] thy dog?  =  I am sorry for thy dog.

The step to that word has as little as one word of context. `frames.toml` says which
frames suit which prompts.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tui_markov.answering.candidates import GRAFT, Candidates
from tui_markov.answering.cues import spelled_out
from tui_markov.answering.prepared import Allowed, PreparedCorpus
from tui_markov.answering.understand import Keyword, Meaning
from tui_markov.index.arrays import Ints

_MOST_OCCURRENCES = 150
_LEAST_NOUN = 0.5
_SAID_BACK = {"": "- no", "a": "a no", "the": "the", "my": "your thy", "your": "no"}
"""What may stand before a noun, by what stood before it in the prompt."""


class Frame(NamedTuple):
    """One table of `frames.toml`, whose comments explain the fields."""

    acts: str
    takes: str
    phrases: str
    pattern: str = ""
    noun: bool = False


@cache
def frames_for(act: str) -> dict[str, Frame]:
    return {name: frame for name, frame in _frames().items() if act in frame.acts.split()}


def grafts(prepared: PreparedCorpus, meaning: Meaning, allowed: Allowed) -> Candidates:
    """A graft for each frame that suits the prompt, and each keyword that can end it."""
    rows: list[list[int]] = []
    for keyword in meaning.keywords if prepared.usage.is_english else ():
        endings = _endings(prepared, keyword, allowed)
        for name, frame in frames_for(meaning.act.name).items():
            if re.search(frame.pattern, keyword.template) and (keyword.is_head or not frame.noun):
                tails = _tails(prepared, frame, keyword, endings)
                rows += _joined(prepared, frame_spans(prepared, name), tails, allowed)
    return Candidates.of(np.array(rows, np.int64).reshape(-1, 4), [GRAFT])


def frame_spans(prepared: PreparedCorpus, name: str) -> Ints:
    """Rows of (start, stop) for each use of a frame in the corpus."""
    if name not in prepared.frames:
        phrases = (p for text in _frames()[name].phrases.split(",") for p in spelled_out(text))
        prepared.frames[name] = np.concatenate([_uses(prepared, phrase) for phrase in phrases])
    return prepared.frames[name]


def _uses(prepared: PreparedCorpus, phrase: list[str]) -> Ints:
    """Where a clause opens with just these words and goes on. "And" may come before "I"."""
    words, size = prepared.words, len(phrase)
    starts = words.find(prepared.index.lexicon.find(phrase))
    clauses = words.clauses_at(starts)
    opens = starts - words.clause_starts[clauses] <= (phrase[0] == "i")
    goes_on = words.clause_starts[clauses + 1] > starts + size
    starts = starts[opens & goes_on & words.sayable[clauses]][:_MOST_OCCURRENCES]
    spelled = np.array(prepared.spell((starts[:, None] + np.arange(size)).ravel()), str)
    starts = starts[(spelled.reshape(-1, size) == phrase).all(axis=1)]
    return np.stack([starts, starts + size], axis=1)


def _endings(prepared: PreparedCorpus, keyword: Keyword, allowed: Allowed) -> Ints:
    """Where the corpus has the keyword, just as it was typed, at the end of a phrase."""
    words = prepared.words
    found = words.with_stems(np.array([keyword.stem]), _MOST_OCCURRENCES)
    found = found[(found > 1) & (words.breaks[found - 1] == 0) & allowed(found)]
    following = words.stems.take(found + 1, mode="clip")
    found = found[(words.breaks[found] > 0) | ~prepared.usage.is_open[following]]
    found = found[words.sayable[words.clauses_at(found)]]
    found = found[~prepared.asks(found) & ~prepared.breaks_off(found)]
    found = found[np.array(prepared.spell(found), str) == keyword.word]
    endings: Ints = found[np.argsort(words.breaks[found] == 0, kind="stable")]
    return endings


def _tails(
    prepared: PreparedCorpus, frame: Frame, keyword: Keyword, endings: Ints
) -> list[tuple[int, bool]]:
    """The endings that suit a frame, each once, and whether a word goes between the two."""
    words, takes = prepared.words, set(frame.takes.split())
    if frame.noun:
        endings = endings[prepared.usage.nouns[words.stems[endings]] > _LEAST_NOUN]
        takes &= set(_SAID_BACK[keyword.determiner].split())
    else:
        endings = endings[words.breaks[endings] > 0]
    stems = set(prepared.index.lexicon.find(takes - {"-"}))
    tails: dict[bytes, tuple[int, bool]] = {}
    for last in endings.tolist():
        has_between = words.stems[last - 1] in stems
        if has_between or "-" in takes:
            text = words.stems[last - 1 - has_between : last + 1].tobytes()
            tails.setdefault(text, (last, has_between))
    return list(tails.values())


def _joined(
    prepared: PreparedCorpus, heads: Ints, tails: list[tuple[int, bool]], allowed: Allowed
) -> Iterator[list[int]]:
    """Each different text that a frame and a tail make, where they have a token in common."""
    words, ids, seen = prepared.words, prepared.index.ids, set()
    heads = heads[allowed(heads[:, 0])]
    lasts, nexts = (ids[words.ends[heads[:, 1] + step]] for step in (-1, 0))
    for last, has_between in tails:
        before, earlier = ids[words.ends[[last - 1, last - 2]]]
        joins = [(lasts == before, 0, last)]
        if has_between:  # either source may give the word between
            joins = [(lasts == earlier, 0, last - 1), (nexts == before, 1, last)]
        for fits, longer, first in joins:
            for start, stop in (heads[fits] + [0, longer]).tolist():
                text = (*words.stems[start:stop].tolist(), *words.stems[first : last + 1].tolist())
                if text not in seen and first != stop:
                    seen.add(text)
                    yield [start, stop, first, last + 1]


@cache
def _frames() -> dict[str, Frame]:
    tables = tomllib.loads(Path(__file__).with_name("frames.toml").read_text(encoding="utf-8"))
    return {name: Frame(**table) for name, table in tables.items()}
