"""Many possible answers in a few flat arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tui_markov.index.arrays import Bools, Bytes, Floats, Ints, expand
from tui_markov.ngram.copying import COPIED_TENTHS

RUN, SENTENCE, SPLICE, GRAFT = range(4)
"""How a word is joined to the one before: as in the corpus, as a new sentence, or at a *seam*."""


@dataclass(frozen=True, eq=False)
class Candidates:
    """Each is made of runs of the corpus's words, and is one sentence or two.

        a quotation   [Alas, I am sorry.]
        a splice      [Alas, I am] [weary too.]
        a graft       [I am sorry for thy] [dog.]
        a pair        [Alas!] [Go home.]

    The words of all candidates lie end to end, and arrays over them are "by place".
    """

    words: Ints
    """By place: the word's number in the corpus."""
    joins: Bytes
    """By place: how it is joined to the word before."""
    sizes: Ints
    """By candidate: its number of words."""

    @classmethod
    def of(cls, spans: Ints, joins: Sequence[int] = ()) -> Self:
        """From rows of (start, stop, start, stop, ...), with the kinds of join between the runs."""
        sizes = spans[:, 1::2] - spans[:, ::2]
        words = expand(spans[:, ::2].ravel(), sizes.ravel())
        by_place = np.zeros(len(words), np.uint8)
        by_place[np.cumsum(sizes).reshape(sizes.shape) - sizes] = [SENTENCE, *joins]
        return cls(words, by_place, sizes.sum(axis=1))

    @classmethod
    def join(cls, *parts: "Candidates") -> Self:
        columns = ((part.words, part.joins, part.sizes) for part in parts)
        return cls(*map(np.concatenate, zip(*columns, strict=True)))

    def __len__(self) -> int:
        return len(self.sizes)

    def take(self, *numbers: Ints) -> "Candidates":
        """Some of the candidates. Two arrays give pairs: one from each, joined into one."""
        rows = np.stack(numbers, axis=1)
        places = expand(self.starts[rows.ravel()], self.sizes[rows.ravel()])
        return Candidates(self.words[places], self.joins[places], self.sizes[rows].sum(axis=1))

    def one(self, number: int) -> "Candidates":
        return self.take(np.array([number]))

    def has(self, join: int) -> Bools:
        return self.any(self.joins == join)

    @cached_property
    def starts(self) -> Ints:
        """By candidate: the place of its first word."""
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def lasts(self) -> Ints:
        return self.starts + self.sizes - 1

    @cached_property
    def is_pair(self) -> Bools:
        return self.total(self.joins == SENTENCE) > 1

    @cached_property
    def longest_run(self) -> Ints:
        run_starts = np.flatnonzero(self.joins != RUN)
        sizes = np.diff(run_starts, append=len(self.words))
        return np.maximum.reduceat(sizes, np.searchsorted(run_starts, self.starts))

    @cached_property
    def is_quotation(self) -> Bools:
        """By candidate: one run is more than 70% of it."""
        return 10 * self.longest_run > COPIED_TENTHS * self.sizes

    @cached_property
    def sentence_starts(self) -> Ints:
        """The place at which each sentence starts. Arrays of this length are "by sentence"."""
        return np.flatnonzero(self.joins == SENTENCE)

    @cached_property
    def sentence_lasts(self) -> Ints:
        lasts: Ints = np.append(self.sentence_starts[1:], len(self.words))[: len(self.words)] - 1
        return lasts

    @cached_property
    def first_sentences(self) -> Ints:
        return np.searchsorted(self.sentence_starts, self.starts)

    def ranked(self, points: Floats, stems: Ints) -> Ints:
        """The numbers, most points first, less each that has the same stems as one before it."""
        ranking = np.argsort(-points, kind="stable")
        places = np.arange(len(self.words)) - self.spread(self.starts)
        mixed = (stems[self.words] + (places << 32)) * 0x2545F4914F6CDD1D
        hashes = np.add.reduceat((mixed ^ mixed >> 29) * 0x2545F4914F6CDD1D >> 16, self.starts)
        return ranking[np.sort(np.unique(hashes[ranking], return_index=True)[1])]

    def total(self, by_place: NDArray[Any]) -> Floats:
        return np.add.reduceat(by_place, self.starts, dtype=np.float64)

    def most(self, by_place: NDArray[Any]) -> NDArray[Any]:
        return np.maximum.reduceat(by_place, self.starts)

    def any(self, by_place: Bools) -> Bools:
        return np.logical_or.reduceat(by_place, self.starts)

    def union(self, bits: Ints) -> Ints:
        return np.bitwise_or.reduceat(bits, self.starts)

    def running(self, by_place: NDArray[Any]) -> NDArray[Any]:
        """By place: the sum over its candidate, up to and including it."""
        sums = np.cumsum(by_place)
        running: NDArray[Any] = sums - self.spread((sums - by_place)[self.starts])
        return running

    def any_by_sentence(self, by_place: Bools) -> Bools:
        return np.logical_or.reduceat(by_place, self.sentence_starts)

    def most_by_sentence(self, by_place: NDArray[Any]) -> NDArray[Any]:
        return np.maximum.reduceat(by_place, self.sentence_starts)

    def most_over_sentences(self, by_sentence: Floats) -> Floats:
        return np.maximum.reduceat(by_sentence, self.first_sentences)

    def over_sentences(self, by_sentence: NDArray[Any]) -> Floats:
        """Sum a value over each candidate's one or two sentences."""
        return np.add.reduceat(by_sentence, self.first_sentences, dtype=np.float64)

    def spread(self, by_candidate: NDArray[Any]) -> NDArray[Any]:
        return np.repeat(by_candidate, self.sizes)
