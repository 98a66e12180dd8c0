"""Step 3, recombine: make new answers out of two sources.

A *splice* follows one source up to a context that another has too, and then follows the other.
That is a path which the n-gram model could have drawn:

    Alas, I am lost.  +  I am sorry for thee.  =  Alas, I am sorry for thee.

A *pair* is one source after another, as two sentences.
"""

import numpy as np

from tui_markov.answering.acts import following
from tui_markov.answering.candidates import GRAFT, SPLICE, Candidates
from tui_markov.answering.prepared import PreparedCorpus
from tui_markov.index.arrays import Bools, Floats, Ints, distinct, expand
from tui_markov.ngram.copying import COPIED_TENTHS

_SPLICES = 600  # fixed numbers and not a time budget, so that a seed repeats
_MOST_TAILS_FOR_A_HEAD = 16
_SOURCE_WORTH = 6  # the weight of a source's score, for a tail that keeps nearly all of it
_FOR_EACH_MOVE, _ON_TOPIC = 7, 20  # sources
_LONGEST_WORDS = 20
_HASH = np.uint64(0x9E3779B97F4A7C15)


def pairs(sentences: Candidates, made: Ints, is_related: Bools) -> Candidates:
    """Pair up the best few sentences of each move. `made` gives each sentence's move, or 0.

    A move comes first, and then a sentence on the topic or a move that may follow it. A sentence
    that is related to the prompt is never followed by one that is not.
    """
    moves = distinct(made)
    best = np.concatenate(
        [np.flatnonzero(made == move)[: _FOR_EACH_MOVE if move else _ON_TOPIC] for move in moves]
    )
    first, second = best[np.indices((len(best), len(best))).reshape(2, -1)]
    may_follow = np.array([following(move) for move in moves])[np.searchsorted(moves, made[first])]
    is_opener = (made[first] > 0) | np.isin(first, best[:_FOR_EACH_MOVE])
    wanted = np.where(made[second] > 0, made[second] & may_follow > 0, is_opener)
    wanted &= is_related[second] | ~is_related[first]
    starts, lasts = sentences.words[sentences.starts], sentences.words[sentences.lasts]
    wanted &= (starts[second] > lasts[first] + 1) | (starts[second] < starts[first])
    is_graft = sentences.has(GRAFT)
    wanted &= ~is_graft[first] & (~is_graft[second] | (made[first] > 0))
    return sentences.take(first[wanted], second[wanted])


def splices(
    prepared: PreparedCorpus, runs: Candidates, scores: Floats, worth: Floats, order: int
) -> Candidates:
    """Join runs wherever they share `order` tokens, and keep the most promising joins.

    `scores` has a value for each of the first runs. The others are lead-ins, which give only heads.
    `worth` is a rough value for each word.
    """
    words, spread = prepared.words, runs.spread
    starts, stops = spread(runs.words[runs.starts]), spread(runs.words[runs.lasts] + 1)
    cuts, ends = runs.words + 1, words.ends[runs.words]
    has_context = ends - order >= np.where(starts > 0, words.ends[starts - 1], 0)
    can_cut = np.flatnonzero(has_context & (cuts < stops))
    contexts = np.zeros(len(ends), np.uint64)
    for back in range(order):
        contexts += prepared.index.ids.take(ends - back, mode="clip").astype(np.uint64)
        contexts *= _HASH

    head_worth = runs.running(worth)
    tail_worth = spread(head_worth[runs.lasts]) - head_worth
    whole_scores = spread(np.append(scores, np.full(len(runs) - len(scores), -np.inf)))
    tail_worth += whole_scores * np.where(cuts - starts <= 3, _SOURCE_WORTH, _SOURCE_WORTH / 3)

    def once_each(places: Ints, edges: Ints) -> Ints:
        return places[np.unique(edges[places] << 32 | cuts[places], return_index=True)[1]]

    tails: Ints = can_cut[np.argsort(-tail_worth[can_cut], kind="stable")]
    heads, tails = once_each(can_cut, starts), once_each(tails[tail_worth[tails] > -np.inf], stops)
    tails = tails[np.lexsort((-tail_worth[tails], contexts[tails]))]
    first, stop = (np.searchsorted(contexts[tails], contexts[heads], s) for s in ("left", "right"))
    counts = np.minimum(stop - first, _MOST_TAILS_FOR_A_HEAD)
    heads, tails = np.repeat(heads, counts), tails[expand(first, counts)]

    head_sizes, tail_sizes = (cuts - starts)[heads], (stops - cuts)[tails]
    sizes = head_sizes + tail_sizes
    shared = words.shared_lengths(runs.words[heads], runs.words[tails], head_sizes)
    usable = 10 * np.maximum(head_sizes, shared + tail_sizes) <= COPIED_TENTHS * sizes
    usable &= words.stems[cuts[heads]] != words.stems[cuts[tails]]
    usable &= sizes <= _LONGEST_WORDS * prepared.word_size
    opens_clause = [words.breaks[cuts[side] - shared - 1] > 0 for side in (heads, tails)]
    promise = head_worth[heads] + tail_worth[tails] + (opens_clause[0] & opens_clause[1])
    best = np.flatnonzero(usable)[np.argsort(-promise[usable], kind="stable")[:_SPLICES]]
    heads, tails = heads[best], tails[best]
    spans = np.stack([starts[heads], cuts[heads], cuts[tails], stops[tails]], axis=1)
    return Candidates.of(spans, [SPLICE])
