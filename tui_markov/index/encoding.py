"""Turn a corpus into token ids, with no Python object for any token.

Each token gets a 64-bit key. A hash table, probed for a whole block at once, numbers the keys in
order of first appearance. The text starts with a boundary, so that gets the id 0.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tui_markov.index.arrays import Bytes, Ints, cut_out, expand
from tui_markov.index.characters import among
from tui_markov.index.tokenizers import Tokenizer
from tui_markov.index.vocabulary import Vocabulary
from tui_markov.progress import Progress, silent

_Keys = NDArray[np.uint64]
_BLOCK_BYTES = 1 << 18  # small enough for a block's arrays to stay in the processor's cache
_FIRST_BYTES = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_FREE = np.uint64(0xC0)  # marks an empty slot; no UTF-8 character starts with this byte


def encode(
    data: Bytes, tokenizer: Tokenizer, progress: Progress = silent
) -> tuple[Ints, Ints, Vocabulary]:
    """Each token's id, the byte offset at which it stops, and the vocabulary."""
    numbering = _Numbering()
    # No token is shorter than a byte. Memory that is never written to costs nothing.
    ids, ends = np.empty(len(data), np.int32), np.empty(len(data), np.int32)
    spellings, done = [], 0
    for offset, stop in _blocks(data, tokenizer):
        progress("Reading tokens", offset / len(data))
        block = data[offset:stop]
        starts, stops = tokenizer.spans(block)
        filled = slice(done, done := done + len(starts))
        ids[filled], new = numbering.number(_keys(block, starts, stops))
        ends[filled] = stops + offset
        spellings.append(cut_out(block, starts[new], stops[new]))
    for column in (ids, ends):
        column.resize(done, refcheck=False)
    return ids, ends, Vocabulary(np.concatenate(spellings))


def renumber(new: Vocabulary, known: Vocabulary) -> tuple[Ints, Vocabulary]:
    """Add to `known` the tokens of `new` that it lacks. Also give each one's id in the result."""
    new_keys, known_keys = (_keys(each.spellings, *each.spans) for each in (new, known))
    ids = np.full(len(new), -1, np.int32)
    order = np.argsort(new_keys)
    same = np.flatnonzero(np.isin(known_keys, new_keys))
    ids[order[np.searchsorted(new_keys[order], known_keys[same])]] = same
    unseen = np.flatnonzero(ids < 0)
    ids[unseen] = len(known) + np.arange(len(unseen))
    starts, stops = new.spans
    return ids, known.followed_by(cut_out(new.spellings, starts[unseen], stops[unseen]))


def without_last_marks(vocabulary: Vocabulary) -> tuple[Ints, Vocabulary]:
    """A vocabulary in which `go`, `go,` and `go.` are one token, and each old id's id in it."""
    spellings, (starts, stops) = vocabulary.spellings, vocabulary.spans
    stops = stops - (among(spellings[stops - 1], ",.;:!?") & (vocabulary.sizes > 1))
    ids, new = _Numbering().number(_keys(spellings, starts, stops))
    return ids, Vocabulary(cut_out(spellings, starts[new], stops[new]))


def _blocks(data: Bytes, tokenizer: Tokenizer) -> Iterator[tuple[int, int]]:
    """The first block is the opening boundary alone."""
    start, stop = 0, 1
    while start < len(data):
        yield start, stop
        cut = tokenizer.safe_cut.search(data.data, stop + _BLOCK_BYTES)
        start, stop = stop, cut.start() if cut else len(data)


def _keys(block: Bytes, starts: Ints, stops: Ints) -> _Keys:
    """A token of up to 8 bytes is its own key.

    A longer one gets a hash with 59 free bits, whose first byte is not valid UTF-8. Among a million
    different long tokens, the chance that any two share a key is about one in a million.
    """
    padded = block.tobytes() + bytes(8)
    eight_bytes_at: _Keys = np.ndarray(len(block), "<u8", padded, strides=(1,)).copy()

    def chunks(starts: Ints, sizes: Ints) -> _Keys:
        return eight_bytes_at.take(starts) & _FIRST_BYTES.take(sizes, mode="clip")

    sizes = stops - starts
    keys = chunks(starts, sizes)
    if len(long := np.flatnonzero(sizes > 8)):
        counts = (sizes[long] + 7) // 8
        offsets = 8 * expand(np.zeros_like(counts), counts)
        parts = chunks(starts[long].repeat(counts) + offsets, sizes[long].repeat(counts) - offsets)
        parts += offsets.astype(np.uint64) * _GOLDEN
        for _ in range(3):
            parts ^= parts >> 31
            parts *= _GOLDEN
        keys[long] = np.add.reduceat(parts ^ parts >> 31, np.cumsum(counts) - counts) | 0xF8
    return keys


class _Numbering:
    """A hash table from key to id, with linear probing."""

    def __init__(self) -> None:
        self._count = 0
        self._keys = np.full(2, _FREE)
        self._ids = np.zeros(2, np.int32)

    def number(self, keys: _Keys) -> tuple[Ints, Ints]:
        """The id of each key, and the index in `keys` at which each new id first appears."""
        self._make_room(len(keys))
        slots, unseen = self._place(keys)
        # NumPy keeps the last write to a slot, so writing in reverse keeps a key's first index.
        self._ids[slots[unseen[::-1]]] = unseen[::-1]
        new = unseen[self._ids[slots[unseen]] == unseen]
        self._ids[slots[new]] = self._count + np.arange(len(new))
        self._count += len(new)
        return self._ids.take(slots), new

    def _place(self, keys: _Keys) -> tuple[Ints, Ints]:
        """Find or claim a slot for each key. Also return which keys were not in the table."""
        table = self._keys
        slots = (keys * _GOLDEN >> 65 - len(table).bit_length()).view(np.int64)
        unseen = np.zeros(len(keys), np.bool_)
        seeking = np.flatnonzero(table.take(slots) != keys)
        while len(seeking):
            tried, sought = slots[seeking], keys[seeking]
            free = np.flatnonzero(table.take(tried) == _FREE)
            table[tried[free]] = sought[free]
            unseen[seeking[free]] = True
            seeking = seeking.compress(table.take(tried) != sought)
            slots[seeking] = (slots[seeking] + 1) & len(table) - 1
        return slots, np.flatnonzero(unseen)

    def _make_room(self, more: int) -> None:
        if 2 * (self._count + more) > len(self._keys):
            used = np.flatnonzero(self._keys != _FREE)
            keys, ids = self._keys[used], self._ids[used]
            size = 1 << (3 * (self._count + more)).bit_length()
            self._keys, self._ids = np.full(size, _FREE), np.zeros(size, np.int32)
            self._ids[self._place(keys)[0]] = ids
