"""Sort the positions of a text by the tokens that end there, read backwards.

This is a radix sort that begins at the nearest token. Each round packs (tied group, next few
tokens, place in the block) into 64 bits, so that a plain NumPy sort orders it, and only the
positions that are still tied go on to the next round. The round in which two neighbours first
differ gives the number of tokens that they share.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from tui_markov.index.arrays import Bools, Bytes, Ints
from tui_markov.progress import Progress
from tui_markov.settings import MAX_ORDER

DEPTH = MAX_ORDER + 1
"""Contexts are sorted by this many tokens: the longest context and the token after it."""

_BLOCK = 1 << 16  # positions refined together: they fit the cache, and leave bits for tokens


def sort_contexts(ids: Ints, progress: Progress) -> tuple[Ints, Bytes]:
    """Return the sorted positions, and how many tokens each shares with the one before."""
    progress("Sorting contexts", 0)
    sorter = _Sorter(ids)
    for block, depth in sorter.begin():
        progress("Sorting contexts", int(block[0]) / len(ids))
        sorter.finish(block, depth)
    while sorter.small_blocks:
        sorter.finish_small_blocks(min(sorter.small_blocks))
    return sorter.positions, sorter.shared


class _Sorter:
    def __init__(self, ids: Ints) -> None:
        # Ids move up by one, so that 0 can stand for "before the text began".
        self.padded = np.zeros(DEPTH + len(ids), np.min_scalar_type(int(ids.max()) + 1))
        np.add(ids, 1, out=self.padded[DEPTH:], casting="unsafe")
        self.token_bits = int(self.padded.max()).bit_length()
        self.shared = np.zeros(len(ids), np.uint8)
        self.small_blocks: dict[int, list[Ints]] = defaultdict(list)
        """By depth: tied ranks that are put aside until there are enough to sort together."""

    def begin(self) -> Iterator[tuple[Ints, int]]:
        """Sort everything by its nearest tokens, and yield the ties."""
        size = len(self.shared)
        keys = np.zeros(size, np.uint64)
        self.positions, depth = self._sort(keys, slice(size), 0, self.shared)
        del keys
        return _ties(self.shared == depth, depth)

    def finish(self, ranks: Ints, depth: int) -> None:
        """Sort these tied ranks to the full depth, apart from any that go to `small_blocks`."""
        for block, deeper in self._refine(ranks, depth):
            if len(block) > _BLOCK // 16:
                self.finish(block, deeper)
                continue
            self.small_blocks[deeper].append(block)
            if sum(map(len, self.small_blocks[deeper])) > _BLOCK // 2:
                self.finish_small_blocks(deeper)

    def finish_small_blocks(self, depth: int) -> None:
        self.finish(np.concatenate(self.small_blocks.pop(depth)), depth)

    def _refine(self, ranks: Ints, depth: int) -> list[tuple[Ints, int]]:
        """Sort whole groups that are tied to `depth` a little deeper, and return the ties left."""
        positions, shared = self.positions.take(ranks).astype(np.intp), self.shared.take(ranks)
        tied = shared >= depth
        groups = np.cumsum(~tied, dtype=np.uint64)
        groups -= 1
        places, deeper = self._sort(groups, positions, depth, shared)
        self.positions[ranks] = positions = positions.take(places)
        still_tied = shared == deeper
        if np.count_nonzero(still_tied) > 0.8 * np.count_nonzero(tied):
            self._settle_repeats(positions, shared, still_tied)
        self.shared[ranks] = shared
        return [(ranks.take(block), deeper) for block, _ in _ties(still_tied, deeper)]

    def _sort(
        self, keys: NDArray[np.uint64], positions: Ints | slice, depth: int, shared: Bytes
    ) -> tuple[Ints, int]:
        """One round. `keys` holds the groups. Returns the sorted order, and the depth reached."""
        place_bits = (len(keys) - 1).bit_length()
        spare_bits = 64 - place_bits - int(keys[-1]).bit_length()
        width = min(spare_bits // self.token_bits, DEPTH - depth)
        for back in range(depth, depth + width):
            keys <<= self.token_bits
            tokens = self.padded[DEPTH - back :]
            keys |= tokens[positions] if isinstance(positions, slice) else tokens.take(positions)
        keys <<= place_bits
        for start in range(0, len(keys), _BLOCK):  # in blocks, to need no second large array
            block = keys[start : start + _BLOCK]
            block |= np.arange(start, start + len(block), dtype=np.uint64)
        keys.sort()
        for start in range(0, len(keys), _BLOCK):
            block = keys[start : start + _BLOCK + 1]
            differences = block[1:] ^ block[:-1]
            for unequal in range(width):
                agree = differences < 1 << place_bits + unequal * self.token_bits
                shared[start + 1 : start + _BLOCK + 1] += agree.view(np.uint8)
        places = keys.astype(np.int32)
        places &= (1 << place_bits) - 1
        return places, depth + width

    def _settle_repeats(self, positions: Ints, shared: Bytes, tied: Bools) -> None:
        """Mark the groups that are equal to the full depth as sorted. Repeated text has many."""
        contexts = sliding_window_view(self.padded[1:], DEPTH)
        differs = np.zeros(len(positions), np.bool_)
        for start in range(0, len(positions), _BLOCK):
            rows = contexts[positions[start : start + _BLOCK + 1]]
            differs[start + 1 : start + _BLOCK + 1] = (rows[1:] != rows[:-1]).any(axis=1)
        group = np.cumsum(~tied)
        unsettled = np.bincount(group[differs & tied], minlength=group[-1] + 1) > 0
        settled = tied & ~unsettled[group]
        shared[settled] = DEPTH
        tied[settled] = False


def _ties(tied: Bools, depth: int) -> Iterator[tuple[Ints, int]]:
    """The places that are in a tie, in blocks, each with the depth to go on from."""
    if depth < DEPTH:
        opens = np.append(~tied, True)
        in_group = tied | ~opens[1:]
        for start, stop in whole_groups(opens):
            if len(block := np.flatnonzero(in_group[start:stop])):
                yield block + start, depth


def whole_groups(opens: Bools) -> Iterator[tuple[int, int]]:
    """Cut into blocks that split no group. `opens` marks each group's start, and the end."""
    marks, start = opens.tobytes(), 0
    while start < len(opens) - 1:
        stop = marks.rfind(1, start + 1, start + _BLOCK + 1)
        if stop < 0:  # a huge group is a block of its own
            stop = marks.find(1, start + 1)
        yield start, stop
        start = stop
