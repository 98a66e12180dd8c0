"""Add the positions of new text to a suffix array, without sorting the old ones again.

A context is read backwards, so text at the end changes no old context, and the old positions keep
their order. The new ones are sorted among themselves, and a binary search finds their ranks.
"""

import numpy as np

from tui_markov.index.arrays import Bools, Bytes, Ints, distinct
from tui_markov.index.sorting import DEPTH, sort_contexts
from tui_markov.progress import silent

_BLOCK = 1 << 14  # pairs of contexts that are compared together
_STAGES = (np.arange(3), np.arange(3, DEPTH))  # most pairs differ within the first few tokens


def insert_contexts(ids: Ints, positions: Ints, shared: Bytes, counts: Ints) -> tuple[Ints, Bytes]:
    """`sort_contexts` of `ids`, given its result for their start, and that start's counts by id."""
    start = max(len(positions) - DEPTH, 0)
    new = sort_contexts(ids[start:], silent)[0] + start
    new = new[new >= len(positions)]
    ranks = _ranks_for(ids, positions, counts, new)
    positions, shared = np.insert(positions, ranks, new), np.insert(shared, ranks, 0)
    ranks += np.arange(len(new))
    changed = distinct(np.append(ranks, np.minimum(ranks + 1, len(positions) - 1)))
    shared[changed] = _compare(ids, positions[changed - 1], positions[changed])[0]
    return positions, shared


def _ranks_for(ids: Ints, positions: Ints, counts: Ints, new: Ints) -> Ints:
    """For each new position, how many old contexts sort before it or equal it."""
    first_ranks = np.append(0, np.cumsum(counts))
    low, high = (first_ranks.take(ids[new] + step, mode="clip") for step in (0, 1))
    while len(seeking := np.flatnonzero(low < high)):
        middle = (low[seeking] + high[seeking]) // 2
        is_before = _compare(ids, new[seeking], positions[middle])[1]
        high[seeking[is_before]] = middle[is_before]
        low[seeking[~is_before]] = middle[~is_before] + 1
    ranks: Ints = low
    return ranks


def _compare(ids: Ints, these: Ints, those: Ints) -> tuple[Bytes, Bools]:
    """For pairs of positions: how many tokens of context they share, and if the first is less."""
    shared, is_less = np.full(len(these), DEPTH, np.uint8), np.zeros(len(these), np.bool_)
    for start in range(0, len(these), _BLOCK):
        tied = np.arange(start, min(start + _BLOCK, len(these)))
        for backs in _STAGES:
            differences = _contexts(ids, these[tied], backs) - _contexts(ids, those[tied], backs)
            column = (differences != 0).argmax(axis=1)
            first = differences[np.arange(len(tied)), column]
            differs = first != 0
            shared[tied[differs]], is_less[tied] = backs[column[differs]], first < 0
            if not len(tied := tied[~differs]):
                break
    return shared, is_less


def _contexts(ids: Ints, positions: Ints, backs: Ints) -> Ints:
    """A row for each position: the ids so many tokens back, or -1 before the text began."""
    places = positions[:, None] - backs
    return np.where(places < 0, -1, ids.take(places, mode="clip"))
