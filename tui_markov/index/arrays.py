"""Array types, and functions that work on many slices of an array at once."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

SEPARATOR = "\x01"
"""Follows each piece that `cut_out` returns. It is a control character, so no text has it."""

_BLOCK = 1 << 17
_Value = TypeVar("_Value", bound=np.generic)


def expand(starts: Ints, sizes: Ints) -> Ints:
    """Every index of every range, in order.

    >>> expand(np.array([10, 3]), np.array([2, 3])).tolist()
    [10, 11, 3, 4, 5]
    """
    indexes: Ints = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes)
    indexes += np.arange(len(indexes))
    return indexes


def where(data: Bytes, is_wanted: Callable[[Bytes], Bools]) -> Ints:
    """The offsets of the wanted bytes. They are tested in blocks that fit the processor's cache."""
    blocks = range(0, len(data), _BLOCK)
    return np.concatenate([is_wanted(data[at : at + _BLOCK]).nonzero()[0] + at for at in blocks])


def look_up(table: NDArray[_Value], keys: Ints) -> NDArray[_Value]:
    """`table[keys]`. In blocks, `take` is twice as quick and makes no 64-bit copy of all keys."""
    values = np.empty(len(keys), table.dtype)
    for at in range(0, len(keys), _BLOCK):
        table.take(keys[at : at + _BLOCK], out=values[at : at + _BLOCK], mode="clip")
    return values


def distinct(values: Ints) -> Ints:
    """Each value once, in order. `np.unique` hashes, which takes several times as long."""
    ordered = np.sort(values)
    once: Ints = ordered[np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)]]
    return once


def tally(values: Ints) -> tuple[Ints, Ints]:
    """Each value once, in order, and how often it occurs. The time does not depend on their range.

    >>> [each.tolist() for each in tally(np.array([7, 2, 7]))]
    [[2, 7], [1, 2]]
    """
    ordered = np.sort(values)
    is_edge = np.ones(len(ordered) + 1, np.bool_)
    is_edge[1:-1] = ordered[1:] != ordered[:-1]
    (edges,) = is_edge.nonzero()
    return ordered[edges[:-1]], edges[1:] - edges[:-1]


def cut_out(data: Bytes, starts: Ints, stops: Ints) -> Bytes:
    """The bytes of each slice, with a separator after each."""
    sizes = stops - starts + 1
    pieces = data.take(expand(starts, sizes), mode="clip")
    pieces[np.cumsum(sizes) - 1] = ord(SEPARATOR)
    return pieces
