"""The corpus as a sequence of words and clauses, which is the same for every tokenizer.

word     0     1   2   3     4    5
text     Alas, I   am  old;  go   home.
break    COMMA         COLON      FULL_STOP
clause   0     1             2
"""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from tui_markov.index.arrays import SEPARATOR, Bools, Bytes, Ints, look_up
from tui_markov.index.index import CLAUSE_END, SENTENCE_END, UNSPOKEN, Index
from tui_markov.index.lexicon import NO_STEM, bare_words
from tui_markov.index.tokenizers import Tokenizer

NO_BREAK, COMMA, COLON, FULL_STOP = range(4)
"""What follows a word. A `;` counts as a colon, and so does a `!` in the middle of a sentence."""

_MOST_TYPED_WORDS = 60
_NONE = np.zeros(0, np.int32)


def typed_words(index: Index, text: str) -> list[str]:
    """The words of a typed text, without case or punctuation. A long one is cut to its end."""
    return list(_bare(text[-2000:], index.word_tokenizer))


def stems_of(index: Index, text: str) -> list[int]:
    return index.lexicon.find(typed_words(index, text))


@lru_cache(maxsize=256)  # a conversation's replies are read again at each turn
def _bare(text: str, tokenizer: Tokenizer) -> list[str]:
    pieces = tokenizer.split(text.replace("--", " ").replace("—", " "))
    words = [word for word in bare_words(SEPARATOR.join(pieces)) if word.strip()]
    return words[-_MOST_TYPED_WORDS:]


@dataclass(frozen=True, eq=False)
class Words:
    """Every word of the corpus, by its number."""

    ends: Ints
    """By word: the position of its last token."""
    stems: Ints
    """By word: its stem's id."""
    breaks: Bytes
    """By word: what follows it."""
    clause_starts: Ints
    """By clause: its first word. A last entry is the number of words."""
    sayable: Bools
    """By clause: it is no heading, stage direction or narration."""
    counts: Ints
    """By stem: how often it occurs."""
    start: "Words | None" = None
    """The words of the corpus before it learned anything. Their occurrences are reused."""
    _found: dict[int, Ints] = field(default_factory=dict)

    @classmethod
    def of(cls, index: Index, start: "Words | None" = None) -> Self:
        """`start` has the words of the index's `original`, so that only the rest are read."""
        first = len(index.original.ids) if start and index.original else 0
        stems, all_marks = index.lexicon.stems[first:], index.marks[first:]
        has_stem = stems != NO_STEM
        ends = np.arange(first, len(index.ids), dtype=np.int32)[has_stem]
        marks = all_marks[has_stem]
        apart = np.flatnonzero((all_marks & CLAUSE_END > 0) > has_stem).astype(np.int32)
        before = np.searchsorted(ends, apart + first) - 1  # a separate mark goes to that word
        np.bitwise_or.at(
            marks, before[before >= 0], all_marks[apart[before >= 0]] & ~np.uint8(UNSPOKEN)
        )
        breaks = (marks & SENTENCE_END) * np.uint8(FULL_STOP)
        pauses = np.flatnonzero(marks & (CLAUSE_END | SENTENCE_END) == CLAUSE_END)
        is_comma = index.corpus.data.take(index.byte_stops.take(ends.take(pauses)) - 1) == ord(",")
        breaks[pauses] = np.where(is_comma, COMMA, COLON)
        if not start:  # A learned message has no quoted speech.
            _break_at_quotation_marks(index, ends, breaks)
        clause_starts = np.flatnonzero(np.append(True, breaks > 0)).astype(np.int32)
        firsts = clause_starts[:-1]
        sayable = (marks.take(firsts) & UNSPOKEN == 0) & ~index.narration(ends.take(firsts))
        sayable |= not sayable.any()
        stems = stems[has_stem]
        if start:
            ends, stems = np.append(start.ends, ends), np.append(start.stems, stems)
            breaks, sayable = np.append(start.breaks, breaks), np.append(start.sayable, sayable)
            clause_starts = np.append(start.clause_starts[:-1], clause_starts + len(start))
        return cls(ends, stems, breaks, clause_starts, sayable, index.lexicon.counts, start)

    def __len__(self) -> int:
        return len(self.ends)

    @cached_property
    def clause_breaks(self) -> Bytes:
        """By clause: what follows it."""
        return look_up(self.breaks, self.clause_starts[1:] - 1)

    @cached_property
    def sentence_starts(self) -> Ints:
        """By sentence: its first word. A last entry is the number of words."""
        starts: Ints = self.clause_starts.compress(np.append(True, self.clause_breaks == FULL_STOP))
        return starts

    def clauses_at(self, words: Ints) -> Ints:
        return np.searchsorted(self.clause_starts, words.astype(np.int32), "right") - 1

    def sentences_at(self, words: Ints) -> Ints:
        return np.searchsorted(self.sentence_starts, words.astype(np.int32), "right") - 1

    def with_stems(self, stems: Ints, most: int) -> Ints:
        """The words that have these stems: for each at most `most`, spread over the corpus."""
        found = [self._occurrences(stem) for stem in stems.tolist()]
        return np.concatenate([_NONE, *(each[:: len(each) // most + 1] for each in found)])

    def find(self, phrase: list[int]) -> Ints:
        """The first word of each occurrence of a phrase of stems."""
        if not phrase or NO_STEM in phrase:
            return _NONE
        rarest = int(np.argmin(self.counts[phrase]))
        starts = self._occurrences(phrase[rarest]) - rarest
        starts = starts[(starts >= 0) & (starts <= len(self) - len(phrase))]
        for offset, stem in enumerate(phrase):
            starts = starts[self.stems[starts + offset] == stem]
        return starts

    def shared_lengths(self, lasts: Ints, others: Ints, most: Ints) -> Ints:
        """For how many words back, up to `most`, two places have the same stems."""
        counts, going = np.zeros_like(lasts), np.flatnonzero(most > 0)
        while len(going):
            back = counts[going]
            going = going[self.stems[lasts[going] - back] == self.stems[others[going] - back]]
            counts[going] += 1
            going = going[counts[going] < most[going]]
        return counts

    def _occurrences(self, stem: int) -> Ints:
        if stem not in self._found:
            first = len(self.start or ())
            found = np.flatnonzero(self.stems[first:] == stem).astype(np.int32) + first
            if self.start and stem < len(self.start.counts):
                found = np.append(self.start._occurrences(stem), found)
            self._found[stem] = found
        return self._found[stem]


def _break_at_quotation_marks(index: Index, ends: Ints, breaks: Bytes) -> None:
    """End a sentence where speech starts or stops, unless the speech only pauses for `he said`."""
    speech = index.speech
    if not len(speech.starts):
        return
    opening, closing = (
        np.searchsorted(index.byte_stops, offsets.astype(np.int32), "right").astype(np.int32)
        for offsets in (speech.starts, speech.stops - 1)
    )
    first, last = np.searchsorted(ends, opening), np.searchsorted(ends, closing, "right")
    resumes = index.corpus.data[speech.starts] - np.uint8(ord("a")) < 26
    breaks[first - 1] = np.where(resumes & (first > 0), COMMA, FULL_STOP)
    breaks[last - 1] = np.where(np.append(resumes[1:], False), COMMA, FULL_STOP)
    breaks[-1] = FULL_STOP
