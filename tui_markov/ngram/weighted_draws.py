"""Weighted draws from ranges of the suffix array, by inverse transform sampling.

A range's probabilities are computed when it is first drawn from, scaled to integers and appended
to one array of running totals. A draw is then one binary search, and many draws are one NumPy call.
"""

import threading
from bisect import bisect_right
from collections.abc import Callable

import numpy as np

from tui_markov.index.arrays import Floats, Ints

Weigh = Callable[[Ints, Ints], Floats]
"""Takes the first ranks and sizes of some ranges. Gives each rank's probability, end to end."""

_SCALE = 2**34  # Integer totals are exact, so a draw does not depend on which ranges came before.


class WeightedDraws:
    """The running totals of the ranges met so far. Every call must pass the same `weigh`."""

    def __init__(self) -> None:
        self._totals = np.zeros(1024, np.int64)
        self._used = 1
        self._offsets: dict[int, int] = {}  # by range: where its totals start
        self._lock = threading.Lock()

    def draw_one(self, first: int, size: int, uniform: float, weigh: Weigh) -> int:
        """Draw one rank from one range."""
        key = first << 32 | size
        if key not in self._offsets:
            self._add_ranges([key], weigh)
        offset, totals = self._offsets[key], self._totals.data
        low, high = totals[offset - 1], totals[offset + size - 1]
        target = low + int(uniform * (high - low))
        return first + bisect_right(totals, target, offset, offset + size) - offset

    def draw_each(self, first: Ints, size: Ints, uniform: Floats, weigh: Weigh) -> Ints:
        """Draw one rank from each range."""
        ranks = first.astype(np.int64)
        open_choice = np.flatnonzero(size > 1)
        size, uniform = size[open_choice], uniform[open_choice]
        keys = (ranks[open_choice] << 32 | size).tolist()
        self._add_ranges(keys, weigh)
        offset = np.fromiter(map(self._offsets.__getitem__, keys), np.int64, len(keys))
        with self._lock:
            totals = self._totals[: self._used]
        low, high = totals[offset - 1], totals[offset + size - 1]
        targets = low + (uniform * (high - low)).astype(np.int64)
        ranks[open_choice] += np.searchsorted(totals, targets, side="right") - offset
        return ranks

    def _add_ranges(self, keys: list[int], weigh: Weigh) -> None:
        with self._lock:
            new = list(set(keys).difference(self._offsets))
            if not new:
                return
            first, size = np.divmod(np.array(new), 1 << 32)
            weights = np.ceil(weigh(first, size) * _SCALE).astype(np.int64)
            start, stop = self._used, self._used + len(weights)
            if stop > len(self._totals):
                self._totals = np.resize(self._totals, 2 * stop)
            self._totals[start:stop] = self._totals[start - 1] + np.cumsum(weights)
            self._used = stop
            self._offsets.update(zip(new, (start + np.cumsum(size) - size).tolist(), strict=True))
