"""The `ban` setting: words and phrases that are never said.

A ban is checked on the spelled text, because characters can spell a word that the corpus lacks, and
a phrase can form where two copied runs meet.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random

import numpy as np

from tui_markov.corpus import BOUNDARY
from tui_markov.index.arrays import SEPARATOR
from tui_markov.index.index import Index
from tui_markov.index.vocabulary import BOUNDARY_ID, fold
from tui_markov.ngram.predictor import Predictor
from tui_markov.ngram.steps import GUARDED, Steps
from tui_markov.ngram.walk import walk
from tui_markov.replies.spelling import spell, spelled_text
from tui_markov.settings import Settings
from tui_markov.text import LETTER

_Table = dict[str, dict[str, float]]
_CONTEXT = 1000  # characters in which a banned phrase may have begun
_HELD = 2  # tokens held back, because a word is known to be whole only when the next has come
_MEMORY = 256  # tokens of context for the new walk after a redraw
_MOST_TRIES = 200  # at one place


class Ban:
    """Finds banned words in any case and next to any punctuation, but not inside longer words."""

    def __init__(self, banned: Sequence[str]) -> None:
        self._pattern = _pattern(tuple(banned))

    def __bool__(self) -> bool:
        return self._pattern is not None

    def is_in(self, text: str) -> bool:
        return bool(self._pattern and self._pattern.search(fold(text)))

    def is_in_steps(self, index: Index, steps: Steps) -> bool:
        return bool(self) and self.is_in(spelled_text(index, steps))

    def forbids(self, before: str, piece: str) -> bool:
        """Whether a piece, as the end of a text, completes a banned word."""
        return self.first_in(before[-_CONTEXT:], [piece], is_whole=True) is not None

    def first_in(self, before: str, pieces: Sequence[str], *, is_whole: bool) -> int | None:
        """The number of the piece that completes the first banned word, if there is one.

        Unless the text `is_whole`, a word at its very end may yet grow into another.
        """
        folded = [fold(piece) for piece in (before, *pieces)]
        text, stops = "".join(folded), list(accumulate(map(len, folded)))
        for found in self._pattern.finditer(text) if self._pattern else ():
            if stops[0] < found.end(1) and (is_whole or found.end(1) < len(text)):
                return int(np.searchsorted(stops, found.end(1))) - 1
        return None

    def table_without(self, table: _Table, gap: str) -> _Table:
        """A table of counts, less each context and next token that hold a banned word."""
        if not self:
            return table
        rows = (
            (context, {t: n for t, n in row.items() if not self.is_in(context + gap + t)})
            for context, row in table.items()
        )
        return {context: row for context, row in rows if row}


@lru_cache(maxsize=8)
def _pattern(banned: tuple[str, ...]) -> re.Pattern[str] | None:
    """A pattern for any of the phrases. It is a lookahead, so that matches may overlap."""
    phrases = []
    for phrase in map(fold, banned):
        words = re.findall(r"[^\W_]+", phrase)
        has_marks = not words or not (phrase[0].isalnum() and phrase[-1].isalnum())  # "C++", "🍕"
        body = re.escape(phrase) if has_marks else r"[\W_]+".join(words)
        opens, closes = (bool(re.match(LETTER, phrase[at])) for at in (0, -1))
        phrases.append(f"(?<!{LETTER})" * opens + body + f"(?!{LETTER})" * closes)
    return re.compile(f"(?=({'|'.join(phrases)}))") if phrases else None


def walk_with_ban(
    predictor: Predictor, recent: list[int], settings: Settings, most: int, rng: Random
) -> Iterator[Steps]:
    """A walk that will be cut at `most` tokens. A token that completes a banned word is redrawn."""
    index, ban = predictor.index, Ban(settings.ban)
    walked = walk(predictor, recent, settings.max_copy, rng)
    if not ban:
        yield from walked
    pending, said = Steps.join([]), index.text_of(recent[-_MEMORY:])
    refused: dict[int, list[int]] = {}  # by the number of tokens left: the ids refused there
    while most > 0:
        pending = Steps.join([pending, next(walked)])[:most]
        before = BOUNDARY if recent[-1:] == [BOUNDARY_ID] else said[-1:]
        pieces = spell(index, pending, before).split(SEPARATOR)[:-1]
        at = ban.first_in(said, pieces, is_whole=len(pending) == most)
        ids = index.ids[pending.positions].tolist()
        ready = most if len(pending) == most else len(pending) - _HELD
        if at is not None:
            tried = refused.setdefault(most - at, [])
            tried.append(ids[at])
            context = (recent + ids[:at])[-_MEMORY:]
            unfit = np.append(tried, np.flatnonzero(index.vocabulary.blank))
            drawn, order = predictor.draw_except(context, unfit, 0, rng.random)
            if not drawn or len(tried) > _MOST_TRIES:
                yield pending[:at]
                return
            pending = Steps.join([pending[:at], Steps.of(drawn, [order], [GUARDED])])
            walked = walk(predictor, [*context, int(index.ids[drawn[0]])], settings.max_copy, rng)
            ready = at - _HELD
        if ready > 0:
            yield pending[:ready]
            recent = (recent + ids[:ready])[-_MEMORY:]
            said = (said + "".join(pieces[:ready]))[-4 * _MEMORY :]
            pending, most = pending[ready:], most - ready
