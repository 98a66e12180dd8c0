"""Weighted draws from ranges of ranks. Each range is weighed once, when it is first drawn from.

Every rank gets tickets in proportion to its chance. The running total of tickets for all the ranges
met so far is one rising array, so a draw is one binary search, and many draws are one call.
"""

import threading
from bisect import bisect_right
from collections.abc import Callable

import numpy as np

from tui_markov.index.arrays import Floats, Ints

_TICKETS = 2**34  # for each range; whole numbers, so that earlier draws cannot change later ones


class Lottery:
    """Draws occurrences in proportion to their weights."""

    def __init__(self, chances: Callable[[Ints, Ints], Floats]) -> None:
        """`chances(first, size)` gives the chance of every rank in those ranges, end to end."""
        self._chances = chances
        self._totals = np.zeros(1024, np.int64)
        self._used = 1
        self._offsets: dict[int, int] = {}  # by range: where its totals start
        self._lock = threading.Lock()

    def pick(self, first: int, size: int, uniform: float) -> int:
        """Draw one rank from one range."""
        key = first << 32 | size
        if key not in self._offsets:
            self._weigh([key])
        offset, totals = self._offsets[key], self._totals.data
        low, high = totals[offset - 1], totals[offset + size - 1]
        ticket = low + int(uniform * (high - low))
        return first + bisect_right(totals, ticket, offset, offset + size) - offset

    def draw(self, first: Ints, size: Ints, uniform: Floats) -> Ints:
        """Draw one rank from each range."""
        ranks = first.astype(np.int64)
        open_choice = np.flatnonzero(size > 1)
        size, uniform = size[open_choice], uniform[open_choice]
        keys = (ranks[open_choice] << 32 | size).tolist()
        self._weigh(keys)
        offset = np.fromiter(map(self._offsets.__getitem__, keys), np.int64, len(keys))
        with self._lock:
            totals = self._totals[: self._used]
        low, high = totals[offset - 1], totals[offset + size - 1]
        tickets = low + (uniform * (high - low)).astype(np.int64)
        ranks[open_choice] += np.searchsorted(totals, tickets, side="right") - offset
        return ranks

    def _weigh(self, keys: list[int]) -> None:
        with self._lock:
            new = list(set(keys).difference(self._offsets))
            if not new:
                return
            first, size = np.divmod(np.array(new), 1 << 32)
            tickets = np.ceil(self._chances(first, size) * _TICKETS).astype(np.int64)
            start, stop = self._used, self._used + len(tickets)
            if stop > len(self._totals):
                self._totals = np.resize(self._totals, 2 * stop)
            self._totals[start:stop] = self._totals[start - 1] + np.cumsum(tickets)
            self._used = stop
            self._offsets.update(zip(new, (start + np.cumsum(size) - size).tolist(), strict=True))
