"""Step 2, find sources: the runs of the corpus that an answer might be made from.

A clause is considered if it holds a word close to a keyword, makes a move that suits the prompt,
or was said after a line like it. A rough score keeps the best of each group. Each is then taken
alone, and with the clauses around it in its sentence.
"""

from collections.abc import Iterator

import numpy as np

from tui_markov.answering import english
from tui_markov.answering.acts import PADDING, moves, names_of
from tui_markov.answering.candidates import Candidates
from tui_markov.answering.english import Class
from tui_markov.answering.next_lines import NextLines
from tui_markov.answering.prepared import Allowed, PreparedCorpus
from tui_markov.answering.understand import Meaning
from tui_markov.answering.words import COMMA, FULL_STOP
from tui_markov.index.arrays import Floats, Ints, distinct
from tui_markov.index.lexicon import NO_STEM

_ON_TOPIC, _DEFINITIONS, _FOR_EACH_MOVE, _NEXT_LINES, _ANY = 70, 20, 16, 30, 10  # clauses
_NEEDED = 120
_TRIED_FOR_EACH_KEPT = 25
_MOST_SENTENCES = 100_000
_MOST_LEAD_INS = 2500
_LONGEST_LEAD_IN = 10  # words
_MOST_OCCURRENCES = 3000
_MOST_RELATED = 40
_LEAST_RELEVANCE = 0.25
_CLAUSES_BEFORE, _CLAUSES_AFTER = 1, 2
_LONGEST_WORDS = 24


def find_sources(
    prepared: PreparedCorpus,
    meaning: Meaning,
    next_lines: NextLines,
    needed: Ints | None,
    allowed: Allowed,
    rng: np.random.Generator,
) -> Ints:
    """Rows of (start, stop) in words. `allowed` says with which words they may start.

    `needed` is words of which the answer must have one.
    """
    words, groups = prepared.words, []
    to_try = [*_words_to_try(prepared, meaning, next_lines)]
    for found, most in to_try if needed is None else [*to_try, (needed, _NEEDED)]:
        found = found[allowed(found)]
        if len(found) > most * _TRIED_FOR_EACH_KEPT:
            found = rng.choice(found, most * _TRIED_FOR_EACH_KEPT, replace=False)
        clauses = distinct(words.clauses_at(np.sort(found)))
        groups.append((clauses[words.sayable[clauses]], most))
    tried = np.concatenate([clauses for clauses, _ in groups])
    scores = _rough_scores(prepared, meaning, tried) + rng.random(len(tried))
    by_group = np.split(scores, np.cumsum([len(clauses) for clauses, _ in groups])[:-1])
    kept = [c[np.argsort(-s)[:most]] for (c, most), s in zip(groups, by_group, strict=True)]
    return _runs_around(prepared, distinct(np.concatenate(kept)))


