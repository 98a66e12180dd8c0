"""Adjustments to a candidate's score that are set by design, and not fitted to labels.

They favour a new sentence over a quotation, avoid what has just been said, and favour the right
speaker and what the model has learned. Each is added to the score, which runs from 0 to 1.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tui_markov.answering.analysis import Analysis
from tui_markov.answering.candidates import GRAFT, SPLICE
from tui_markov.index.arrays import Floats
from tui_markov.ngram.predictor import Predictor

_QUOTATION = -0.06
_SEAM = 0.07
_UNRELATED = -0.3  # for having nothing to do with the prompt
_TOPIC_ALONE = 0.5  # times its relevance, in a corpus with no English dialogue
_DEFINITION = 0.3  # for "Love is ..." in answer to "What is love?"
_LEARNED = 0.6  # times the share of the keywords that a learned sentence has; half in a pair
_TOO_SHORT = -0.05  # for one or two words
_REPEATED = -1.0  # for a sentence that a recent reply had, and less for part of one
_INTERVIEWER = -0.5  # for a line of a play's interviewer
_ALL_PARTS = 0.25  # for drawing on two parts of a blend, or on a voice's own lines
_CHAT_ANSWER = 0.3  # times the evidence that it followed a message like the prompt
_CHAT_LENGTH = -0.12  # for each doubling or halving beyond a chat's usual lengths
_PER_WORD, _MOST_WORDS = 0.06, 14  # at a high order, for each word up to this many

_RECENT_TURNS = 8


def is_high_order(predictor: Predictor) -> bool:
    """Whether the context is three words or more. Longer answers are then preferred."""
    return predictor.order >= 3 * predictor.index.tokens_per_word


def preferences(predictor: Predictor, a: Analysis, said: Sequence[list[int]]) -> Floats:
    """By candidate. `said` has the stems of the earlier replies."""
    candidates, prepared, weighting = a.candidates, a.prepared, predictor.weighting
    has_seam = candidates.has(SPLICE) | candidates.has(GRAFT)
    points: Floats = _QUOTATION * candidates.is_quotation + _SEAM * has_seam
    points += _REPEATED * _repeated_share(a, said[-_RECENT_TURNS:]) ** 2
    points += _UNRELATED * (1 - candidates.most_over_sentences(a.relatedness))
    if not (prepared.has_dialogue and a.usage.is_english):
        points += _TOPIC_ALONE * a.topic
    if a.meaning.act.name == "definition":
        points += _DEFINITION * candidates.any(a.defines > 0.95)
    if a.is_learned.any():
        learned = candidates.over_sentences(a.is_learned * _keyword_share(a))
        points += _LEARNED * learned / (1 + candidates.is_pair)
    parts = weighting.parts[prepared.words.ends[a.words]] if weighting else np.zeros_like(a.words)
    if weighting and weighting.is_voice:
        points += _ALL_PARTS * candidates.total(parts == 0) / candidates.sizes
    else:
        points += _ALL_PARTS * (parts[candidates.starts] != parts[candidates.lasts])
        ends = a.words[[candidates.starts, candidates.lasts]]
        points += _INTERVIEWER * prepared.by_interviewer(ends).any(axis=0)
    if prepared.is_chat:
        points += _CHAT_ANSWER * candidates.over_sentences(a.evidence)
        usual = np.clip(candidates.sizes, *prepared.usual_lengths())
        points += _CHAT_LENGTH * abs(np.log2(candidates.sizes / usual))
    elif not a.meaning.act.small_talk:
        points += _TOO_SHORT * (candidates.sizes < 3)
    if is_high_order(predictor):
        points += _PER_WORD * np.minimum(candidates.sizes / prepared.word_size, _MOST_WORDS)
    return points


def _keyword_share(a: Analysis) -> Floats:
    """By sentence: the weight of the prompt's keywords that it has, as a share of them all."""
    keywords, share = a.meaning.keywords, np.zeros(len(a.candidates.sentence_starts))
    for keyword in keywords:
        share += keyword.weight * a.candidates.any_by_sentence(a.stems == keyword.stem)
    return share / (sum(keyword.weight for keyword in keywords) or 1)


def _repeated_share(a: Analysis, said: Sequence[list[int]]) -> Floats:
    """By candidate: the greatest share of one sentence's word pairs that earlier replies have."""
    candidates, before = a.candidates, np.roll(a.stems, 1)
    said_pairs = [one << 32 | other for stems in said for one, other in pairwise(stems)]
    said_pairs += [stem for stems in said for stem in stems]
    before[candidates.sentence_starts] = 0
    is_repeated = np.isin(before << 32 | a.stems, said_pairs)
    counts = np.add.reduceat(is_repeated, candidates.sentence_starts, dtype=float)
    shares = counts / (candidates.sentence_lasts + 1 - candidates.sentence_starts)
    return candidates.most_over_sentences(shares)
