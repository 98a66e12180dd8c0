"""Pick out with NumPy the few lines that could hold a secret, so that patterns skip the rest."""

from collections.abc import Collection, Iterator
from functools import cached_property, reduce

import numpy as np
from numpy.typing import NDArray

_BLOCK = 1 << 17  # small enough for the processor's cache
_LOWER = 0x20  # the bit that makes an ASCII letter lower case
_HASHES = 65521


class Lines:
    """The lines of a corpus's data, numbered from 0. The end of a passage also ends a line."""

    def __init__(self, data: NDArray[np.uint8]) -> None:
        self.data = data
        self.bytes = data.data
        self.breaks = np.concatenate(
            [at + np.flatnonzero((block == 0) | (block == 10)) for at, block in self._blocks()]
        )
        """Line `n` lies between the offsets `breaks[n]` and `breaks[n + 1]`."""
        self._breaks = self.breaks.data
        self.digits = np.zeros(len(self), np.int32)
        """How many ASCII digits each line has."""
        for at, block in self._blocks():
            if (is_digit := block - ord("0") < 10).any():
                numbers = self.at(at + np.flatnonzero(is_digit))
                self.digits[numbers[0] : numbers[-1] + 1] += np.bincount(numbers - numbers[0])

    def __len__(self) -> int:
        return len(self.breaks) - 1

    def __getitem__(self, number: int) -> str:
        return self.bytes[self._breaks[number] + 1 : self._breaks[number + 1]].tobytes().decode()

    def texts(self, is_wanted: NDArray[np.bool_]) -> Iterator[tuple[int, str]]:
        """Some lines, each with its number."""
        numbers: list[int] = is_wanted.nonzero()[0].tolist()
        return ((number, self[number]) for number in numbers)

    @cached_property
    def has_long_word(self) -> NDArray[np.bool_]:
        """For each line, whether it has 20 bytes in a row with no space."""
        is_hit = np.zeros(len(self), bool)
        for at, block in self._blocks(overlap=20):
            solid = block > ord(" ")
            for width in (1, 2, 4, 8, 4):
                solid = solid[:-width] & solid[width:]
            if solid.any():
                is_hit[self.at(at + np.flatnonzero(solid))] = True
        return is_hit

    def at(self, offsets: NDArray[np.intp]) -> NDArray[np.intp]:
        """The line that each byte offset is in."""
        return np.maximum(np.searchsorted(self.breaks, offsets) - 1, 0)

    def containing(self, cues: Collection[str]) -> dict[str, NDArray[np.intp]]:
        """For each cue, the lines that have it in any ASCII case, and perhaps a few others."""
        folded = {cue: bytes(byte | _LOWER for byte in cue.encode()) for cue in cues}
        heads = {cue[:3] for cue in folded.values()}
        pieces = []
        for at, block in self._blocks(overlap=2):
            lower = block | _LOWER
            equal = {byte: lower == byte for byte in set(b"".join(heads))}
            is_head = np.zeros(len(block), bool)
            for head in heads:
                size = max(len(block) - len(head) + 1, 0)
                masks = (equal[byte][n : n + size] for n, byte in enumerate(head))
                is_head[:size] |= reduce(np.bitwise_and, masks)
            pieces.append(at + is_head.nonzero()[0])
        starts = np.concatenate(pieces)
        firsts = self.data[starts] | _LOWER
        found = {}
        for name, cue in folded.items():
            offsets = starts[firsts == cue[0]]
            for n in range(1, len(cue)):
                offsets = offsets[self.data.take(offsets + n, mode="clip") | _LOWER == cue[n]]
            found[name] = self.at(offsets)
        return found

    def among(self, is_wanted: NDArray[np.bool_], cues: Collection[str]) -> NDArray[np.bool_]:
        """For each line, whether it is wanted and contains a cue."""
        is_hit = np.zeros(len(self), bool)
        if np.count_nonzero(is_wanted) < 2000:  # reading a few lines is quicker than a full pass
            for number, text in self.texts(is_wanted):
                is_hit[number] = any(map(text.lower().__contains__, cues))
        else:
            is_hit[np.concatenate(list(self.containing(cues).values()))] = True
        return is_hit & is_wanted

    def with_words_like(self, words: Collection[str]) -> NDArray[np.bool_]:
        """For each line, whether a word in it may start with the first four bytes of a word."""
        is_wanted = np.zeros(_HASHES, bool)
        for word in words:
            for spelling in (word.lower(), word.title(), word.upper()):
                head = bytes(byte | _LOWER for byte in spelling.encode()[:4])
                is_wanted[int.from_bytes(head, "little") % _HASHES] = True
        is_hit = np.zeros(len(self), bool)
        for at, block in self._blocks(overlap=4):
            lower = block | _LOWER
            is_letter = lower[:-3] - ord("a") < 26
            starts = np.flatnonzero(~is_letter[:-1] & (block[1:-3] > ord(" "))) + 1
            heads: NDArray[np.uint32] = np.ndarray(len(is_letter), "<u4", lower, strides=(1,))
            is_hit[self.at(at + starts[is_wanted[heads[starts] % _HASHES]])] = True
        return is_hit

    def _blocks(self, overlap: int = 0) -> Iterator[tuple[int, NDArray[np.uint8]]]:
        for at in range(0, len(self.data), _BLOCK):
            yield at, self.data[at : at + _BLOCK + overlap]