def lead_ins(prepared: PreparedCorpus, meaning: Meaning, allowed: Allowed) -> Ints:
    """Openings such as "Alas, sir, I have been": fitting cues, and a few words to splice at."""
    words, cues = prepared.words, prepared.cues
    wanted = meaning.act.openers | moves(PADDING)
    starts = _sentence_sample(prepared)
    starts = starts[cues.moves.take(cues.covering.take(starts)) & wanted > 0]
    starts = starts[allowed(starts)]
    starts = starts[:: len(starts) // _MOST_LEAD_INS + 1]
    run = np.minimum(starts[:, None] + np.arange(_LONGEST_LEAD_IN), len(words) - 1)
    in_cue = np.logical_and.accumulate(cues.moves[cues.covering[run]] & wanted > 0, axis=1)
    room = np.logical_and.accumulate(words.breaks[run] != FULL_STOP, axis=1).sum(axis=1) + 1
    sizes = np.minimum(in_cue.sum(axis=1) + 4, np.minimum(room, _LONGEST_LEAD_IN))
    usable = sizes > in_cue.sum(axis=1) + 2
    texts = (words.stems[run] * (np.arange(_LONGEST_LEAD_IN) < sizes[:, None] - 2))[usable]
    once_each = np.unique(texts @ 1_000_003 ** np.arange(_LONGEST_LEAD_IN), return_index=True)[1]
    spans: Ints = np.stack([starts, starts + sizes], axis=1)[usable][once_each]
    return spans


def _words_to_try(
    prepared: PreparedCorpus, meaning: Meaning, next_lines: NextLines
) -> Iterator[tuple[Ints, int]]:
    """Groups of words, each with the number of their clauses to keep."""
    words, relevance = prepared.words, meaning.relevance
    own = [keyword.stem for keyword in meaning.keywords if keyword.stem != NO_STEM]
    found = words.with_stems(np.array(own, np.intp), _MOST_OCCURRENCES)
    yield found, _ON_TOPIC
    is_subject = prepared.usage.classes[words.stems.take(found + 1, mode="clip")] == Class.BE
    yield found[is_subject & (words.breaks[found - 1] > 0)], _DEFINITIONS  # "Love is ..."
    related = np.setdiff1d(np.flatnonzero(relevance > _LEAST_RELEVANCE), own, assume_unique=True)
    related = related[np.argsort(-relevance[related], kind="stable")[:_MOST_RELATED]]
    yield words.with_stems(related, _MOST_OCCURRENCES // 10), _ON_TOPIC
    for move in names_of(meaning.act.all_moves):
        yield prepared.cues.lasts_for(moves(move)), _FOR_EACH_MOVE
    answering = np.flatnonzero(next_lines.sentences > 0)
    best = answering[np.argsort(-next_lines.sentences[answering], kind="stable")[:_NEXT_LINES]]
    yield words.sentence_starts[best], _NEXT_LINES
    yield _sentence_sample(prepared), _ANY


def _sentence_sample(prepared: PreparedCorpus) -> Ints:
    """The first words of the sentences, or of an even sample of very many."""
    starts = prepared.words.sentence_starts[:-1]
    return starts[:: len(starts) // _MOST_SENTENCES + 1]


def _rough_scores(prepared: PreparedCorpus, meaning: Meaning, clauses: Ints) -> Floats:
    """Each clause gains for its keywords, and loses for its other words and adjoining clauses."""
    words, usage = prepared.words, prepared.usage
    costs = usage.is_open * (1 - meaning.relevance) * np.where(usage.is_name, 1.5, 0.7) + 0.1
    costs += 2.0 * usage.among(english.THIRD_PERSON) + usage.among(english.PAST)
    costs[prepared.index.lexicon.find(meaning.turned)] = -0.3
    is_personal = usage.among(english.FIRST_PERSON) | usage.among(english.SECOND_PERSON)

    def runs_of(numbers: Ints) -> tuple[Candidates, Ints, Floats]:
        starts = words.clause_starts[numbers]
        stops = np.minimum(words.clause_starts[numbers + 1], starts + 2 * _LONGEST_WORDS)
        runs = Candidates.of(np.stack([starts, stops], axis=1))
        stems = words.stems.take(runs.words).astype(np.intp)
        return runs, stems, runs.total(costs[stems] * (prepared.cues.covering[runs.words] == 0))

    runs, stems, cost = runs_of(clauses)
    stands = np.maximum(usage.verbs[stems], prepared.cues.ending_at(runs.words) > 0)
    scores: Floats = runs.most(stands) + runs.any(is_personal[stems]) - cost
    for keyword, closeness in zip(meaning.keywords, meaning.closeness, strict=True):
        scores += 5 * keyword.weight * runs.most(closeness[stems])
    for neighbours, between in ((clauses - 1, clauses - 1), (clauses + 1, clauses)):
        joined = np.flatnonzero(words.clause_breaks[between] == COMMA)
        scores[joined] -= 0.3 + 0.3 * np.minimum(runs_of(neighbours[joined])[2], 3)
    return scores


def _runs_around(prepared: PreparedCorpus, clauses: Ints) -> Ints:
    """Each clause alone and with its neighbours, with and without a first "and" or "but"."""
    words = prepared.words
    before, after = np.indices((_CLAUSES_BEFORE + 1, _CLAUSES_AFTER + 1)).reshape(2, -1)
    first, last = (clauses[:, None] - before).ravel(), (clauses[:, None] + after).ravel()
    exists = (first >= 0) & (last < len(words.sayable))
    first, last = first[exists], last[exists]
    fit = np.ones(len(first), np.bool_)
    for step in range(_CLAUSES_BEFORE + _CLAUSES_AFTER + 1):
        inner = np.minimum(first + step, last)
        fit &= words.sayable[inner] & ((inner == last) | (words.clause_breaks[inner] != FULL_STOP))
    starts, stops = words.clause_starts[first[fit]], words.clause_starts[last[fit] + 1]
    joins = prepared.usage.classes[words.stems[starts]] == Class.CONJUNCTION
    joins &= (stops - starts > 2) & prepared.usage.is_english
    starts, stops = np.append(starts, starts[joins] + 1), np.append(stops, stops[joins])
    cut = np.flatnonzero(words.breaks[stops - 1] == COMMA)
    half_questions = cut[prepared.asks(starts[cut])]
    starts, stops = np.delete(starts, half_questions), np.delete(stops, half_questions)
    short = stops - starts <= _LONGEST_WORDS * prepared.word_size
    token_counts = words.ends[stops - 1] - np.where(starts > 0, words.ends[starts - 1], 0)
    short &= token_counts <= 4 * _LONGEST_WORDS * prepared.index.tokens_per_word
    keys = distinct(starts[short].astype(np.int64) << 32 | stops[short])
    return np.stack([keys >> 32, keys & 0xFFFFFFFF], axis=1)
