"""Draw thousands of sentences at once, each from the start of one of the corpus's sentences.

Each step draws another occurrence of the last `order` tokens and takes the token after it. So any
`order + 1` tokens in a row of the result are also in a row somewhere in the corpus.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tui_markov.index.arrays import Bools, Ints, expand
from tui_markov.index.index import SENTENCE_END, UNSPOKEN, Index
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.backoff import Backoff
from tui_markov.ngram.steps import CHOSEN, FRESH, Steps


@dataclass(frozen=True, eq=False)
class Sentences:
    """Sentences end to end in flat arrays. With sizes [2, 3], tokens 0 and 1 are the first."""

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


def draw_sentences(
    predictor: Backoff, count: int, longest: int, rng: np.random.Generator
) -> Sentences:
    """Start `count` sentences, and keep those that end within `longest` tokens."""
    index, weighting, starts = predictor.index, predictor.weighting, predictor.index.sentence_starts
    chances = weighting.probabilities(starts, np.zeros_like(starts)) if weighting else None
    positions = rng.choice(starts, count, p=chances)
    rows = np.zeros((count, longest), np.int32)
    sizes = np.zeros(count, np.int64)
    growing = np.arange(count)
    for step in range(longest):
        if step >= max(predictor.order, 1):  # until then the context is the start of the sentence
            positions = predictor.draw_occurrences(positions, rng.random(len(growing)))
        positions = positions + (step > 0)
        rows[growing, step] = positions
        met = index.marks.take(positions) & (SENTENCE_END | UNSPOKEN * (step >= predictor.order))
        ended = np.flatnonzero(met == SENTENCE_END)
        sizes[growing[ended]] = step + (index.ids[positions[ended]] != BOUNDARY_ID)
        growing, positions = growing[met == 0], positions[met == 0]
        if not len(growing):
            break
    kept = np.flatnonzero(sizes)
    drawn = rows.ravel()[expand(kept * longest, sizes[kept])]
    return Sentences(predictor.order, drawn, sizes[kept]).trimmed(index)
