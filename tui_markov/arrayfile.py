"""One file of named NumPy arrays under a JSON header, saved whole or not at all.

Layout: the magic, the header's size and a checksum of all that follows (8 bytes each, little
endian), the header, and then each array. Every part is padded to a multiple of 8 bytes.
"""

import json
import mmap
import os
import re
import struct
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tui_markov.paths import make_private

Arrays = Mapping[str, NDArray[Any]]

_MAGIC = b"TUIMARKV"
_PREAMBLE = struct.Struct("<8sQQ")
_NUMBER_TYPE = re.compile(r"[<>|][biuf][1248]")


class DamagedFileError(Exception):
    """The file is not one of ours, or its bytes have changed."""


def save(
    path: Path,
    facts: Mapping[str, Any],
    arrays: Arrays,
    *,
    durable: bool = False,
    wanted: Callable[[], bool] = lambda: True,
) -> None:
    """Write a file that only the user can read, and move it into place when it is complete.

    A `durable` file has reached the disk by then, which a cache need not wait for. `wanted` is
    asked once the partial file exists and before anything is in it, and may call the save off.
    """
    from tempfile import mkstemp

    shapes = [(name, array.dtype.str, len(array)) for name, array in arrays.items()]
    header = json.dumps({"facts": facts, "arrays": shapes}).encode()
    parts = [np.frombuffer(header, np.uint8)]
    parts += [np.ascontiguousarray(array).view(np.uint8) for array in arrays.values()]
    checksum = sum(_checksum(part) for part in parts) % 2**64
    folder = make_private(path.parent)
    descriptor, partial = mkstemp(dir=folder, prefix=f"{path.stem[:16]}.", suffix=".partial")
    try:
        with os.fdopen(descriptor, "wb") as file:
            if not wanted():
                return
            file.write(_PREAMBLE.pack(_MAGIC, len(header), checksum))
            for part in parts:
                file.write(part.data)
                file.write(bytes(-len(part) % 8))
            if durable:
                file.flush()
                os.fsync(file.fileno())
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)


def load(path: Path, *, mapped: bool = False) -> tuple[dict[str, Any], Arrays]:
    """Read a file, or map it into memory."""
    with _parsing(), path.open("rb") as file:
        if not mapped:
            return parse(np.fromfile(file, np.uint8))
        return parse(np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), np.uint8))


def parse(data: NDArray[np.uint8]) -> tuple[dict[str, Any], Arrays]:
    """The facts and arrays in a file's bytes. Nothing is parsed until the checksum has passed."""
    with _parsing():
        magic, header_size, checksum = _PREAMBLE.unpack_from(data.data)
        body = data[_PREAMBLE.size :]
        if magic != _MAGIC or _checksum(body) != checksum:
            raise DamagedFileError
        header = json.loads(body[:header_size].tobytes())
        arrays, offset = {}, header_size
        for name, dtype, count in header["arrays"]:
            if not _NUMBER_TYPE.fullmatch(dtype):
                raise DamagedFileError
            offset += -offset % 8
            arrays[name] = np.frombuffer(body, dtype, count, offset)
            offset += arrays[name].nbytes
        return dict(header["facts"]), arrays


def read_facts(path: Path) -> dict[str, Any]:
    """Read only the header, even of a partial file. No checksum vouches for these facts."""
    with _parsing(), path.open("rb") as file:
        magic, header_size, _ = _PREAMBLE.unpack(file.read(_PREAMBLE.size))
        if magic != _MAGIC or header_size > os.fstat(file.fileno()).st_size:
            raise DamagedFileError
        return dict(json.loads(file.read(header_size))["facts"])


@contextmanager
def _parsing() -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError, struct.error) as error:
        raise DamagedFileError from error


def _checksum(data: NDArray[np.uint8]) -> int:
    """The sum of the 64-bit words, which NumPy takes at the speed of memory."""
    whole = len(data) - len(data) % 8
    tail = int.from_bytes(data[whole:].tobytes(), "little")
    return (int(data[:whole].view("<u8").sum()) + tail) % 2**64
