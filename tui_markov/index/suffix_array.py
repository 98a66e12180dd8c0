"""The suffix array, which finds the occurrences of a context of any length.

Positions are sorted by the context that ends there, nearest token first (a suffix array of the
reversed text). So the occurrences of any context are one range of ranks, and the range of a longer
context lies inside that of a shorter one. For `| a b a c |`, with `|` the boundary:

    rank  position  context    shared  next
    0     0               |    0       a
    1     1             | a    0       b
    2     3         | a b a    1       c
    3     2           | a b    0       a
    4     4       | a b a c    0       |

`a` is ranks 1 and 2, so `b` and `c` follow it once each. The last boundary has no next token and
so no rank.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from tui_markov.index.arrays import Bytes, Ints
from tui_markov.index.inserting import insert_contexts
from tui_markov.index.method_cache import method_cache
from tui_markov.index.sorting import DEPTH, sort_contexts, whole_groups
from tui_markov.progress import Progress, silent

_MANY_NEW = 10_000  # positions; with more, and over a tenth of the text, sorting it all is quicker
_MOST_DEEP_TIES = 200  # occurrences compared one by one where a search passes the sorted depth


class Match(NamedTuple):
    """The occurrences of a context of `length` tokens: `size` ranks from `first`."""

    length: int
    first: int
    size: int


class SuffixArray:
    """Sorted positions, in which the occurrences of any context are one range."""

    def __init__(self, ids: Ints, positions: Ints, shared: Bytes, counts: Ints):
        self.ids = ids
        self.positions = positions
        """By rank: where that context ends."""
        self.shared = shared
        """By rank: how many tokens of context it shares with the rank before (the LCP array)."""
        self.counts = counts
        """By id: how often the token occurs."""
        self.ranges = method_cache(self._ranges, 3)
        # Plain Python reads a memoryview several times as fast as an array.
        self._ids, self._positions = ids.data, positions.data
        self._first_rank = np.append(0, np.cumsum(counts)).astype(np.int32).data

    @classmethod
    def build(cls, ids: Ints, progress: Progress) -> Self:
        positions, shared = sort_contexts(ids[:-1], progress)
        counts = np.diff(np.flatnonzero(shared == 0), append=len(positions))
        return cls(ids, positions, shared, counts)

    def extended(self, new_ids: Ints) -> "SuffixArray":
        """The suffix array with these tokens after the last."""
        ids = np.append(self.ids, new_ids)
        if len(new_ids) > max(_MANY_NEW, len(self.ids) // 10):
            return self.build(ids, silent)
        positions, shared = insert_contexts(ids[:-1], self.positions, self.shared, self.counts)
        counts = np.bincount(new_ids, minlength=len(self.counts))
        counts[: len(self.counts)] += self.counts
        return SuffixArray(ids, positions, shared, counts)

    @property
    def everything(self) -> Match:
        """The empty context, which occurs everywhere."""
        return Match(0, 0, len(self.positions))

    def narrow(self, match: Match, token: int) -> Match:
        """Keep the occurrences that have this token before them. There may be none."""
        length, first, size = match
        if token < 0:
            return Match(length + 1, first, 0)
        if length == 0:
            return Match(1, self._first_rank[token], int(self.counts[token]))
        ids = self._ids

        def before(position: int) -> int:
            return ids[position - length] if position >= length else -1

        start = bisect_left(self._positions, token, first, first + size, key=before)
        stop = bisect_right(self._positions, token, start, first + size, key=before)
        return Match(length + 1, start, stop - start)

    def longest(self, recent: Sequence[int]) -> Match:
        """The longest ending of these ids that occurs. Past `DEPTH`, one occurrence is given."""
        match = self.everything
        for token in reversed(recent):
            if match.size == 1 or match.length == DEPTH:
                return self._follow(match, recent)
            narrower = self.narrow(match, token)
            if not narrower.size:
                break
            match = narrower
        return match

    def occurrences(self, match: Match) -> Ints:
        """The positions at which the context ends."""
        return self.positions[match.first : match.first + match.size]

    def followers(self, match: Match) -> Ints:
        """The id after each occurrence."""
        return self.ids[1:].take(self.occurrences(match))

    def _follow(self, match: Match, recent: Sequence[int]) -> Match:
        """Lengthen a match by comparing with the text. It is unique, or `DEPTH` tokens long."""
        ids, best = self._ids, match
        for rank in range(match.first, match.first + min(match.size, _MOST_DEEP_TIES)):
            position, length = self._positions[rank], match.length
            most = min(len(recent), position + 1)
            while length < most and ids[position - length] == recent[-1 - length]:
                length += 1
            if length > best.length:
                best = Match(length, rank, 1)
            if length == len(recent):
                break
        return best

    def _ranges(self, order: int) -> Ints:
        """By position: the first rank and the size of its context. The last position has size 0."""
        table = np.zeros((len(self.ids), 2), np.int32)
        opens = np.append(self.shared < order, True)
        for start, stop in whole_groups(opens):
            stops = np.flatnonzero(opens[start + 1 : stop + 1]) + start + 1
            ranges = np.empty((len(stops), 2), np.int32)
            ranges[0, 0], ranges[1:, 0] = start, stops[:-1]
            ranges[:, 1] = stops - ranges[:, 0]
            by_rank = ranges.view(np.int64).repeat(ranges[:, 1])
            table.view(np.int64).ravel()[self.positions[start:stop]] = by_rank
        return table
