"""Convert between candidates, which are runs of words, and `Steps`, which are tokens."""

from itertools import pairwise
from random import Random

import numpy as np

from tui_markov.answering.candidates import GRAFT, SENTENCE, Candidates
from tui_markov.answering.prepared import PreparedCorpus
from tui_markov.answering.words import FULL_STOP
from tui_markov.index.arrays import Ints
from tui_markov.index.index import SENTENCE_END
from tui_markov.index.lexicon import NO_STEM
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.predictor import Predictor, Wanted
from tui_markov.ngram.steps import CHOSEN, FRESH, Steps
from tui_markov.ngram.walk import walk

_LONGEST_WALK = 30  # words
_FLAGS = {SENTENCE: FRESH | CHOSEN, GRAFT: CHOSEN}


def path_of(prepared: PreparedCorpus, candidate: Candidates, order: int) -> Steps:
    """The steps of one candidate. Each sentence starts with no context, and a graft with little."""
    ends, ids = prepared.words.ends, prepared.index.ids
    words, joins = candidate.words.tolist(), [*candidate.joins.tolist(), SENTENCE]
    positions: list[int] = []
    orders, flags, context = [], [], 0
    for word, (join, next_join) in zip(words, pairwise(joins), strict=True):
        first = _first_token(prepared, word) if join == SENTENCE else int(ends[word - 1]) + 1
        last = _last_token(prepared, word) if next_join == SENTENCE else int(ends[word])
        if join == SENTENCE:
            context = 0
        elif join == GRAFT:
            context = next(
                (n for n in range(context) if ids[first - 1 - n] != ids[positions[-1 - n]]), context
            )
        for position in range(first, last + 1):
            positions.append(position)
            orders.append(min(context, order))
            flags.append(_FLAGS.get(join, 0) if position == first else 0)
            context += 1
    return Steps.of(positions, orders, flags)


def redraw_after(
    predictor: Predictor, path: Steps, chosen: int, follow: bool, rng: Random
) -> Steps:
    """Keep a path's first `chosen` tokens, and let the model draw the rest of a sentence.

    With `follow`, it keeps to the path for as long as the sampler allows each token.
    """
    index, kept = predictor.index, min(chosen, len(path))
    flags = path.flags | np.uint8(CHOSEN) * (np.arange(len(path)) < chosen)
    ids = index.ids[path.positions].tolist()
    while follow and kept < len(path):
        token, used = ids[kept], int(path.orders[kept])
        if not predictor.distribution(ids[:kept], used, Wanted(0, token)).allows(token):
            break
        kept += 1
    blocks = [Steps(path.positions, path.orders, flags)[:kept]]
    room = 0 if follow and kept == len(path) else int(_LONGEST_WALK * index.tokens_per_word)
    walked = walk(predictor, ids[:kept], 0, rng)
    while room:
        block = next(walked)[:room]
        room -= len(block)
        if len(sentence_ends := np.flatnonzero(index.marks[block.positions] & SENTENCE_END)):
            is_own = index.ids[block.positions[sentence_ends[0]]] != BOUNDARY_ID
            block, room = block[: sentence_ends[0] + is_own], 0
        blocks.append(block)
    return Steps.join(blocks)


def candidates_of(prepared: PreparedCorpus, paths: list[Steps]) -> Candidates:
    """Paths as candidates, by the words that end in them."""
    rows: list[Ints] = []
    for path in paths:
        positions = path.positions[prepared.index.lexicon.stems[path.positions] != NO_STEM]
        words = np.searchsorted(
            prepared.words.ends, positions if len(positions) else path.positions[:1]
        )
        rows.append(np.minimum(words, len(prepared.words) - 1))
    sizes = np.array([len(row) for row in rows])
    joins = np.zeros(sizes.sum(), np.uint8)
    joins[np.cumsum(sizes) - sizes] = SENTENCE
    return Candidates(np.concatenate(rows), joins, sizes)


def _first_token(prepared: PreparedCorpus, word: int) -> int:
    index, ends = prepared.index, prepared.words.ends
    first = int(ends[word])
    previous = ends[word - 1] if word else 0
    while index.tokenizer is not index.word_tokenizer and first - 1 > previous:
        if index.vocabulary.blank[index.ids[first - 1]] or index.marks[first - 1] & SENTENCE_END:
            break
        first -= 1
    return first


def _last_token(prepared: PreparedCorpus, word: int) -> int:
    """A word's last token, or the full stop after it if that is a separate token."""
    index, last = prepared.index, int(prepared.words.ends[word])
    if prepared.words.breaks[word] != FULL_STOP:
        return last
    end = int(index.sentences_at(np.array([last]))[1][0])
    is_apart = end - last < 5 and not index.lexicon.stems[last + 1 : end + 1].any()
    return end if is_apart else last
