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
from tui_markov.ngram.sampler import Sampler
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

    def steps(self, chosen: int = 1) -> Steps:
        """The steps of every sentence, end to end. The first `chosen` of each were not drawn."""
        places = expand(np.zeros_like(self.sizes), self.sizes)
        flags = (places == 0) * np.uint8(FRESH) | (places < chosen) * np.uint8(CHOSEN)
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
    firsts = rng.choice(starts, count, p=chances)
    # Until it has `order` tokens, a sentence's context is the start of the corpus's sentence.
    rows, sizes = _forwards(predictor, firsts, predictor.order, longest, rng)
    kept = np.flatnonzero(sizes)
    drawn = rows.ravel()[expand(kept * longest, sizes[kept])]
    return Sentences(predictor.order, drawn, sizes[kept]).trimmed(index)


def draw_around(
    predictor: Backoff, spans: Ints, longest: int, rng: np.random.Generator
) -> Sentences:
    """For each row of a first and a last position, try to draw a sentence that has those tokens.

    It grows back to a sentence's start and on to a sentence's end, by up to `longest` tokens each.
    """
    index = predictor.index
    unsampled = Backoff(index, max(predictor.order, 1), Sampler(), predictor.weighting)
    heads, head_sizes = _backwards(unsampled, spans, longest, rng)
    tails, tail_sizes = _forwards(predictor, spans[:, 1], 0, longest, rng)
    rows = np.hstack([heads[:, ::-1], tails[:, 1:]])  # both have the span's last token
    kept = np.flatnonzero(head_sizes * tail_sizes)
    sizes = (head_sizes + tail_sizes - 1)[kept]
    drawn = rows.ravel()[expand(kept * rows.shape[1] + longest - head_sizes[kept], sizes)]
    return Sentences(predictor.order, drawn, sizes).trimmed(index)


def _forwards(
    predictor: Backoff, positions: Ints, copied: int, longest: int, rng: np.random.Generator
) -> tuple[Ints, Ints]:
    """A row of positions from each of these on, and its size, which is 0 if it found no end.

    The first `copied` tokens of each row are as the corpus has them.
    """
    index, count = predictor.index, len(positions)
    rows = np.zeros((count, longest), np.int32)
    sizes = np.zeros(count, np.int64)
    growing = np.arange(count)
    for step in range(longest):
        if step >= max(copied, 1):
            positions = predictor.draw_occurrences(positions, rng.random(len(growing)))
        positions = positions + (step > 0)
        rows[growing, step] = positions
        met = index.marks.take(positions) & (SENTENCE_END | UNSPOKEN * (step >= copied))
        ended = np.flatnonzero(met == SENTENCE_END)
        sizes[growing[ended]] = step + (index.ids[positions[ended]] != BOUNDARY_ID)
        growing, positions = growing[met == 0], positions[met == 0]
        if not len(growing):
            break
    return rows, sizes


def _backwards(
    predictor: Backoff, spans: Ints, longest: int, rng: np.random.Generator
) -> tuple[Ints, Ints]:
    """As `_forwards`, from each span's last token back to the start of a sentence.

    A step draws another occurrence of the earliest `order` tokens, and takes the token before it.
    So each position in the result follows its context, just as if it had been drawn forwards.
    """
    marks, count = predictor.index.marks, len(spans)
    rows = np.zeros((count, longest), np.int32)
    sizes = np.zeros(count, np.int64)
    growing, positions, lengths = np.arange(count), spans[:, 1], spans[:, 1] + 1 - spans[:, 0]
    for step in range(longest):
        left = lengths[growing] - step  # the tokens of the span that are still to be taken
        drawn = predictor.draw_occurrences(positions, rng.random(len(growing)))
        positions = np.where(left > predictor.order, positions, drawn)
        rows[growing, step] = positions
        is_spoken = marks.take(positions) & UNSPOKEN == 0
        opens = (marks.take(positions - 1) & SENTENCE_END > 0) & (left <= 1)
        sizes[growing[opens & is_spoken]] = step + 1
        growing, positions = growing[is_spoken & ~opens], positions[is_spoken & ~opens] - 1
        if not len(growing):
            break
    return rows, sizes
