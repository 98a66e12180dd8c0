"""All that answering works out about a corpus before it looks at any prompt."""

import re
from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np

from tui_markov.answering.cues import Cues
from tui_markov.answering.english import ANYONE, Class
from tui_markov.answering.related import Closeness
from tui_markov.answering.tables import tables_of
from tui_markov.answering.usage import Usage
from tui_markov.answering.words import Words
from tui_markov.index.arrays import SEPARATOR, Bools, Ints, cut_out
from tui_markov.index.index import Index
from tui_markov.index.lexicon import bare_words

Allowed = Callable[[Ints], Bools]
"""Says which of some words an answer may use."""

_BEFORE_WORD = re.compile(rf"(?<![^{SEPARATOR}])[^{SEPARATOR}]*[\s\0]")


class PreparedCorpus(NamedTuple):
    """An index, with its words, their usage, its cues and its stems' vectors."""

    index: Index  # type: ignore[assignment]
    words: Words
    usage: Usage
    cues: Cues
    closeness: Closeness
    frames: dict[str, Ints]
    """Where the corpus has each frame that has been looked for."""

    @classmethod
    def of(cls, index: Index) -> Self:
        """The parts are made once, and kept as long as the index is."""
        return cls(index, *tables_of(index))

    @property
    def is_chat(self) -> bool:
        return self.index.corpus.traits.has_messages

    @property
    def has_dialogue(self) -> bool:
        """Whether the corpus has dialogue, as in a play, a chat or a novel."""
        return self.index.corpus.traits.is_dialogue or len(self.index.speech.starts) > 0

    @property
    def word_size(self) -> int:
        """How many entries of `words` count as one word: 2 where each is a character."""
        return 1 if self.index.spaced else 2

    def spell(self, words: Ints) -> list[str]:
        """Each word as it is written, without its case and punctuation."""
        index, ends = self.index, self.words.ends
        starts = np.where(words > 0, index.byte_stops[ends[words - 1]], 0)
        text = cut_out(index.corpus.data, starts, index.byte_stops[ends[words]]).tobytes().decode()
        return bare_words(_BEFORE_WORD.sub("", text))[:-1]

    def passages(self, words: Ints) -> Ints:
        return self.index.passages(self.words.ends[words])

    def asks(self, words: Ints) -> Bools:
        """Whether the sentence of each word is a question, with or without a question mark."""
        sentences = self.words.sentences_at(words)
        first, last = (self.words.sentence_starts[sentences + n] - n for n in (0, 1))
        ends = self.index.byte_stops[self.words.ends[last]]
        near = self.index.corpus.data.take(ends[:, None] + np.arange(-4, 3), mode="clip")
        full_width = (near[:, 4:] == list("？".encode())).all(axis=1)
        asks: Bools = (near == ord("?")).any(axis=1) | full_width
        if self.is_chat and self.usage.is_english:
            opener, second = (
                self.usage.classes[self.words.stems[np.minimum(first + n, last)]] for n in (0, 1)
            )
            is_verb = (opener == Class.BE) | (opener == Class.AUXILIARY)
            asks |= (opener == Class.QUESTION) | (is_verb & (second != Class.OPEN))
            asks |= self.usage.among(ANYONE)[self.words.stems[first]]
        return asks

    def breaks_off(self, words: Ints) -> Bools:
        """Whether each word ends in a dash, perhaps inside a quotation mark."""
        ends = self.index.byte_stops[self.words.ends[words]]
        last = self.index.corpus.data.take(ends[:, None] + np.arange(-3, 0), mode="clip")
        found: Bools = (last[:, 1:] == ord("-")).all(axis=1) | (last[:, :2] == ord("-")).all(axis=1)
        found |= (last == list("—".encode())).all(axis=1)
        return found

    def by_interviewer(self, words: Ints) -> Bools:
        """Whether each word is by a play's interviewer, who has many turns and few words."""
        index, speakers = self.index, self.index.corpus.speaker_ids
        if not index.corpus.traits.may_have_interviewer:
            return np.zeros(words.shape, np.bool_)
        turns = np.bincount(speakers)
        sizes = np.bincount(speakers, np.diff(index.boundaries)) / np.maximum(turns, 1)
        is_interviewer = (turns > len(speakers) / 5) & (sizes < len(index.ids) / len(speakers) / 2)
        found: Bools = is_interviewer[speakers[self.passages(words)]]
        return found

    def usual_lengths(self) -> tuple[float, float]:
        """The numbers of words between which most passages lie."""
        sizes = np.diff(self.index.boundaries[:5000]) - 1
        shortest, longest = np.percentile(sizes, [20, 80]) / self.index.tokens_per_word
        return max(shortest * self.word_size, 1), max(longest * self.word_size, 1)
