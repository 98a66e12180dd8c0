"""The `contains` setting: where the corpus says a word or a phrase."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from unicodedata import normalize
from weakref import WeakKeyDictionary

import numpy as np

from tui_markov.index.arrays import Ints
from tui_markov.index.index import UNSPOKEN, Index
from tui_markov.ngram.predictor import Predictor
from tui_markov.ngram.steps import CHOSEN, Steps
from tui_markov.text import LETTER

_MOST_PLACES = 3000
_MOST_KEPT = 64  # phrases for each index
_EITHER = {" ": r"\s+", **dict.fromkeys("'‘’", "['‘’]"), **dict.fromkeys('"“”', '["“”]')}

_found: "WeakKeyDictionary[Index, dict[tuple[str, str | None], Phrase]]" = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Phrase:
    """A word or a phrase that the corpus says."""

    pattern: re.Pattern[str]
    spans: Ints
    """Rows of its first and last position, for some or all of the places where it is said."""

    def is_in(self, text: str) -> bool:
        return self.pattern.search(text) is not None

    def chosen(self, steps: Steps, pieces: list[str]) -> Steps:
        """The steps of these pieces of text, marked `CHOSEN` up to the phrase's last use."""
        end = max((found.end() for found in self.pattern.finditer("".join(pieces))), default=0)
        starts = np.cumsum([0, *map(len, pieces)])[: len(steps)]
        flags = steps.flags | np.uint8(CHOSEN) * (starts < end)
        return Steps(steps.positions, steps.orders, flags)


def find_phrase(predictor: Predictor, typed: str, voice: str | None) -> Phrase | None:
    """None if the corpus never says it, or the predictor's voice, which has this name, does not."""
    known = _found.setdefault(predictor.index, {})
    if (phrase := known.get((typed, voice))) is None and (phrase := _search(predictor, typed)):
        if len(known) >= _MOST_KEPT:
            known.clear()
        known[typed, voice] = phrase
    return phrase


def _search(predictor: Predictor, typed: str) -> Phrase | None:
    index, weighting = predictor.index, predictor.weighting
    text = index.corpus.data.tobytes().decode()
    for pattern in _patterns(index, normalize("NFC", typed)):
        edges = [0, *(edge for found in pattern.finditer(text) for edge in found.span())]
        offsets = accumulate(len(text[start:stop].encode()) for start, stop in pairwise(edges))
        first_and_last_bytes = np.fromiter(offsets, np.int32).reshape(-1, 2) - np.array(
            [0, 1], np.int32
        )
        spans = np.searchsorted(index.byte_stops, first_and_last_bytes, "right")
        spans = spans[index.marks[spans[:, 0]] & UNSPOKEN == 0]
        if weighting and weighting.is_voice:
            spans = spans[weighting.parts[spans[:, 0]] == 0]
        if len(spans):
            return Phrase(pattern, spans[:: len(spans) // _MOST_PLACES + 1])
    return None


def _patterns(index: Index, typed: str) -> Iterator[re.Pattern[str]]:
    """Patterns for the phrase in any case, the most exact first.

    It is whole words, if possible not as in `half-moon` or `moon's`, and with no commas or the
    like inside. In a list of names, it may be part of a name.
    """
    is_whole = not index.corpus.traits.has_names
    opens, closes = (is_whole and bool(re.match(LETTER, typed[at])) for at in (0, -1))
    # The search is several times as fast if the pattern starts with plain characters.
    initials = {each for each in (typed[0], typed[0].lower(), typed[0].upper()) if len(each) == 1}
    initial = _EITHER.get(typed[0], f"[{re.escape(''.join(sorted(initials)))}]")
    exact = "".join(_EITHER.get(character) or re.escape(character) for character in typed[1:])
    for rest in dict.fromkeys([exact, exact.replace(r"\s+", r"[-–—,;:\s]+")]):
        for joints in (["", "[-_'’]"], [""]):
            before = "".join(f"(?<!{LETTER}{joint}.)" for joint in joints) * opens
            after = "".join(f"(?!{joint}{LETTER})" for joint in joints) * closes
            yield re.compile(f"{initial}{before}(?i:{rest}){after}")
