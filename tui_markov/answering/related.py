"""Which English words are close to which, from two tables that ship with the program.

`related.txt` is a list of words: it gives `pizza` the stand-ins pie and cheese, and `tired` the
responses rest and sleep. `vectors.table` is computed by `benchmarks/sense/make_vectors.py`. It has
a short vector for each common stem, and two stems are close if their vectors point the same way.
"""

from functools import cache, lru_cache
from itertools import islice, repeat
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from tui_markov import arrayfile
from tui_markov.index.arrays import Floats, Ints
from tui_markov.index.lexicon import NO_STEM, Lexicon, stem_words

VECTORS = Path(__file__).with_name("vectors.table")
_FEW_STEMS = 50
_UNIT = 127  # the length of a vector


class Relatives(NamedTuple):
    """One line of `related.txt`, best first."""

    stand_ins: list[str]
    responses: list[str]


def relatives(word: str) -> Relatives:
    """The entry for the word itself, or else for another word with its stem."""
    by_word, by_stem = _written()
    line = by_word.get(word) or by_stem.get(stem_words([word], "english")[0], "|")
    return Relatives(*(part.split() for part in line.split("|")))


def english_rank(word: str) -> int:
    """How many English stems are commoner than this word's."""
    return _rank(stem_words([word], "english")[0])


@lru_cache(4096)
def _rank(stem: str) -> int:
    stems, vectors = _vectors()
    at = stems.find(f" {stem} ".encode())
    return stems.count(b" ", 0, at) if at >= 0 else len(vectors)


class Closeness(NamedTuple):
    """The vectors of one corpus's stems."""

    ranks: Ints
    """By stem: its `english_rank`."""

    @classmethod
    def of(cls, lexicon: Lexicon, start: "Closeness | None" = None) -> Self:
        """`start` is that of the first stems. A few more are looked up one by one."""
        if start and len(lexicon.counts) - len(start.ranks) < _FEW_STEMS:
            later = map(_rank, islice(lexicon.numbers, len(start.ranks), None))
            return cls(np.append(start.ranks, np.fromiter(later, np.intp)))
        stems = _vectors()[0].decode().split()
        found = np.fromiter(map(lexicon.numbers.get, stems, repeat(NO_STEM)), np.intp, len(stems))
        ranks = np.full(len(lexicon.counts), len(stems))
        ranks[found] = np.arange(len(stems))
        ranks[NO_STEM] = len(stems)
        return cls(ranks)

    def to(self, word: str) -> Floats:
        """By stem: the cosine of its vector and the word's, or 0 if either has none."""
        vectors, row = _vectors()[1], english_rank(word)
        if row == len(vectors):
            return np.zeros(len(self.ranks))
        products = np.einsum("ij,j", vectors, vectors[row], dtype=np.int16)  # at most 127 squared
        cosines: Floats = np.append(products, 0)[self.ranks] / _UNIT**2
        return cosines


@cache
def _written() -> tuple[dict[str, str], dict[str, str]]:
    by_word: dict[str, str] = {}
    for line in Path(__file__).with_name("related.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            words, _, rest = line.partition(":")
            for word in words.split():
                by_word.setdefault(word, rest)
    stems = stem_words(list(by_word), "english")
    return by_word, dict(zip(reversed(stems), reversed(by_word.values()), strict=True))


@cache
def _vectors() -> tuple[bytes, NDArray[np.int8]]:
    """The stems between spaces, and a row for each. A dict of them would take 3 MB."""
    arrays = arrayfile.load(VECTORS)[1]
    stems = b" " + arrays["stems"].tobytes() + b" "
    return stems, arrays["vectors"].reshape(stems.count(b" ") - 1, -1)
