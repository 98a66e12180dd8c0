"""Whether a sentence is new: no whole passage, and no copied run that is most of it."""

import numpy as np

from tui_markov.index.arrays import Bools, Floats, Ints
from tui_markov.index.index import Index
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.guard import longest_copy

COPIED_TENTHS = 7


def copy_limit(words: int, max_copy: int) -> int:
    """The longest copied run that a sentence of so many words may hold."""
    return min(max_copy, words * COPIED_TENTHS // 10)


def is_new(index: Index, ids: list[int], word_ends: list[bool], max_copy: int) -> bool:
    if not max_copy:
        return True
    words = sum(word_ends)
    if index.corpus.traits.has_names and words <= 2:
        return not _is_passage(index, ids)
    limit = copy_limit(words, max_copy)
    return words > 1 and longest_copy(index, ids, word_ends, limit) == limit


def _is_passage(index: Index, ids: list[int]) -> bool:
    passage = [BOUNDARY_ID, *ids, BOUNDARY_ID]
    is_last = index.ids[-len(passage) :].tolist() == passage  # the last boundary has no rank
    return is_last or index.contexts.longest(passage).length == len(passage)


def is_likely_length(index: Index, sizes: Ints, uniform: Floats) -> Bools:
    """Accept a name as often as the list has one of about its length.

    The longer a made-up name, the likelier it is to be new, so without this most are two in one.
    """
    lengths = np.convolve(np.bincount(np.diff(index.boundaries) - 1), [1, 8, 1, 0])[1:]
    accepted: Bools = uniform < lengths.take(sizes, mode="clip") / lengths.max()
    return accepted
