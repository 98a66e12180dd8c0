"""How much of a text is copied from the corpus: the copy guard, and the test for a new sentence."""

from collections.abc import Sequence

import numpy as np

from tui_markov.index.arrays import Bools, Ints, distinct
from tui_markov.index.index import Index
from tui_markov.index.method_cache import method_cache
from tui_markov.index.suffix_array import Match
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.batch import Sentences
from tui_markov.ngram.predictor import Room

COPIED_TENTHS = 7
"""A sentence is a quotation if more than this many tenths of its words are one copied run."""


class CopyGuard:
    """Tells when the next token would make a copied run longer than `max_copy` words."""

    def __init__(self, index: Index, order: int, max_copy: int) -> None:
        self._index = index
        self._order = order
        self._max_copy = max_copy
        self._followers = method_cache(self._distinct_followers, 64)
        self.memory = int(index.tokens_per_word * max_copy * 4)
        """How many recent tokens the guard needs to see."""

    def check(self, recent: Sequence[int]) -> tuple[int, Ints | None]:
        """How many tokens may be drawn before the next check, and any ids that are ruled out."""
        index = self._index
        copied = np.array(recent[len(recent) - index.contexts.longest(recent).length :], np.int32)
        word_ends = np.flatnonzero(index.word_ends(copied))
        if len(word_ends) < self._max_copy:
            return self._max_copy - len(word_ends), None
        if index.tokenizer.keeps_spaces and index.spaced and not index.vocabulary.blank[copied[-1]]:
            return 1, None  # finish the word first
        run = copied[word_ends[-self._max_copy] :].tolist()
        return 1, self._followers(index.contexts.longest(run))

    def room(self, recent: Sequence[int], checked: int) -> Room:
        """Fast path for one long text: the room after each part of a run, with no search.

        The run follows `recent`, after which the room was `checked`. Most contexts occur only once,
        and a copy that holds such a context can only be a copy of that place. So it is enough to
        compare the text with the place of the latest one.
        """
        order, max_copy, ids = self._order, self._max_copy, self._index.ids.data
        sizes = self._index.contexts.ranges(order)[:, 1].data
        end, earliest = len(ids), -len(recent)

        def room_after(drawn: list[int]) -> int:
            at = last = len(drawn) - 1
            while sizes[drawn[at]] != 1:
                if (at := at - 1) < 0:
                    return checked - len(drawn)
            offset = drawn[at] - at
            at -= order  # Counting on below 0, `at` is an index into `recent`.
            if last + offset < end and ids[drawn[last]] == ids[last + offset]:
                while at >= 0 and ids[at + offset] == ids[drawn[at]]:
                    at -= 1
                while 0 > at >= earliest and at + offset >= 0 and ids[at + offset] == recent[at]:
                    at -= 1
            return max_copy - (last - at)

        return room_after

    def _distinct_followers(self, match: Match) -> Ints:
        return distinct(self._index.contexts.followers(match))


def longest_copy(
    index: Index, ids: list[int], word_ends: list[bool], limit: int | None = None
) -> int:
    """The most words in any run of these tokens that the corpus holds.

    With a `limit`, the result is the limit itself, or else the first longer run that is found.
    After a short run, none can be long until enough words later, so most places are skipped.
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


def copy_limit(words: int, max_copy: int) -> int:
    """The longest copied run that a sentence of so many words may hold."""
    return min(max_copy, words * COPIED_TENTHS // 10)


def is_new(index: Index, ids: list[int], word_ends: list[bool], max_copy: int) -> bool:
    """Whether a sentence is within `copy_limit`, or a name is not in the list."""
    if not max_copy:
        return True
    words = sum(word_ends)
    if index.corpus.traits.has_names and words <= 2:
        return not _is_passage(index, ids)
    limit = copy_limit(words, max_copy)
    return words > 1 and longest_copy(index, ids, word_ends, limit) == limit


def is_plainly_copied(index: Index, sentences: Sentences, max_copy: int) -> Bools:
    """Fast path: sentences that `is_new` would refuse for a run that was drawn from one place.

    Such a run is a copy together with the context that it was drawn after.
    """
    places = np.arange(len(sentences.positions))
    firsts = np.repeat(sentences.starts, sentences.sizes)
    jumps = np.diff(sentences.positions, prepend=0) != 1
    run_starts = np.maximum(np.maximum.accumulate(places * jumps) - sentences.order, firsts)
    words = np.append(0, np.cumsum(sentences.word_ends(index)))
    longest = np.maximum.reduceat(words[1:] - words[run_starts], sentences.starts)
    totals = words[sentences.stops] - words[sentences.starts]
    is_copied: Bools = longest > np.minimum(max_copy, totals * COPIED_TENTHS // 10)
    return is_copied


def _is_passage(index: Index, ids: list[int]) -> bool:
    passage = [BOUNDARY_ID, *ids, BOUNDARY_ID]
    is_last = index.ids[-len(passage) :].tolist() == passage  # the last boundary has no rank
    return is_last or index.contexts.longest(passage).length == len(passage)
