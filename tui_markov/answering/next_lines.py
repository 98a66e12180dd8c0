"""Find the lines of a dialogue that are like the prompt, and what was said after them."""

from typing import NamedTuple

import numpy as np

from tui_markov.answering.candidates import Candidates
from tui_markov.answering.prepared import PreparedCorpus
from tui_markov.answering.understand import Meaning
from tui_markov.index.arrays import Floats, Ints, distinct
from tui_markov.index.lexicon import NO_STEM

_MOST_OCCURRENCES = 400
_LEAST_LIKENESS = 0.35
_RESTATES = 0.6
_MOST_LINES = 60
_LONGEST_LINE = 30  # words
_CHAT_DELAYS = (1, 0.5, 0.25)  # the weights of the next message, and of the two after it


class NextLines(NamedTuple):
    """The evidence from lines like the prompt."""

    sentences: Floats
    """By sentence: the prompt's likeness to the line before it, from 0 to 1."""
    usual: Floats
    """By stem, from 0 to 1: how much more often than by chance those sentences share it."""
    restatements: Ints
    """The sentences that say much the same as the prompt, and so cannot answer it."""


def find_next_lines(prepared: PreparedCorpus, meaning: Meaning) -> NextLines:
    words, index = prepared.words, prepared.index
    evidence = np.zeros(len(words.sentence_starts), np.float64)
    usual = np.zeros(len(meaning.relevance))
    if not prepared.has_dialogue:
        return NextLines(evidence, usual, np.zeros(0, np.int64))
    lasts, likeness = _like_lines(prepared, meaning)
    asked, speakers = prepared.passages(lasts), index.corpus.speaker_ids
    is_unnamed = np.array([speaker is None for speaker in index.corpus.speakers])
    for delay, worth in enumerate(_CHAT_DELAYS if prepared.is_chat else (1,), 1):
        passages = np.minimum(asked + delay, len(index.corpus) - 1)
        firsts = np.searchsorted(words.ends, index.boundaries[passages].astype(np.int32))
        firsts = np.minimum(firsts, len(words) - 1)
        answers = (speakers[passages] != speakers[asked]) | is_unnamed[speakers[asked]]
        answers &= prepared.passages(firsts) == asked + delay
        answers &= words.sayable[words.clauses_at(firsts)]
        np.maximum.at(evidence, words.sentences_at(firsts[answers]), worth * likeness[answers])

    found = np.flatnonzero(evidence)
    said = Candidates.of(_spans(prepared, found))
    once_each = distinct(said.spread(found) << 32 | words.stems[said.words])
    stems, worths = once_each & 0xFFFFFFFF, evidence[once_each >> 32] ** 2
    best = np.zeros_like(usual)
    np.maximum.at(best, stems, worths)
    again = np.bincount(stems, worths, len(usual)) - best
    expected = worths.sum() * np.exp(-prepared.usage.rarity)  # by chance
    usual = np.maximum(again - 2 * expected, 0) * prepared.usage.is_open
    return NextLines(evidence, usual / (usual + 1), words.sentences_at(lasts[likeness > _RESTATES]))


def _like_lines(prepared: PreparedCorpus, meaning: Meaning) -> tuple[Ints, Floats]:
    """The last word of each sentence that ends a speech and is like the prompt, and its likeness.

    Likeness is the F1 score of the line's words against the prompt's, weighted by their rarity.
    """
    words, rarity = prepared.words, prepared.usage.rarity
    typed = np.array(sorted(set(meaning.stems) - {NO_STEM}), np.intp)
    related = np.flatnonzero(meaning.relevance > 0.6)
    rarest = typed[np.argsort(-rarity[typed], kind="stable")[:3]]
    found = words.with_stems(distinct(np.append(rarest, related)), _MOST_OCCURRENCES)
    spans = _spans(prepared, distinct(words.sentences_at(found)))
    lasts = spans[:, 1] - 1
    following = np.minimum(lasts + 1, len(words) - 1)
    ends_speech = prepared.passages(lasts) != prepared.passages(following)
    ends_speech |= ~words.sayable[words.clauses_at(following)] | prepared.is_chat
    spans = spans[ends_speech & words.sayable[words.clauses_at(lasts)]]
    lines = Candidates.of(spans)
    if not len(lines):
        return spans[:, 0], np.zeros(0)
    stems = words.stems[lines.words]

    keyword_stems = [keyword.stem for keyword in meaning.keywords]
    parts = [(stems == stem, rarity[stem] ** 2) for stem in typed if stem not in keyword_stems]
    parts += [
        (row[stems], rarity[k] ** 2)
        for row, k in zip(meaning.closeness, keyword_stems, strict=True)
    ]
    recall = sum(lines.most(held) * weight for held, weight in parts) / sum(w for _, w in parts)
    matched, weights = np.max([held for held, _ in parts], axis=0), rarity[stems] ** 2 + 1e-9
    precision = lines.total(matched * weights) / lines.total(weights)
    likeness = 2 * recall * precision / (recall + precision + 1e-9)
    likeness *= np.where(prepared.asks(spans[:, 0]) == meaning.asks, 1, 0.6)
    best = np.argsort(-likeness, kind="stable")[:_MOST_LINES]
    best = best[likeness[best] > _LEAST_LIKENESS]
    return spans[best, 1] - 1, likeness[best]


def _spans(prepared: PreparedCorpus, sentences: Ints) -> Ints:
    """Rows of (start, stop), with a very long sentence cut to its end."""
    starts = prepared.words.sentence_starts
    stops = starts[sentences + 1]
    return np.stack([np.maximum(starts[sentences], stops - _LONGEST_LINE), stops], axis=1)
