"""How the corpus uses each stem: its class, its rarity, and whether it is a noun or a verb.

That needs no tagger: a word that often follows `the` or `my` is a noun, and one that follows `I` or
`shall` is a verb. Outside English, the commonest words are taken to be function words.
"""

from functools import cached_property

import numpy as np

from tui_markov.answering.english import CLASSES, OLD_FORMS, Class, is_any
from tui_markov.answering.words import Words
from tui_markov.index.arrays import Bools, Floats, Ints, look_up
from tui_markov.index.lexicon import NO_STEM, Lexicon

_OLD_SHARE = 0.005
_SAMPLE_WORDS = 300_000
_PRIOR_WORDS = 1.5  # smoothing: this many average occurrences are added to each stem's own

_VERB, _NOUN = 1, 2  # the roles of a word, beside 0 for any other
_ROLE_AFTER = np.zeros(len(Class), np.uint8)
"""By class: the role of the next word in the clause."""
_ROLE_AFTER[[Class.SUBJECT, Class.AUXILIARY, Class.TO, Class.YOU_OR_IT]] = _VERB
_ROLE_AFTER[[Class.ARTICLE, Class.POSSESSIVE, Class.PREPOSITION]] = _NOUN
_ROLE_SIZES = np.bincount(_ROLE_AFTER)


class Usage:
    """Every array here is by stem."""

    def __init__(self, lexicon: Lexicon, words: Words) -> None:
        self._lexicon, self._words = lexicon, words
        self._marked: dict[frozenset[str], Bools] = {}
        self.is_english = lexicon.language == "english"
        self.classes = np.zeros(len(lexicon.counts), np.uint8)
        if self.is_english:
            for word_class, members in CLASSES.items():
                self.classes[lexicon.find(members)] = word_class
        else:
            commonest = np.argsort(-lexicon.counts[1:], kind="stable")[: Class.EDGE - 1] + 1
            commonest = commonest[lexicon.counts[commonest] > 20]
            self.classes[commonest] = np.arange(1, len(commonest) + 1)
        self.modern = np.arange(len(self.classes))
        """The stem itself, but that of `you` for `thou` and the like."""
        for usual, forms in OLD_FORMS.items() if self.is_english else ():
            usual_stem, *others = lexicon.find([usual, *forms])
            if usual_stem != NO_STEM:
                self.modern[others] = usual_stem
        self.modern[NO_STEM] = NO_STEM
        old_words = lexicon.counts[self.modern != np.arange(len(self.modern))].sum()
        self.is_old = bool(old_words > _OLD_SHARE * lexicon.total)
        """Whether the corpus says `thou` and the like, and may use words in old senses."""
        self.is_open = self.classes == Class.OPEN
        self.is_name = lexicon.names & self.is_open
        self.rarity = np.log(lexicon.total / np.maximum(lexicon.counts, 1)).astype(np.float32)

    def among(self, words: frozenset[str]) -> Bools:
        """Which stems are those of these English words."""
        if words not in self._marked:
            marked = np.zeros(len(self.classes), np.bool_)
            marked[self._lexicon.find(words)] = self.is_english
            marked[NO_STEM] = False
            self._marked[words] = marked
        return self._marked[words]

    @cached_property
    def verbs(self) -> Floats:
        """How much each stem behaves as a verb does, from 0 to 1."""
        finite = is_any(self.classes, Class.BE, Class.AUXILIARY, Class.SUBJECT_AND_VERB)
        return np.where(self.is_open, np.minimum(2.5 * self._share(_VERB), 1), finite)

    @cached_property
    def nouns(self) -> Floats:
        """How much each stem behaves as a noun does, from 0 to 1."""
        nouns: Floats = np.minimum(1.5 * self._share(_NOUN), 1) * self.is_open
        return nouns

    def _share(self, role: int) -> Floats:
        """The share of each stem's occurrences that are in this role."""
        counts = self.roles.reshape(len(_ROLE_SIZES), -1)
        usual = (counts * self.is_open).sum(axis=1) + _ROLE_SIZES
        prior = _PRIOR_WORDS * usual[role] / usual.sum()
        share: Floats = (counts[role] + prior) / (counts.sum(axis=0) + _PRIOR_WORDS)
        return share

    @cached_property
    def roles(self) -> Ints:
        """By role and then by stem: how often it is in that role, in an even sample of words."""
        words, size = self._words, len(self.classes)
        step = len(words) // _SAMPLE_WORDS + 1
        stems, breaks = words.stems[:-1][step - 1 :: step], words.breaks[:-1][step - 1 :: step]
        roles = look_up(_ROLE_AFTER[self.classes], stems) * (breaks == 0)
        counts = np.zeros(len(_ROLE_SIZES) * size, np.int32)
        counts[words.stems[:1]] = 1
        np.add.at(counts, words.stems[step::step] + roles * np.int32(size), np.int32(1))
        return counts
