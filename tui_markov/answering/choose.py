"""Step 5, choose: run the steps before, and take the best candidate that the settings allow.

At the default settings the best candidate is the answer. That would hide the effect of a low order,
a high temperature or a sampler that rules tokens out. So with those, each of the best candidates
gives only its first words, the predictor draws the rest, and the results are scored again.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from random import Random

import numpy as np

from tui_markov.answering.analysis import Analysis
from tui_markov.answering.candidates import Candidates
from tui_markov.answering.features import FeatureTable, features
from tui_markov.answering.grafts import grafts
from tui_markov.answering.next_lines import find_next_lines
from tui_markov.answering.paths import candidates_of, path_of, redraw_after
from tui_markov.answering.preferences import is_high_order, preferences
from tui_markov.answering.prepared import PreparedCorpus
from tui_markov.answering.recombine import pairs, splices
from tui_markov.answering.score import reasons, scores
from tui_markov.answering.sources import find_sources, lead_ins
from tui_markov.answering.understand import Meaning
from tui_markov.answering.words import FULL_STOP, stems_of
from tui_markov.index.arrays import Bools, Floats, Ints
from tui_markov.ngram.copying import COPIED_TENTHS, is_new
from tui_markov.ngram.predictor import Predictor
from tui_markov.ngram.steps import Steps
from tui_markov.settings import Settings

_LONGEST_QUOTATION = 12  # words
_SHORTEST_BABBLE = _SHORTEST_PAIR = 5
_NOISE = 0.085  # the scale of the Gumbel noise that is added to scores, at temperature 1
_DRAWN_FROM = 14  # only this many of the best get noise
_MOST_WITH_ONE_END = 6
_SHORTLIST = 100
_WALKS = 12
_SAMPLE_BYTES = 10_000


@dataclass(frozen=True)
class Needs:
    """What the settings ask of one choice."""

    most_sentences: int = 2
    most_tokens: int | None = None
    most_chars: float = inf
    least_words: int = 0
    has_phrase: bool = False


@dataclass(frozen=True)
class Choice:
    """One or two sentences that were chosen."""

    steps: Steps
    sentences: int
    quoted: bool
    reasons: list[str]
    """The features that add to its score, the greatest first."""
    candidate_count: int
    """How many candidates were scored."""


class Chooser:
    """Chooses answers to one prompt, each unlike those before it and those already `said`.

    `phrase_spans` has rows of the first and last position of a phrase that may be needed.
    """

    def __init__(
        self,
        predictor: Predictor,
        meaning: Meaning,
        settings: Settings,
        said: Sequence[str],
        rng: Random,
        phrase_spans: Ints | None = None,
    ) -> None:
        index = predictor.index
        self._predictor, self._meaning, self._settings = predictor, meaning, settings
        self._rng, self._numpy_rng = rng, np.random.default_rng(rng.getrandbits(64))
        self._prepared = prepared = PreparedCorpus.of(index)
        self._next_lines = find_next_lines(prepared, meaning)
        self._said = [stems_of(index, text) for text in said]
        self._banned = [stems_of(index, text) for text in settings.ban]
        self._needs = Needs()
        spans = np.zeros((0, 2), np.int32) if phrase_spans is None else phrase_spans
        self._phrase_lasts = spans[:, 1]
        last_word = len(prepared.words) - 1
        self._phrase_words = np.searchsorted(prepared.words.ends, spans).clip(max=last_word)
        self._allowed = [partial(_is_in_part, predictor, prepared, p) for p in self._parts_to_use()]
        is_low_order = predictor.order <= index.least_order
        self._babbles = is_low_order or rng.random() < settings.temperature - 1
        """Only the first words are kept, and the result must not be a quotation."""
        self._is_drawn = self._babbles or predictor.sampler.cuts

    def choose(self, needs: Needs, is_refused: Callable[[Steps], bool]) -> Choice | None:
        """The best answer. It is None if there is no candidate, or the best are all refused."""
        self._needs = needs
        if (candidates := self.candidates(needs.most_sentences > 1 and not self._is_drawn)) is None:
            return None
        count, order, walks = len(candidates), self._predictor.order, []
        table, ranking = self.rank(candidates)
        if self._is_drawn:
            walks = [self._draw(candidates.one(number)) for number in ranking[:_WALKS]]
            candidates = candidates_of(self._prepared, walks)
            table, ranking = self.rank(candidates)
        tried = []
        for number in ranking[:_SHORTLIST]:
            candidate = candidates.one(number)
            path = walks[number] if walks else path_of(self._prepared, candidate, order)
            if is_refused(path):
                continue
            quoted = self._is_quoted(candidate, path)
            broken = self._broken_rules(candidate, path, quoted)
            tried.append((broken, number, path, quoted))
            if not any(broken):
                break
        if not tried:
            return None
        _, number, path, quoted = min(tried, key=lambda attempt: attempt[0])
        best = candidates.one(number)
        self._said.append(self._prepared.words.stems[best.words].tolist())
        return Choice(path, len(best.sentence_starts), quoted, reasons(table, number), count)

    def candidates(self, with_pairs: bool = True) -> Candidates | None:
        """The best sources and grafts, and the pairs and splices that are made from them."""
        prepared, meaning, order = self._prepared, self._meaning, self._predictor.order
        needed = self._phrase_words[:, 1] if self._needs.has_phrase else None
        find = partial(find_sources, prepared, meaning, self._next_lines, needed)
        sources = np.concatenate([find(allowed, self._numpy_rng) for allowed in self._allowed])
        if not len(sources):
            return None
        sentences = Candidates.of(sources)
        if not self._is_drawn and not is_high_order(self._predictor):
            grafted = (grafts(prepared, meaning, allowed) for allowed in self._allowed)
            sentences = Candidates.join(sentences, *grafted)
        analysis = self.analyse(sentences)
        points = self._points(analysis, features(analysis))
        best = sentences.ranked(points, prepared.words.stems)
        if analysis.is_usable[best].any():
            best = best[analysis.is_usable[best]]
        made = [sentences.take(best[:_SHORTLIST])]
        if with_pairs and not prepared.is_chat:  # in a chat, an answer is one message
            moves = analysis.first_move * (analysis.topic < 0.5)
            is_related = sentences.over_sentences(analysis.relatedness) > 0.5
            made.append(pairs(sentences.take(best), moves[best], is_related[best]))
        if not self._babbles:
            openings = (lead_ins(prepared, meaning, allowed) for allowed in self._allowed)
            runs = Candidates.of(np.concatenate([sources, *openings]))
            worth = self.analyse(runs).worth
            made.append(splices(prepared, runs, points[: len(sources)], worth, order))
        return Candidates.join(*made)

    def analyse(self, candidates: Candidates) -> Analysis:
        return Analysis(self._prepared, self._meaning, self._next_lines, candidates)

    def rank(self, candidates: Candidates) -> tuple[FeatureTable, Ints]:
        """The candidates' features, and their numbers with the best first, after some noise."""
        analysis, settings, sizes = self.analyse(candidates), self._settings, candidates.sizes
        table = features(analysis)
        points = self._points(analysis, table)
        points -= analysis.stutters | analysis.contradicts | ~analysis.is_usable
        points -= candidates.is_pair & (sizes < _SHORTEST_PAIR)
        points -= 0.5 * (sizes < self._needs.least_words * self._prepared.word_size)
        if settings.max_copy and not self._babbles:
            word_size = self._prepared.word_size
            points -= candidates.longest_run > settings.max_copy * word_size
            points -= candidates.is_quotation & (sizes > _LONGEST_QUOTATION * word_size)
        if settings.max_tokens:
            points -= sizes * self._predictor.index.tokens_per_word > settings.max_tokens
        ranking = candidates.ranked(points, self._prepared.words.stems)
        ranking = _varied(ranking, candidates.words[candidates.lasts])
        best = ranking[:_DRAWN_FROM]
        noise = _NOISE * settings.temperature * self._numpy_rng.gumbel(size=len(best))
        ranking[:_DRAWN_FROM] = best[np.argsort(-points[best] - noise, kind="stable")]
        return table, ranking

    def _points(self, analysis: Analysis, table: FeatureTable) -> Floats:
        points = scores(table) + preferences(self._predictor, analysis, self._said)
        for phrase in self._banned:  # or banned candidates could fill the shortlist
            points -= 3 * analysis.has_phrase(phrase)
        candidates = analysis.candidates
        if self._needs.most_chars < inf:
            points -= 3 * (self._chars(candidates) > self._needs.most_chars)
        if self._needs.has_phrase:
            firsts, lasts = (np.isin(candidates.words, each) for each in self._phrase_words.T)
            points += 3 * (candidates.any(firsts) & candidates.any(lasts))
        return points

    def _chars(self, candidates: Candidates) -> Floats:
        """By candidate: roughly its number of characters."""
        index, ends = self._predictor.index, self._prepared.words.ends
        sample = index.corpus.data[:_SAMPLE_BYTES]
        chars_per_byte = np.count_nonzero(sample & 0xC0 != 0x80) / len(sample)
        before = np.where(candidates.words > 0, ends[candidates.words - 1], 0)
        sizes = index.byte_stops[ends[candidates.words]] - index.byte_stops[before]
        return candidates.total(sizes) * chars_per_byte - 1

    def _broken_rules(self, candidate: Candidates, path: Steps, quoted: bool) -> tuple[bool, ...]:
        """For each rule, most important first: whether the answer breaks it."""
        words, max_copy = self._prepared.words, self._settings.max_copy
        stems = words.stems[candidate.words].tolist()
        size = len(stems) // self._prepared.word_size
        may_quote = not max_copy or size <= min(_LONGEST_QUOTATION, max_copy)
        is_unfinished = words.breaks[candidate.words[-1]] != FULL_STOP
        most_tokens = self._needs.most_tokens
        return (
            most_tokens is not None and len(path) > most_tokens,
            stems in self._said,
            self._echoes(stems),
            quoted and (self._babbles or not may_quote),
            self._is_drawn and size > _LONGEST_QUOTATION and is_unfinished,
            self._babbles and size < _SHORTEST_BABBLE,
            quoted and not candidate.is_quotation[0],  # it was scored as new, but is not
        )

    def _echoes(self, stems: list[int]) -> bool:
        """Whether an answer repeats the prompt. Small talk, such as "Good night", may do so."""
        typed = self._meaning.stems
        runs = (stems[at : at + len(typed)] for at in range(len(stems)))
        is_echo = stems == typed or (len(typed) > 2 and typed in runs)
        return is_echo and not self._meaning.act.small_talk

    def _is_quoted(self, candidate: Candidates, path: Steps) -> bool:
        """Whether the corpus has too much of it in one run, even with other case or punctuation."""
        index, words = self._predictor.index, self._prepared.words
        ids = index.ids[path.positions]
        most = self._settings.max_copy or len(ids)
        if not is_new(index, ids.tolist(), index.word_ends(ids).tolist(), most):
            return True
        stems = words.stems[candidate.words].tolist()
        run = len(stems) * COPIED_TENTHS // 10 + 1
        windows = (stems[at : at + run] for at in range(len(stems) - run + 1))
        return not self._babbles and any(len(words.find(window)) for window in windows)

    def _draw(self, candidate: Candidates) -> Steps:
        """Redraw a candidate after its first word, or after a keyword among its first three.

        A phrase that is needed is kept too, with all that comes before it.
        """
        path = path_of(self._prepared, candidate, self._predictor.order)
        stems = self._predictor.index.lexicon.stems[path.positions]
        ends = np.flatnonzero(stems)[: 3 * self._prepared.word_size]
        last = ends[np.argmax(self._meaning.relevance[stems[ends]] > 0.5)]
        if self._needs.has_phrase:
            last = max(last, np.argmax(np.isin(path.positions, self._phrase_lasts)))
        return redraw_after(self._predictor, path, int(last) + 1, not self._babbles, self._rng)

    def _parts_to_use(self) -> list[int]:
        """One or two parts of a blend, drawn by weight. A small voice adds the other speakers."""
        if not (weighting := self._predictor.weighting):
            return [0]
        if weighting.is_voice:
            return [0] if weighting.is_alone else [0, 1]
        draws = (self._numpy_rng.random() + np.arange(2)) / 2
        return sorted({*np.searchsorted(np.cumsum(weighting.weights[:-1]), draws).tolist()})


def _is_in_part(predictor: Predictor, prepared: PreparedCorpus, part: int, words: Ints) -> Bools:
    if not predictor.weighting:
        return np.ones(len(words), np.bool_)
    is_in: Bools = predictor.weighting.parts[prepared.words.ends[words]] == part
    return is_in


def _varied(ranking: Ints, ends: Ints) -> Ints:
    """The best of a ranking, with no more than a few that end on the same word of the corpus."""
    counts: Counter[int] = Counter()
    kept = []
    for number in ranking[: 2 * _SHORTLIST].tolist():
        counts[ends[number]] += 1
        if counts[ends[number]] <= _MOST_WITH_ONE_END:
            kept.append(number)
    return np.array(kept)
