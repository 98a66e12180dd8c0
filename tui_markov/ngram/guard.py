"""The copy guard: notice when the text so far ends in a long run of the corpus's own words."""

from collections.abc import Sequence

import numpy as np

from tui_markov.index.arrays import Ints
from tui_markov.index.index import Index
from tui_markov.index.method_cache import method_cache
from tui_markov.index.suffix_array import Match


class CopyGuard:
    """Tells when the next token would make a copied run too long."""

    def __init__(self, index: Index, max_copy: int) -> None:
        self._index = index
        self._max_copy = max_copy
        self._followers = method_cache(self._distinct_followers, 64)
        self.memory = int(index.tokens_per_word * max_copy * 4)
        """How many recent tokens the guard needs to see."""

    def check(self, recent: Sequence[int]) -> tuple[int, Ints | None]:
        """How many tokens can be drawn unwatched, or else which tokens would copy too much."""
        index = self._index
        copied = np.array(recent[len(recent) - index.contexts.longest(recent).length :], np.int32)
        word_ends = np.flatnonzero(index.word_ends(copied))
        if len(word_ends) < self._max_copy:
            return self._max_copy - len(word_ends), None
        if index.tokenizer.keeps_spaces and index.spaced and not index.vocabulary.blank[copied[-1]]:
            return 1, None  # finish the word first
        run = copied[word_ends[-self._max_copy] :].tolist()
        return 1, self._followers(index.contexts.longest(run))

    def _distinct_followers(self, match: Match) -> Ints:
        return np.unique(self._index.contexts.followers(match))


def longest_copy(
    index: Index, ids: list[int], word_ends: list[bool], limit: int | None = None
) -> int:
    """The most words in any run of these tokens that the corpus holds.

    With a `limit`, this only tells whether it is passed: the result is the limit or more. Where
    the run that ends at one place is short, none can be long until enough words later, so most
    places are never searched.
    """
    best = limit or 0
    stop = best + 1
    while stop <= len(ids):
        reach = int(index.tokens_per_word * (best + 1) * 4)
        length = index.contexts.longest(ids[max(stop - reach, 0) : stop]).length
        words = sum(word_ends[stop - length : stop])
        if words > best and limit is not None:
            return words
        best = max(best, words)
        stop += best + 1 - words
    return best
