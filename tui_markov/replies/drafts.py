"""Grown sentences one by one, spelled out, for the checks that arrays cannot make."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tui_markov.index.arrays import SEPARATOR, Bools, Ints
from tui_markov.index.characters import Character, codes_at, kinds_of
from tui_markov.index.index import STOP, Index
from tui_markov.ngram.novelty import is_new
from tui_markov.ngram.sentences import Sentences
from tui_markov.ngram.steps import Steps
from tui_markov.replies.balance import balanced
from tui_markov.replies.spelling import spell


@dataclass(eq=False, slots=True)
class Draft:
    """One grown sentence, with its tokens spelled out."""

    index: Index
    pieces: list[str]
    ids: list[int]
    word_ends: list[bool]
    _batch: Steps
    _start: int

    @property
    def steps(self) -> Steps:
        return self._batch[self._start : self._start + len(self.ids)]

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    def is_new(self, max_copy: int) -> bool:
        return is_new(self.index, self.ids, self.word_ends, max_copy)

    def mend(self) -> dict[int, str]:
        """Drop the quotes and brackets that nothing matches. Return the pieces that changed."""
        if self.index.corpus.traits.has_syntax or (kept := balanced(self.pieces)) is self.pieces:
            return {}
        mended = {n: piece.lstrip() for n, piece in enumerate(kept) if piece != self.pieces[n]}
        self.pieces = kept
        return mended


def drafts(index: Index, sentences: Sentences) -> Iterator[Draft]:
    if not len(sentences):
        return
    steps, stops = sentences.steps(), sentences.stops
    pieces = spell(index, steps, "").split(SEPARATOR)
    ids, word_ends = index.ids.take(steps.positions).tolist(), sentences.word_ends(index).tolist()
    for start, stop in zip(sentences.starts.tolist(), stops.tolist(), strict=True):
        yield Draft(index, pieces[start:stop], ids[start:stop], word_ends[start:stop], steps, start)


def is_clean(index: Index, sentences: Sentences) -> Bools:
    """Which start with a capital and end with a full stop, as far as the corpus's own do."""
    first, last = sentences.positions[sentences.starts], sentences.positions[sentences.stops - 1]
    return np.asarray(_ends(index, first, last)[list(habits(index))].all(axis=0))


def habits(index: Index) -> tuple[bool, bool]:
    """Whether the corpus's sentences start with a capital, and end with a full stop."""
    sample = index.sentence_starts[:: len(index.sentence_starts) // 200 + 1]
    capitals, stops = _ends(index, sample, index.sentences_at(sample)[1]).mean(axis=1) > 0.75
    return bool(capitals), bool(stops)


def _ends(index: Index, first: Ints, last: Ints) -> Bools:
    """Two rows: which sentences start with no small letter, and which end with a full stop."""
    initials = codes_at(index.corpus.data, index.starts(first))[0]
    return np.array([kinds_of(initials) != Character.LOWER_CASE, index.marks[last] & STOP > 0])
