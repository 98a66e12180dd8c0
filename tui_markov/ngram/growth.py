"""Thousands of sentences at once, each walked from the start of one of the corpus's.

A step finds another occurrence of the last `order` tokens and takes the token after it. So every
`order + 1` tokens of the result stand together somewhere in the corpus.
"""

import numpy as np

from tui_markov.index.arrays import expand
from tui_markov.index.index import ASIDE, STOP
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.backoff import Backoff
from tui_markov.ngram.sentences import Sentences


def grow(model: Backoff, count: int, longest: int, rng: np.random.Generator) -> Sentences:
    """Start `count` sentences, and keep those that end within `longest` tokens."""
    index, mixture, starts = model.index, model.mixture, model.index.sentence_starts
    chances = mixture.probabilities(starts, np.zeros_like(starts)) if mixture else None
    positions = rng.choice(starts, count, p=chances)
    rows = np.zeros((count, longest), np.int32)
    sizes = np.zeros(count, np.int64)
    growing = np.arange(count)
    for step in range(longest):
        if step >= max(model.order, 1):  # until then the context is the sentence's own opening
            positions = model.elsewhere(positions, rng.random(len(growing)))
        positions = positions + (step > 0)
        rows[growing, step] = positions
        met = index.marks.take(positions) & (STOP | ASIDE * (step >= model.order))
        ended = np.flatnonzero(met == STOP)
        sizes[growing[ended]] = step + (index.ids[positions[ended]] != BOUNDARY_ID)
        growing, positions = growing[met == 0], positions[met == 0]
        if not len(growing):
            break
    kept = np.flatnonzero(sizes)
    drawn = rows.ravel()[expand(kept * longest, sizes[kept])]
    return Sentences(model.order, drawn, sizes[kept]).trimmed(index)
