"""Many generated sentences in a few flat arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tui_markov.index.arrays import Bools, Ints, expand
from tui_markov.index.index import Index
from tui_markov.ngram.steps import CHOSEN, FRESH, Steps


@dataclass(frozen=True, eq=False)
class Sentences:
    """Sentences laid end to end. With sizes [2, 3], tokens 0 and 1 are the first of them."""

    order: int
    positions: Ints
    """By token: where the corpus has it after the tokens before it, as in `Steps`."""
    sizes: Ints
    """By sentence: its number of tokens."""

    @cached_property
    def stops(self) -> Ints:
        return np.cumsum(self.sizes)

    @cached_property
    def starts(self) -> Ints:
        return self.stops - self.sizes

    def word_ends(self, index: Index) -> Bools:
        word_ends = index.word_ends(index.ids.take(self.positions))
        word_ends[self.stops - 1] |= index.spaced
        return word_ends

    def steps(self) -> Steps:
        """The steps of every sentence, end to end."""
        places = expand(np.zeros_like(self.sizes), self.sizes)
        flags = (places == 0) * np.uint8(FRESH | CHOSEN)
        return Steps(self.positions, np.minimum(places, self.order).astype(np.uint8), flags)

    def take(self, numbers: Ints) -> "Sentences":
        return self._runs(self.starts[numbers], self.sizes[numbers])

    def trimmed(self, index: Index) -> "Sentences":
        """Drop the white space around each sentence, and the sentences that are nothing else."""
        solid = np.flatnonzero(~index.vocabulary.blank.take(index.ids.take(self.positions)))
        if len(solid) == len(self.positions):
            return self
        first, stop = np.searchsorted(solid, self.starts), np.searchsorted(solid, self.stops)
        kept = np.flatnonzero(stop > first)
        starts = solid[first[kept]]
        return self._runs(starts, solid[stop[kept] - 1] + 1 - starts)

    def _runs(self, starts: Ints, sizes: Ints) -> "Sentences":
        return Sentences(self.order, self.positions[expand(starts, sizes)], sizes)

    def __len__(self) -> int:
        return len(self.sizes)
