"""Adjustments to a candidate's score that are set by design, and not fitted to labels.

They favour a new sentence over a quotation, avoid what has just been said, and favour the right
speaker. Each is added to the score, which runs from 0 to 1.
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
_NO_BEARING = -0.3  # for having nothing to do with the prompt
_TOPIC_ALONE = 0.5  # times its relevance, in a corpus with no English dialogue
_DEFINITION = 0.3  # for "Love is ..." in answer to "What is love?"
_CURT = -0.05  # for one or two words
_HEARD = -1.0  # for a sentence that a recent reply had, and less for part of one
_ASKER = -0.5  # for a line of a play's interviewer
_ALL_PARTS = 0.25  # for drawing on two parts of a blend, or on a voice's own lines
_CHAT_ANSWER = 0.3  # times the evidence that it followed a message like the prompt
_CHAT_LENGTH = -0.12  # for each doubling or halving beyond a chat's usual lengths
_LONG_STRETCH, _LONGEST_STRETCH = 0.06, 14  # for each word at a high order, up to so many

_FRESH_TURNS = 8


def is_faithful(model: Predictor) -> bool:
    """Whether the context is three words or more. Longer answers are then preferred."""
    return model.order >= 3 * model.index.tokens_per_word


def preferences(model: Predictor, a: Analysis, said: Sequence[list[int]]) -> Floats:
    """By candidate. `said` has the stems of the earlier replies."""
    of, material, mixture = a.of, a.material, model.mixture
    points: Floats = _QUOTATION * of.is_quotation + _SEAM * (of.has(SPLICE) | of.has(GRAFT))
    points += _HEARD * _heard(a, said[-_FRESH_TURNS:]) ** 2
    points += _NO_BEARING * (1 - np.maximum.reduceat(a.bearing, of.first_sentences))
    if not (material.has_talk and a.usage.is_english):
        points += _TOPIC_ALONE * a.topic
    if a.meaning.act.name == "definition":
        points += _DEFINITION * of.any(a.defines > 0.95)
    parts = mixture.parts[material.words.ends[a.words]] if mixture else np.zeros_like(a.words)
    if mixture and mixture.is_voice:
        points += _ALL_PARTS * of.total(parts == 0) / of.sizes
    else:
        points += _ALL_PARTS * (parts[of.starts] != parts[of.lasts])
        points += _ASKER * material.is_askers(a.words[[of.starts, of.lasts]]).any(axis=0)
    if material.is_chat:
        points += _CHAT_ANSWER * of.over_sentences(a.evidence)
        usual = np.clip(of.sizes, *material.usual_lengths())
        points += _CHAT_LENGTH * abs(np.log2(of.sizes / usual))
    elif not a.meaning.act.small_talk:
        points += _CURT * (of.sizes < 3)
    if is_faithful(model):
        points += _LONG_STRETCH * np.minimum(of.sizes / material.word_size, _LONGEST_STRETCH)
    return points


def _heard(a: Analysis, said: Sequence[list[int]]) -> Floats:
    """By candidate: the greatest share of one sentence's word pairs that earlier replies have."""
    of, before = a.of, np.roll(a.stems, 1)
    heard = [one << 32 | other for stems in said for one, other in pairwise(stems)]
    heard += [stem for stems in said for stem in stems]
    before[of.sentence_starts] = 0
    counts = np.add.reduceat(
        np.isin(before << 32 | a.stems, heard), of.sentence_starts, dtype=float
    )
    shares = counts / (of.sentence_lasts + 1 - of.sentence_starts)
    return np.maximum.reduceat(shares, of.first_sentences)
