"""Continue a text within its `Limits`.

Each try is an ordinary walk, cut at a sentence end where the limits are met. To say a phrase, the
walk first joins a sentence that was drawn round it, at a context that the two share:

    The king | is dead, and all  +  Alas, he is dead, and the crown is thine.
    =  The king | is dead, and the crown is thine.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, chain, cycle, islice, pairwise, repeat
from random import Random
from typing import NamedTuple

import numpy as np

from tui_markov.errors import LimitError
from tui_markov.index.arrays import SEPARATOR
from tui_markov.index.index import UNSPOKEN
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.backoff import Backoff
from tui_markov.ngram.batch import Sentences
from tui_markov.ngram.copying import is_new
from tui_markov.ngram.predictor import Predictor
from tui_markov.ngram.sampler import Sampler
from tui_markov.ngram.steps import CHOSEN, GUARDED, Steps
from tui_markov.replies.continuation import (
    OLD_NAME,
    has_sentences,
    is_finished,
    name_penalty,
    walk_to_end,
)
from tui_markov.replies.limits import Limits
from tui_markov.replies.mending import balanced, respelled, sentence_stops, unmatched
from tui_markov.replies.sentences import sentence_batch
from tui_markov.replies.spelling import spell
from tui_markov.settings import Settings

_TRIES = 100  # with each predictor
_MOST_TOKENS = 100_000  # in the tries with one predictor
_TRIES_AT_BETTER = 16  # once a try has met the limits
_BATCHES = (300, 3000)  # sentences to draw round a phrase; the second if the first has no new one
_MOST_JOINED = 200
_OPEN_LINE = re.compile(r"[:,\\]\s*\Z")


class Fitted(NamedTuple):
    """What is added to the text."""

    steps: Steps
    mended: dict[int, str]
    """As in `ReplyInfo`, numbered from the first of these steps."""
    tries: int
    quoted: bool | None


class _Cut(NamedTuple):
    """A try that meets the limits. One with no penalty ends the search."""

    penalty: int
    steps: Steps
    mended: dict[int, str]


def fitted(
    predictor: Predictor,
    text: str,
    recent: list[int],
    settings: Settings,
    rng: Random,
    first: Steps | None = None,
    *,
    is_brief: bool = False,
) -> Fitted:
    """Go on from a text, whose context is `recent`, and through `first` if that is given.

    It stops at the last sentence end that meets the limits, or if `is_brief` at the earliest.
    """
    index, limits = predictor.index, Limits(predictor, settings)
    if text and limits.chars_left(text) <= 0:
        raise LimitError(
            f"A continuation repeats its prompt, whose {len(text):,} characters leave no room in "
            f"max-chars {settings.max_chars}. Shorten the prompt, or raise max-chars."
        )
    kept, tries = first or Steps.join([]), 0
    is_name = index.corpus.traits.has_names and settings.sentences in (None, 1)
    found: list[_Cut] = []
    for drawer in _loosened(predictor):
        walks = _Walks(drawer, text, recent, kept, settings, limits, rng)
        for walked in walks:
            tries += 1
            if cut := walks.cut(walked, is_brief):
                if is_name:
                    penalty = name_penalty(index, recent, cut.steps, settings.max_copy, rng)
                    cut = cut._replace(penalty=penalty)
                if drawer is not predictor:
                    cut.steps.flags[len(kept) :] |= GUARDED
                found.append(cut)
                if not cut.penalty or len(found) == (_TRIES if is_name else _TRIES_AT_BETTER):
                    break
        if found:
            penalty, steps, mended = min(found, key=lambda each: each.penalty)
            return Fitted(steps, mended, tries, penalty >= OLD_NAME if is_name else None)
    raise limits.unmet()


def _loosened(predictor: Predictor) -> Iterator[Predictor]:
    """The predictor, and then ones with more choice: with no sampler, and at lower orders."""
    yield predictor
    looser: Backoff | None = Backoff.like(predictor, Sampler())
    while looser:
        if (looser.order, looser.sampler) != (predictor.order, predictor.sampler):
            yield looser
        looser = looser.shorter()
    if predictor.index.corpus.traits.has_names:  # A name can do with less context than a word.
        for order in reversed(range(1, min(predictor.order, predictor.index.least_order))):
            yield Backoff(predictor.index, order, Sampler(), predictor.weighting)


class _Walks:
    """One predictor's tries at going on from a text. Each starts with the `kept` steps."""

    def __init__(
        self,
        predictor: Predictor,
        text: str,
        recent: list[int],
        kept: Steps,
        settings: Settings,
        limits: Limits,
        rng: Random,
    ) -> None:
        self._predictor, self._index = predictor, predictor.index
        self._text, self._recent, self._kept = text, recent, kept
        self._limits, self._rng = limits, rng
        self._is_code = predictor.index.corpus.traits.has_syntax
        self._settings = replace(settings, min_words=limits.words_lacking(text))
        if settings.sentences == 0:  # No token is shorter than a character.
            self._settings = replace(
                self._settings, max_tokens=settings.max_tokens or settings.max_chars
            )

    def __iter__(self) -> Iterator[Steps]:
        openings: Iterator[Steps] = repeat(self._kept)
        if self._limits.lacks(self._text + "".join(self._pieces(self._kept))):
            openings = map(self._through_phrase, cycle(self._sentences))
        elif self._predictor.sampler.is_greedy:
            openings = islice(openings, 1)  # another try would be the same
        tokens = 0
        for opening in islice(openings, _TRIES):
            yield (steps := self._walk_after(opening, self._settings))
            if (tokens := tokens + len(steps)) > _MOST_TOKENS:
                return

    def cut(self, steps: Steps, is_brief: bool) -> _Cut | None:
        """A try up to its best end. None if no end will do."""
        limits, is_code, pieces = self._limits, self._is_code, self._pieces(steps)
        lengths, room = [0, *accumulate(map(len, pieces))], limits.chars_left(self._text)
        ends = self._ends(steps)
        stops = [stop for stop in ends if lengths[stop] <= room]
        best: _Cut | None = None
        for stop in stops if is_brief else stops[::-1][:_TRIES_AT_BETTER]:
            whole = pieces[:stop] if is_code else self._balanced(steps, pieces[:stop])
            added = "".join(whole)
            if not limits.are_met(self._text + added) or limits.ban.forbids(self._text, added):
                continue
            is_open = is_code and _is_open_code(self._text + added)
            lacks_sentences = bool(self._settings.sentences) and stop != ends[-1]
            penalty = is_open + lacks_sentences + self._faults(steps[:stop])
            if not is_open:
                return _Cut(penalty, steps[:stop], respelled(pieces, whole))
            best = best or _Cut(penalty, steps[:stop], {})
        return best

    def _faults(self, steps: Steps) -> int:
        """One if the text would open with a heading or a stage direction, and one for a copy."""
        index, ids = self._index, self._index.ids[steps.positions]
        opens_unspoken = not self._text and bool(index.marks[steps.positions[0]] & UNSPOKEN)
        max_copy = 0 if self._is_code else self._settings.max_copy
        is_copy = not is_new(index, ids.tolist(), index.word_ends(ids).tolist(), max_copy)
        return opens_unspoken + is_copy

    def _ends(self, steps: Steps) -> list[int]:
        """The numbers of steps after which the text may stop."""
        index = self._index
        if has_sentences(index):
            stops = sentence_stops(index, steps)
        else:
            stops = np.flatnonzero(index.word_ends(index.ids[steps.positions])[:-1]) + 1
        return [stop for stop in stops.tolist() if stop >= len(self._kept)]

    def _balanced(self, steps: Steps, pieces: list[str]) -> list[str]:
        """The pieces without the marks that are unmatched in their paragraph."""
        breaks = np.flatnonzero(self._index.ids[steps.positions[: len(pieces)]] == BOUNDARY_ID)
        whole = [self._text[-200:], *pieces]
        edges = pairwise([0, *(breaks + 1).tolist(), len(whole)])
        return list(chain.from_iterable(balanced(whole[start:stop]) for start, stop in edges))[1:]

    def _walk_after(self, opening: Steps, settings: Settings) -> Steps:
        """The opening and a walk from it, to the usual end or until it is past `max_chars`."""
        recent = opening.context(self._index.ids, self._recent)
        walked = walk_to_end(self._predictor, recent, settings, self._rng, after=opening or None)
        blocks, room = [], self._limits.chars_left(self._text)
        for block in chain([opening], walked):
            blocks.append(block)
            if settings.max_chars and (room := room - len("".join(self._pieces(block)))) < 0:
                break
        return Steps.join(blocks)[: self._settings.max_tokens]

    def _pieces(self, steps: Steps) -> list[str]:
        return spell(self._index, steps, self._text[-1:]).split(SEPARATOR)[:-1] if steps else []

    def _through_phrase(self, opening: Steps) -> Steps:
        """Steps from the text to the end of a sentence with the phrase: any, or else this one."""
        index, kept = self._index, self._kept
        in_mid_sentence = kept or (self._text.strip() and not is_finished(self._text))
        if not (in_mid_sentence and has_sentences(index)):
            return Steps.join([kept, opening])
        walked = self._walk_after(kept, replace(self._settings, sentences=1))
        ids = self._recent + index.ids[walked.positions].tolist()
        for stop in range(len(kept), len(walked) + 1):
            context = ids[: len(self._recent) + stop][-max(self._predictor.order, 1) :]
            if rests := self._rests.get(tuple(context)):
                return Steps.join([walked[:stop], self._rng.choice(rests)])
        has_one_sentence = self._settings.sentences == 1 or index.corpus.traits.has_names
        if has_one_sentence or len(walked) not in self._ends(walked):
            return walked  # which may have met the phrase by chance
        return Steps.join([walked, opening])

    @cached_property
    def _sentences(self) -> list[Steps]:
        """Sentences with the phrase that are short enough: new ones, or else any.

        The shortest come first, as they read best. A text with no sentences gives the phrase alone.
        """
        if (phrase := self._limits.phrase) and not has_sentences(self._index):
            spans = self._rng.choices(phrase.spans.tolist(), k=_TRIES_AT_BETTER)
            return [_copied(self._predictor, first, last) for first, last in spans]
        drawer = Backoff.like(self._predictor)
        rng = np.random.default_rng(self._rng.getrandbits(64))
        least = self._settings.min_words if self._settings.sentences == 1 and not self._text else 0
        one = replace(self._settings, min_words=least)
        wanted = _MOST_JOINED if self._text or self._kept else _TRIES_AT_BETTER
        for settings in (one, replace(one, max_copy=0)):
            for size in _BATCHES:
                if found := list(islice(sentence_batch(drawer, size, settings, rng), wanted)):
                    return sorted((sentence.steps for sentence in found), key=len)
        return []

    @cached_property
    def _rests(self) -> dict[tuple[int, ...], list[Steps]]:
        """By context: the rest of each sentence that has that context before its phrase."""
        order, rests = max(self._predictor.order, 1), dict[tuple[int, ...], list[Steps]]()
        for steps in self._sentences:
            leading = np.flatnonzero(steps.flags & CHOSEN)
            for start, position in enumerate(steps.positions[leading].tolist()):
                context = self._index.ids[max(position - order, 0) : position].tolist()
                if start >= order:
                    rests.setdefault(tuple(context), []).append(steps[start:])
        return rests


def _copied(predictor: Predictor, first: int, last: int) -> Steps:
    """The corpus's own tokens, chosen as the start of a sentence."""
    positions = np.arange(first, last + 1, dtype=np.int32)
    return Sentences(predictor.order, positions, np.array([len(positions)])).steps(len(positions))


def _is_open_code(text: str) -> bool:
    """Whether it stops inside brackets or quotes, or on a line that needs another after it."""
    return bool(_OPEN_LINE.search(text[-100:]) or unmatched(text[-2000:]))
