"""Pick out with NumPy the few lines that could hold a secret, so that patterns skip the rest."""

from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

_BLOCK = 1 << 17  # even, and small enough for the processor's cache
_LOWER = 0x20  # the bit that makes an ASCII letter lower case
_FOLDED = bytes(byte | _LOWER for byte in range(256))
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
        self._before, self._after = self.breaks.data[:-1], self.breaks.data[1:]
        self.digits = np.zeros(len(self), np.int32)
        """How many ASCII digits each line has."""
        for at, block in self._blocks():
            if (is_digit := block - ord("0") < 10).any():
                numbers = self.at(at + np.flatnonzero(is_digit))
                self.digits[numbers[0] : numbers[-1] + 1] += np.bincount(numbers - numbers[0])

    def __len__(self) -> int:
        return len(self.breaks) - 1

    def __getitem__(self, number: int) -> str:
        return self.bytes[self._before[number] + 1 : self._after[number]].tobytes().decode()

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
        """For each cue, the lines that have it in any ASCII case, and perhaps a few others.

        A cue in angle brackets, such as "<pw>", must have no ASCII letter on either side.
        """
        folded = {cue: cue.strip("<>").encode().translate(_FOLDED) for cue in cues}
        starts = self._possible_starts(frozenset(cue[:4] for cue in folded.values()))
        ahead = starts + np.arange(max(map(len, folded.values())))[:, None]
        letters = self.data.take(ahead, mode="clip") | _LOWER  # a column for each start
        openings = letters[:3].T.tobytes()
        found = dict.fromkeys(cues, starts[:0])
        for name, cue in folded.items():
            if cue[:3] in openings:
                wanted = np.frombuffer(cue, np.uint8)[:, None]
                hits = starts[(letters[: len(cue)] == wanted).all(axis=0)]
                if name.startswith("<"):
                    beside = self.data.take([hits - 1, hits + len(cue)], mode="clip") | _LOWER
                    hits = hits[(beside - ord("a") >= 26).all(axis=0)]
                found[name] = self.at(hits)
        return found

    def _possible_starts(self, heads: frozenset[bytes]) -> NDArray[np.intp]:
        """The offsets where one of these strings may start. One pass serves any number of them."""
        table = _pair_table(heads)
        pieces = []
        for at, block in self._blocks(overlap=2):
            lower = block | _LOWER
            if len(block) < _BLOCK + 2:
                lower = np.pad(lower, (0, 2 + len(block) % 2))
            bits = table.take(lower.view("<u2"), mode="wrap")
            pieces.append(at + 2 * ((bits[:-1] & (bits[1:] >> 16)) != 0).nonzero()[0])
        evens = np.concatenate(pieces)
        return np.concatenate([evens, evens + 1])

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
        """For each line, whether a word in it may share its first four bytes with one of these."""
        is_wanted = np.zeros(_HASHES, bool)
        for word in words:
            for spelling in (word.lower(), word.title(), word.upper()):
                head = spelling.encode()[:4].translate(_FOLDED)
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


@lru_cache(maxsize=16)
def _pair_table(heads: frozenset[bytes]) -> NDArray[np.uint32]:
    """For each pair of bytes, the patterns that it can begin (low 16 bits) and end (high 16).

    Text is read in pairs, so "wifi" gives two patterns: "wi" + "fi", and "?w" + "if" for an odd
    offset. Patterns may share a bit, which only lets a few more offsets through.
    """
    table = np.zeros((256, 256), np.uint32)  # by second byte, then first
    anything = slice(None)
    patterns: list[tuple[int | slice, ...]] = [tuple(head) for head in sorted(heads)]
    patterns += [(anything, *head) for head in sorted({head[:3] for head in heads})]
    for number, pattern in enumerate(patterns):
        first, second, third, fourth, *_ = *pattern, anything, anything, anything
        # A pattern of one pair matches often, so those patterns have bit 15 to themselves.
        bit = number * 15 // len(patterns) if len(pattern) > 2 else 15
        table[second, first] |= 1 << bit
        table[fourth, third] |= 1 << (bit + 16)
    return table.ravel()
