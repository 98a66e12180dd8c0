"""Score a whole text by the formula of `kneser_ney`, one level at a time for all of its tokens.

    perplexity = exp(-mean(log P(token | its context)))

A model with a perplexity of 100 is as unsure as if it chose among 100 equally likely tokens.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tui_markov.corpus import Corpus
from tui_markov.index.arrays import SEPARATOR, Floats, Ints, expand
from tui_markov.index.encoding import encode
from tui_markov.index.index import Index
from tui_markov.ngram.discounting import Counts, reach_of
from tui_markov.progress import Progress

USUAL_ORDER = 4
PLAIN_FORMATS = ("text", "lines", "code")
"""The formats that fit any text. If a corpus has one, a text to score is read in it too."""


class Score(NamedTuple):
    """How well a model predicts a text."""

    perplexity: float
    tokens: int
    """The number of predictions: each token, and the end of each passage."""
    unknown: int
    """How many of those tokens the corpus does not hold. They count towards the perplexity."""


@dataclass(frozen=True, eq=False)
class _Contexts:
    """The contexts of one length that both the text and the corpus have, numbered from 0."""

    predictions: Ints
    """The positions in the text that follow one of them."""
    predicted_by: Ints
    """For each of those: the number of its context."""
    ranks: Ints
    """Their occurrences in the corpus."""
    occurrence_of: Ints
    """For each of those: the number of its context."""


def scores(
    counts: Counts, text: Corpus, orders: Collection[int], progress: Progress
) -> dict[int, Score]:
    """The text's score at these orders, or else the usual ones. Each level is computed once."""
    orders = orders or counts.index.tokenizer.compared_orders
    index, highest = counts.index, max(orders)
    ids = _ids_of(text, index)
    unknown = int(np.count_nonzero(ids == len(index.vocabulary)))
    below = np.full(len(ids), 1 / (len(index.vocabulary) + 1))
    found = {}
    for level, contexts in enumerate(_shared_contexts(index, ids, highest)):
        progress("Scoring", level / (highest + 1))
        if level in orders:
            probabilities = _interpolate(counts, contexts, ids, below, level, is_highest=True)
            perplexity = float(np.exp(-np.log(probabilities[1:]).mean()))
            found[level] = Score(perplexity, len(ids) - 1, unknown)
        if level < highest:
            below = _interpolate(counts, contexts, ids, below, level, is_highest=False)
    return found


def _ids_of(text: Corpus, index: Index) -> Ints:
    """The text in the corpus's ids, exactly as it is spelled. Unknown tokens get one more id."""
    ids, _, vocabulary = encode(text.data, index.tokenizer)
    *known, _ = index.vocabulary.text.split(SEPARATOR)
    numbers = {token: number for number, token in enumerate(known)}
    translated = [numbers.get(token, len(known)) for token in vocabulary.text.split(SEPARATOR)]
    return np.array(translated, np.int32).take(ids)


def _shared_contexts(index: Index, ids: Ints, highest: int) -> Iterator[_Contexts]:
    """The contexts of each length from 0 up. This is `SuffixArray.narrow` for a whole text."""
    positions, reach = index.contexts.positions, reach_of(ids)
    predictions: Ints = np.arange(1, len(ids))
    ranks = np.arange(len(positions), dtype=np.int32)
    contexts = _Contexts(predictions, np.zeros_like(predictions), ranks, np.zeros_like(ranks))
    yield contexts
    for length in range(1, highest + 1):
        inside = reach[contexts.predictions] >= length
        predictions = contexts.predictions[inside]
        wanted, predicted_by = np.unique(
            _pairs(contexts.predicted_by[inside], ids[predictions - length]), return_inverse=True
        )
        before = index.ids.take(positions.take(contexts.ranks) - (length - 1))
        first, size = _find(_pairs(contexts.occurrence_of, before), wanted)
        known = size[predicted_by] > 0
        contexts = _Contexts(
            predictions[known],
            predicted_by[known],
            contexts.ranks.take(expand(first, size)),
            np.repeat(np.arange(len(size), dtype=np.int32), size),
        )
        yield contexts


def _interpolate(
    counts: Counts, contexts: _Contexts, ids: Ints, below: Floats, level: int, is_highest: bool
) -> Floats:
    """P(w | h) for each position, given P(w | h'). Where the corpus lacks h, they are equal."""
    if not len(contexts.predictions):
        return below
    index, ranks, occurrence_of = counts.index, contexts.ranks, contexts.occurrence_of
    if not is_highest:
        counted = counts.lowest_level.take(ranks) <= level
        ranks, occurrence_of = ranks.compress(counted), occurrence_of.compress(counted)
    followers = index.ids[1:].take(index.contexts.positions.take(ranks))
    ngrams, ngram_counts = np.unique(_pairs(occurrence_of, followers), return_counts=True)
    discounts = counts.discounts(level, is_highest).take(ngram_counts, mode="clip")

    context = contexts.predicted_by
    total = np.bincount(ngrams >> 32, ngram_counts)[context]
    passed_down = np.bincount(ngrams >> 32, discounts)[context]
    at, seen = _find(ngrams, _pairs(context, ids[contexts.predictions]))
    kept = (ngram_counts - discounts).take(at, mode="clip") * seen
    probabilities = below.copy()
    probabilities[contexts.predictions] = (kept + passed_down * below[contexts.predictions]) / total
    return probabilities


def _pairs(contexts: Ints, ids: Ints) -> Ints:
    pairs = contexts.astype(np.int64)
    pairs <<= 32
    pairs |= ids
    return pairs


def _find(ordered: Ints, wanted: Ints) -> tuple[Ints, Ints]:
    """Where each wanted value first occurs in a sorted array, and how often it occurs."""
    first = np.searchsorted(ordered, wanted)
    return first, np.searchsorted(ordered, wanted, side="right") - first
