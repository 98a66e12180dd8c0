"""What Kneser-Ney counts, and the discount that it subtracts from each count.

A *level* is a length of context. The model's highest level uses raw counts, as does a context that
begins at a passage's start. Any other uses *continuation counts*: how many different tokens stand
before the context and its token. For `| x a b | x a b | y a b |`, with `|` the boundary, `b`
follows `a` three times, but its continuation count there is 2, for `x` and `y`.

So of the occurrences that have the same token before the context, only the first is counted. They
are adjacent in the suffix array, where `shared` marks the first. One byte for each position, the
lowest level at which it is counted, therefore gives the counts for every order.
"""

from fractions import Fraction

import numpy as np

from tui_markov.index.arrays import Bools, Bytes, Floats, Ints
from tui_markov.index.index import Index
from tui_markov.index.method_cache import method_cache
from tui_markov.index.sorting import DEPTH
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.progress import Progress, silent

FALLBACK = (0.0, 0.5, 1.0, 1.5)
"""The discounts for a count of 0, 1, 2, and 3 or more, where they cannot be estimated."""


def estimate_discounts(n1: int, n2: int, n3: int, n4: int) -> Floats:
    """Equation 26 of Chen and Goodman (1998), from the number of n-grams with each count.

        Y = n1 / (n1 + 2 n2)        D(c) = c - (c + 1) Y n(c + 1) / n(c)

    As in KenLM, one discount that is undefined or negative makes all three fall back. Here so does
    one of exactly 0, which could leave no probability for what the corpus has not seen.

    >>> estimate_discounts(12, 4, 2, 1).tolist()
    [0.0, 0.6, 1.1, 1.8]
    """
    if n1 and n2 and n3:
        y, n = Fraction(n1, n1 + 2 * n2), {1: n1, 2: n2, 3: n3, 4: n4}
        discounts = [c - (c + 1) * y * n[c + 1] / n[c] for c in (1, 2, 3)]
        if min(discounts) > 0:
            return np.array([0, *discounts], np.float64)
    return np.array(FALLBACK)


class Counts:
    """The continuation counts and discounts of an index, shared by every order and sampler."""

    def __init__(self, index: Index) -> None:
        self.index = index
        ends, self._shared = _sorted_ngrams(index)
        self._reach = reach_of(index.ids).take(ends)
        lowest = np.zeros(len(index.ids), np.uint8)
        lowest[ends] = np.minimum(np.maximum(self._shared, 1) - 1, self._reach)
        self.lowest_level = lowest[1:].take(index.contexts.positions)
        """By rank: the lowest level at which the token after that context is counted."""
        self.discounts = method_cache(self._discounts, 2 * DEPTH)

    def discounts_up_to(self, order: int, progress: Progress = silent) -> list[Floats]:
        """The discounts of each level of a model."""
        discounts = []
        for level in range(order + 1):
            progress("Estimating discounts", level / (order + 1))
            discounts.append(self.discounts(level, level == order))
        return discounts

    def _discounts(self, level: int, is_highest: bool) -> Floats:
        counted = self._reach >= level
        if not is_highest:
            counted &= (self._shared <= level + 1) | (self._reach == level)
        opens_ngram = (self._shared <= level)[counted]
        return estimate_discounts(*_count_runs(opens_ngram))


def reach_of(ids: Ints) -> Bytes:
    """By position: how long a context it has, back to and including the passage's boundary.

    >>> reach_of(np.array([0, 7, 8, 0, 9, 0])).tolist()
    [0, 1, 2, 3, 1, 2]
    """
    positions = np.arange(len(ids), dtype=np.int32)
    positions[1:] -= np.maximum.accumulate(positions[:-1] * (ids[:-1] == BOUNDARY_ID))
    reach: Bytes = np.minimum(positions, DEPTH).astype(np.uint8)
    return reach


def _sorted_ngrams(index: Index) -> tuple[Ints, Bytes]:
    """The suffix array's positions and `shared`, for the tokens that are predicted.

    Those are all but the first boundary, which has rank 0. The last boundary has no rank, so it is
    inserted where its context sorts.
    """
    contexts = index.contexts
    length, first, size = contexts.longest(index.ids[-DEPTH:].tolist())
    ends = np.insert(contexts.positions, first + size, len(index.ids) - 1)[1:]
    shared = np.insert(contexts.shared, first + size, length)[1:]
    shared[0] = 0
    return ends, shared


def _count_runs(opens: Bools) -> list[int]:
    """How many runs are 1, 2, 3 and 4 long, given where each one starts."""
    goes_on, at_least = ~opens, [int(np.count_nonzero(opens))]
    for length in range(1, 5):
        opens = opens[:-1] & goes_on[length:]
        at_least.append(int(np.count_nonzero(opens)))
    return [at_least[n] - at_least[n + 1] for n in range(4)]
