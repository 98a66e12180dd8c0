"""Facts about each word and sentence of some candidates, from which the features are computed.

In "Alas, sir, the wine is sour" after "my beer is flat", `Alas` is in a move, `sir` is padding,
and the rest are *free* words. Of those `wine` is relevant, and `sour` is *stray*: it is a content
word that is unrelated to the prompt.
"""

from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tui_markov.answering import english
from tui_markov.answering.acts import ECHOES, NO, OPEN_ENDED, PADDING, YES, moves
from tui_markov.answering.candidates import GRAFT, Candidates
from tui_markov.answering.english import Class
from tui_markov.answering.next_lines import NextLines
from tui_markov.answering.prepared import PreparedCorpus
from tui_markov.answering.understand import Meaning
from tui_markov.answering.words import COMMA, FULL_STOP
from tui_markov.corpus import LEARNED
from tui_markov.index.arrays import Bools, Floats, Ints
from tui_markov.index.lexicon import NO_STEM

ON_TOPIC = 0.35
"""The relevance from which a word counts as on the topic."""

_DANGLING = Class.ARTICLE, Class.BE, Class.CONJUNCTION, Class.SUBORDINATOR, Class.POINTER


class Analysis:
    """Arrays are by place, as in `Candidates`, unless they say otherwise."""

    def __init__(
        self,
        prepared: PreparedCorpus,
        meaning: Meaning,
        next_lines: NextLines,
        candidates: Candidates,
    ) -> None:
        self.prepared, self.meaning, self.next_lines = prepared, meaning, next_lines
        self.candidates, self.usage, self.words = candidates, prepared.usage, candidates.words
        self.stems = prepared.words.stems.take(self.words).astype(np.intp)
        self.classes = self.usage.classes.take(self.stems)
        self.breaks = prepared.words.breaks.take(self.words)
        self.is_open = self.classes == Class.OPEN

        cues, wanted = prepared.cues, meaning.act.all_moves
        covering = cues.moves.take(cues.covering.take(self.words))
        self.cue = cues.moves.take(cues.ending_at(self.words))
        """The moves of the cue that ends at the word, as bits."""
        self.move = self.cue & wanted
        """Those of them that suit the prompt."""
        self.in_move = covering & wanted > 0
        self.is_padding = covering & moves(PADDING) > 0
        self.is_free = ~self.in_move & ~self.is_padding

        self.relevance = meaning.relevance.take(self.stems) * ~self.is_padding
        explained = np.maximum(1.6 * meaning.relevance, 2 * next_lines.usual)
        strayness = np.maximum(1 - explained, 0) * self.usage.is_open
        strayness[self.usage.among(english.LIGHT_WORDS)] *= 0.25
        self.stray = strayness.take(self.stems) * self.is_free

    def among(self, words: frozenset[str]) -> Bools:
        return self.usage.among(words).take(self.stems)

    def says(self, words: frozenset[str]) -> Bools:
        """By candidate: whether a free word is among these."""
        return self.candidates.any(self.among(words) & self.is_free)

    def by_clause(self, values: NDArray[Any]) -> NDArray[Any]:
        """The greatest value in each word's clause."""
        starts, sizes = self._clauses
        return np.repeat(np.maximum.reduceat(values, starts), sizes)

    def pairs_from(self, words: list[str]) -> Bools:
        """Whether the word and the one before it are neighbours in these words too."""
        stems, found = self.usage.modern.take(self.stems), np.zeros(len(self.stems), np.bool_)
        keys = np.roll(stems, 1) << 32 | stems
        for one, other in set(pairwise(self.prepared.index.lexicon.find(words))):
            if NO_STEM not in (one, other):
                found |= keys == one << 32 | other
        found[self.candidates.sentence_starts] = False
        return found

    def has_phrase(self, stems: list[int]) -> Bools:
        """By candidate: whether it has these stems in a row."""
        found = np.full(len(self.stems), bool(stems))
        for offset, stem in enumerate(stems):
            found &= np.roll(self.stems, -offset) == stem
        return self.candidates.any(found)

    def share_of(self, words: list[str]) -> Floats:
        """By candidate: how many of these words it has among its free ones, as a share."""
        distinct = list(dict.fromkeys(self.prepared.index.lexicon.find(words)))[:64]
        bits = np.zeros(len(self.usage.modern), np.uint64)
        bits[distinct] = 1 << np.arange(len(distinct), dtype=np.uint64)
        held = bits.take(self.usage.modern).take(self.stems) * self.is_free
        share: Floats = np.bitwise_count(self.candidates.union(held)) / (len(words) + 1)
        return share

    @cached_property
    def grafted(self) -> Bools:
        """Whether it is the keyword that ends a graft."""
        grafted = np.zeros(len(self.words), np.bool_)
        grafted[self.candidates.lasts[self.candidates.has(GRAFT)]] = True
        return grafted

    @cached_property
    def opens_clause(self) -> Bools:
        opens = np.roll(self.breaks, 1) > 0
        opens[self.candidates.sentence_starts] = True
        return opens

    @cached_property
    def clause_topic(self) -> Floats:
        """The greatest relevance in the word's clause. One of `LIGHT_WORDS` counts for less."""
        return self.by_clause(self.relevance * np.where(self.among(english.LIGHT_WORDS), 0.3, 1))

    @cached_property
    def topic(self) -> Floats:
        """By candidate: the relevance of its best word."""
        return self.candidates.most(self.clause_topic)

    @cached_property
    def is_verb(self) -> Bools:
        """A guess, from how the corpus uses the word and from the word before it here."""
        before = np.where(self.opens_clause, Class.EDGE, np.roll(self.classes, 1))
        verbs, nouns = self.usage.verbs.take(self.stems), self.usage.nouns.take(self.stems)
        after_subject = english.is_any(before, Class.SUBJECT, Class.YOU_OR_IT) & (verbs > 0.3)
        markers = Class.ARTICLE, Class.POSSESSIVE, Class.PREPOSITION, Class.TO
        is_noun = english.is_any(before, *markers) & self.is_open
        is_verb: Bools = after_subject | ((verbs > 0.5 + nouns / 2) & ~is_noun)
        return is_verb | (not self.usage.is_english)

    @cached_property
    def free_before(self) -> Ints:
        """How many free words, articles aside, come before the word in its candidate."""
        counts = self.is_free & (self.classes != Class.ARTICLE)
        before: Ints = self.candidates.running(counts) - counts
        return before

    @cached_property
    def defines(self) -> Floats:
        """The relevance of a word that opens its sentence and is followed by "is"."""
        is_subject = (self.free_before == 0) & (np.roll(self.classes, -1) == Class.BE)
        defines: Floats = self.relevance * (is_subject & (self.breaks == 0))
        return defines

    @cached_property
    def is_past(self) -> Bools:
        """An irregular past form, or a word in -ed straight after its subject."""
        is_past = self.among(english.PAST) & self.is_free
        places = np.flatnonzero((np.roll(self.classes, 1) == Class.SUBJECT) & self.is_open)
        words, which = np.unique(self.words[places], return_inverse=True)
        regular = [bool(english.REGULAR_PAST.search(w)) for w in self.prepared.spell(words)]
        is_past[places] |= np.array(regular, np.bool_)[which]
        return is_past

    @cached_property
    def other_move(self) -> Bools:
        """Whether a cue ends here that responds to some other kind of prompt."""
        fitting = self.meaning.act.all_moves | moves(f"{PADDING} {OPEN_ENDED}")
        other: Bools = (self.cue > 0) & (self.cue & fitting == 0)
        return other

    @cached_property
    def first_move_at(self) -> Ints:
        """By candidate: the place at which its first move ends, or else its last place."""
        places = np.append(np.flatnonzero(self.move), len(self.move))
        first = places[np.searchsorted(places, self.candidates.starts)]
        at: Ints = np.minimum(first, self.candidates.lasts)
        return at

    @cached_property
    def first_move(self) -> Ints:
        """By candidate: that move's bits, or 0."""
        return self.move[self.first_move_at]

    @cached_property
    def asks(self) -> Bools:
        """By sentence."""
        return self.prepared.asks(self.words[self.candidates.sentence_lasts])

    @cached_property
    def is_learned(self) -> Bools:
        """By sentence: it ends in a learned message, and is no question."""
        lasts, corpus = self.words[self.candidates.sentence_lasts], self.prepared.index.corpus
        if LEARNED not in corpus.places:
            return np.zeros(len(lasts), np.bool_)
        found: Bools = corpus.is_learned[self.prepared.passages(lasts)] & ~self.asks
        return found

    @cached_property
    def evidence(self) -> Floats:
        """By sentence: the prompt's likeness to the line that it answered. A fragment gets 30%."""
        ends = self.candidates.sentence_starts, self.candidates.sentence_lasts
        if not self.next_lines.sentences.any():
            return np.zeros(len(ends[0]))
        words = self.prepared.words
        first, last = (words.sentences_at(self.words[places]) for places in ends)
        likeness = np.minimum(self.next_lines.sentences[first], self.next_lines.sentences[last])
        is_whole = words.sentence_starts[first] == self.words[ends[0]]
        is_whole &= self.breaks[ends[1]] > COMMA
        evidence: Floats = likeness * np.where(is_whole, 1, 0.3)
        return evidence

    @cached_property
    def relatedness(self) -> Floats:
        """By sentence: how related to the prompt it is, 0 to 1, by topic, move or evidence."""
        reasons = self.candidates.most_by_sentence(np.maximum(1.3 * self.relevance, self.in_move))
        relatedness: Floats = np.minimum(np.maximum(reasons, self.evidence), 1)
        return relatedness

    @cached_property
    def other_form(self) -> Floats:
        """The relevance of a keyword that is neither as it was typed nor its plural."""
        keywords = self.meaning.keywords
        places = np.flatnonzero(np.isin(self.stems, [keyword.stem for keyword in keywords]))
        words, which = np.unique(self.words[places], return_inverse=True)
        typed = {keyword.word.removesuffix("s") for keyword in keywords}
        differs = [form.removesuffix("s") not in typed for form in self.prepared.spell(words)]
        values = np.zeros(len(self.words))
        values[places] = self.relevance[places] * np.array(differs, np.bool_)[which]
        return values

    @cached_property
    def is_complete(self) -> Bools:
        """By sentence: it has a verb or makes a move, and does not stop half way."""
        candidates, prepared, last = self.candidates, self.prepared, self.candidates.sentence_lasts
        acts_as_verb = (self.move > 0) | (self.is_verb & self.is_free) | self.grafted
        is_cut_short = (self.cue & moves(OPEN_ENDED) > 0) & (self.breaks > 0)
        is_complete = candidates.any_by_sentence(acts_as_verb) | prepared.is_chat
        is_complete |= self.is_learned & (self.breaks[last] == FULL_STOP)
        is_complete &= ~candidates.any_by_sentence(is_cut_short)
        is_complete &= ~prepared.breaks_off(self.words[last])
        dangles = english.is_any(self.classes[last], *_DANGLING) & ~self.in_move[last]
        dangles |= (self.cue[last] & moves("filler") > 0) & ~self.in_move[last]
        is_complete &= ~dangles | (self.breaks[last] == FULL_STOP)
        if prepared.is_chat and not self.meaning.act.small_talk:  # it must not repeat the prompt
            sentences = prepared.words.sentences_at(self.words[last])
            is_complete &= ~np.isin(sentences, self.next_lines.restatements)
            is_complete &= ~(self.asks & self.meaning.asks)
        return is_complete

    @cached_property
    def is_usable(self) -> Bools:
        """By candidate: its sentences are complete, and its moves suit this prompt."""
        candidates, act, responds = self.candidates, self.meaning.act, self.first_move > 0
        misplaced = self.first_move & act.openers == 0
        misplaced |= candidates.any(self.other_move & (self.breaks > 0))
        if act.name == "definition":  # "I do not know. Love is a devil."
            misplaced |= candidates.any(self.defines > ON_TOPIC)
        is_complete = candidates.over_sentences(~self.is_complete) == 0
        usable: Bools = is_complete & ~(responds & misplaced)
        return usable

    @cached_property
    def contradicts(self) -> Bools:
        """By candidate: it says yes and then denies, or answers and then does not know."""
        made = self.candidates.union(self.cue)
        yes, no, echoes, advises, dodges = (
            made & moves(names) > 0 for names in (YES, NO, ECHOES, "advice", "unsure")
        )
        is_negated = self.candidates.any(self.among(english.NEGATIVES) & self.in_move)
        yes, no = yes | (echoes & ~is_negated), no | (echoes & is_negated)
        found: Bools = (yes & (no | self.says(english.NEGATIVES))) | (dodges & (yes | no | advises))
        return found

    @cached_property
    def stutters(self) -> Bools:
        """By candidate: it joins several runs, and has the same pair of words twice."""
        candidates, stems = self.candidates, self.usage.modern.take(self.stems)
        before = np.roll(stems, 1)
        before[candidates.sentence_starts] = 0
        pairs = (before * 31_337 + stems) % (1 << 44)
        keys = candidates.spread(np.arange(len(candidates))) << 44 | pairs
        keys = np.sort(keys[self.is_open | (self.breaks > 0)])
        twice = np.zeros(len(candidates), np.bool_)
        twice[keys[1:][keys[1:] == keys[:-1]] >> 44] = True
        return twice & (candidates.longest_run < candidates.sizes)

    @property
    def worth(self) -> Floats:
        """A rough estimate of what the word adds to the score. It may be negative."""
        unknown = 2.0 * self.among(english.THIRD_PERSON) + self.among(english.PAST)
        gain = self.relevance + 0.7 * (self.move > 0)
        worth: Floats = gain - 0.6 * self.stray - unknown - 0.1 * self.is_free - 0.05
        return worth

    @cached_property
    def _clauses(self) -> tuple[Ints, Ints]:
        starts = np.flatnonzero(self.opens_clause)
        return starts, np.diff(starts, append=len(self.words))
