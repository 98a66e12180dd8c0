"""Array types, and functions that work on many slices of an array at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

SEPARATOR = "\x01"
"""Follows each piece that `cut_out` returns. It is a control character, so no text has it."""


def expand(starts: Ints, sizes: Ints) -> Ints:
    """Every index of every range, in order.

    >>> expand(np.array([10, 3]), np.array([2, 3])).tolist()
    [10, 11, 3, 4, 5]
    """
    indexes: Ints = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes)
    indexes += np.arange(len(indexes))
    return indexes


def distinct(values: Ints) -> Ints:
    """Each value once, in order. `np.unique` hashes, which takes several times as long."""
    ordered = np.sort(values)
    once: Ints = ordered[np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)]]
    return once


def cut_out(data: Bytes, starts: Ints, stops: Ints) -> Bytes:
    """The bytes of each slice, with a separator after each."""
    sizes = stops - starts + 1
    pieces = data.take(expand(starts, sizes), mode="clip")
    pieces[np.cumsum(sizes) - 1] = ord(SEPARATOR)
    return pieces
