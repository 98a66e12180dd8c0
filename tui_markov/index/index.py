"""A corpus cut into tokens and indexed. A *position* is a token's number in the whole text."""

import zlib
from collections.abc import Sequence
from dataclasses import fields, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from tui_markov.arrayfile import Arrays
from tui_markov.corpus import Corpus, Role, Speaker
from tui_markov.index.arrays import Bools, Bytes, Ints, look_up, where
from tui_markov.index.attribution import attribute
from tui_markov.index.encoding import encode, renumber
from tui_markov.index.lexicon import Lexicon
from tui_markov.index.sentences import sentence_ends
from tui_markov.index.speech import Speech, quoted_speech
from tui_markov.index.suffix_array import Match, SuffixArray
from tui_markov.index.tokenizers import CHAR, TOKENIZERS, WORD, Tokenizer
from tui_markov.index.vocabulary import BOUNDARY_ID, UNKNOWN_ID, Vocabulary
from tui_markov.progress import Progress, silent
from tui_markov.settings import MAX_ORDER

SENTENCE_END = 1
"""Marks a token that ends a sentence, and every boundary."""
UNSPOKEN = 2
"""Marks the tokens of a heading or a stage direction, and the boundary after them."""
CLAUSE_END = 4
"""Marks a token that ends a clause, as every `SENTENCE_END` does."""

_MOST_TOKENS_PER_WORD = 10  # limits lengths in a text that is one huge word, such as digits of pi
_SETTLED_TOKENS = 20_000  # in a text this long, learned messages do not change the language
_MOST_READINGS = 8  # spellings of a prompt's ending that are followed at once


class Index:
    """The tokens of a corpus, and the arrays that search them."""

    def __init__(
        self,
        corpus: Corpus,
        tokenizer: Tokenizer,
        vocabulary: Vocabulary,
        byte_stops: Ints,
        contexts: SuffixArray,
    ) -> None:
        self.corpus = corpus
        self.spaced = corpus.spaced
        self.tokenizer = tokenizer
        self.vocabulary = vocabulary
        self.byte_stops = byte_stops
        """By position: the byte offset after the token."""
        self.contexts = contexts
        self.ids = contexts.ids
        """By position: the token's id."""
        self.original: Index | None = None
        """The index that this one was `extended` from, in one step or several."""
        self.cache_key: tuple[str, str] | None = None
        """The name and fingerprint under which the disk cache has it."""

    @classmethod
    def build(cls, corpus: Corpus, tokenizer: Tokenizer, progress: Progress = silent) -> Self:
        ids, stops, vocabulary = encode(corpus.data, tokenizer, progress)
        return cls(corpus, tokenizer, vocabulary, stops, SuffixArray.build(ids, progress))

    def with_corpus(self, corpus: Corpus) -> "Index":
        """An index of the same text as another kind of corpus. Nothing is sorted again."""
        index = Index(corpus, self.tokenizer, self.vocabulary, self.byte_stops, self.contexts)
        if "lexicon" in vars(self):
            index.lexicon = self.lexicon
        return index

    def extended(self, corpus: Corpus) -> "Index":
        """The index of a corpus that is this one's with learned messages after it.

        It equals the one that `build` gives. Old positions keep their meaning, and this index does
        not change, so a reply that is being drawn from it goes on.
        """
        if len(corpus) == len(self.corpus):
            return self
        added = Index.build(corpus.after(self.corpus), self.tokenizer)
        ids, vocabulary = renumber(added.vocabulary, self.vocabulary)
        stops = np.append(self.byte_stops, added.byte_stops[1:] + (len(self.corpus.data) - 1))
        contexts = self.contexts.extended(ids[added.ids[1:]])
        index = Index(corpus, self.tokenizer, vocabulary, stops, contexts)
        index.original = self.original or self
        index.boundaries = np.append(self.boundaries, added.boundaries[1:] + len(self.ids) - 1)
        index.marks = np.append(self.marks, added.marks[1:])
        return index

    @property
    def settled_start(self) -> "Index | None":
        """The `original`, if it is long enough to set the language. Its stems keep their ids."""
        start = self.original
        is_settled = start and len(start.ids) > _SETTLED_TOKENS and start.spaced == self.spaced
        return start if is_settled else None

    @cached_property
    def checksum(self) -> str:
        """Changes with the text or its number of tokens. A saved reply's positions depend on it."""
        return self.checksum_of(len(self.ids))

    def checksum_of(self, size: int) -> str:
        """The `checksum` that an index of only the first `size` tokens has."""
        return f"{zlib.crc32(self.corpus.data.data[: self.byte_stops[size - 1]]):08x}-{size}"

    @property
    def word_tokenizer(self) -> Tokenizer:
        """What answering treats as a word: in text without spaces, each character."""
        return WORD if self.spaced else CHAR

    @property
    def least_order(self) -> int:
        """The shortest context worth backing off to."""
        return self.tokenizer.least_order if self.spaced else 1

    @cached_property
    def boundaries(self) -> Ints:
        """The position of each boundary: passage n lies between boundaries n and n + 1."""
        return np.flatnonzero(self.ids == BOUNDARY_ID)

    @cached_property
    def marks(self) -> Bytes:
        """By position: `SENTENCE_END`, `UNSPOKEN` and `CLAUSE_END`."""
        marks = self.by_position((self.corpus.roles != Role.TEXT) * np.uint8(UNSPOKEN))
        ends = sentence_ends(self.corpus).astype(np.int32)
        marks |= look_up(self.vocabulary.pauses * np.uint8(CLAUSE_END), self.ids)
        marks[np.searchsorted(self.byte_stops, ends)] |= SENTENCE_END | CLAUSE_END
        marks[self.boundaries] |= SENTENCE_END | CLAUSE_END
        return marks

    @cached_property
    def _sentence_lasts(self) -> Ints:
        first = len(self.original.ids) if self.original else 0
        lasts = where(self.marks[first:], lambda marks: marks & SENTENCE_END > 0) + first
        return np.append(self.original._sentence_lasts, lasts) if self.original else lasts

    @cached_property
    def sentence_starts(self) -> Ints:
        """The first token of each sentence. Headings count only where there is nothing else."""
        start = self.original if self.original and self.original.has_spoken_text else None
        starts: Ints = self._sentence_lasts[len(start._sentence_lasts) - 1 if start else 0 : -1] + 1
        is_space = self.vocabulary.blank.copy()
        is_space[BOUNDARY_ID] = False
        blank = np.flatnonzero(is_space[self.ids[starts]])
        while len(blank):
            starts[blank] += 1
            blank = blank[is_space[self.ids[starts[blank]]]]
        starts = starts[self.ids[starts] != BOUNDARY_ID]
        spoken: Ints = starts[self.marks[starts] & UNSPOKEN == 0]
        if start:
            return np.append(start.sentence_starts, spoken)
        return spoken if len(spoken) else starts

    @property
    def has_spoken_text(self) -> bool:
        """Whether any passage is not a heading or a stage direction."""
        return bool((self.corpus.roles == Role.TEXT).any())

    def sentences_at(self, positions: Ints) -> tuple[Ints, Ints]:
        """The first and last position of the sentence that each position is in."""
        number = np.searchsorted(self._sentence_lasts, positions)
        last = self._sentence_lasts[number]
        return self._sentence_lasts[number - 1] + 1, last - (self.ids[last] == BOUNDARY_ID)

    @cached_property
    def speech(self) -> Speech:
        if not self.original:
            return quoted_speech(self.corpus)
        speech, learned = self.original.speech, len(self.corpus) - len(self.original.corpus)
        return replace(speech, narrated=np.pad(speech.narrated, (0, learned)))

    @cached_property
    def speakers(self) -> tuple[list[Speaker | None], Ints]:
        """The corpus's speakers with those of its quoted speech, and each passage's speaker id."""
        return attribute(self.corpus, self.speech)

    def narration(self, positions: Ints) -> Bools:
        """Which of these tokens are in a novel's narration, outside its quoted speech."""
        speech = self.speech
        if not len(speech.starts):
            return np.zeros(len(positions), np.bool_)
        quotation = np.searchsorted(speech.starts, self.byte_stops[positions]) - 1
        spoken = (quotation >= 0) & (self.byte_starts(positions) < speech.stops[quotation])
        narration: Bools = speech.narrated[self.passages(positions)] & ~spoken
        return narration

    @cached_property
    def lexicon(self) -> Lexicon:
        start = self.settled_start
        if not start and self.word_tokenizer is self.tokenizer:
            return Lexicon.build(self.vocabulary, self.ids, slice(None), len(self.ids), "")
        first = len(start.ids) - 1 if start else 0  # the boundary that opens what is not stemmed
        offset = self.byte_stops[first] - 1
        ids, stops, vocabulary = encode(self.corpus.data[offset:], self.word_tokenizer)
        positions = np.searchsorted(self.byte_stops[first:], stops + offset)
        language = start.lexicon.language if start else ""
        lexicon = Lexicon.build(vocabulary, ids, positions, len(self.ids) - first, language)
        return start.lexicon.followed_by(lexicon) if start else lexicon

    @cached_property
    def tokens_per_word(self) -> float:
        if not self.tokenizer.keeps_spaces:
            return 1
        sample = self.ids[: 1 << 16]
        words = max(int(np.count_nonzero(self.word_ends(sample))), 1)
        return min(len(sample) / words, _MOST_TOKENS_PER_WORD)

    def word_ends(self, ids: Ints) -> Bools:
        """Which tokens of a sequence end a word. Without spaces, two characters count as one."""
        solid = ~self.vocabulary.blank.take(ids, mode="clip")
        if not self.tokenizer.keeps_spaces:
            return solid
        if self.tokenizer.splits_words and not self.spaced:
            odd: Bools = np.cumsum(solid) % 2 == 1
            return solid & odd
        return solid > np.append(solid[1:], False)[: len(solid)]

    def by_position(self, by_passage: Bytes) -> Bytes:
        """Spread one value for each passage over its tokens and the boundary after them."""
        return np.repeat(
            np.append(by_passage[:1], by_passage), np.diff(self.boundaries, prepend=-1)
        )

    def passages(self, positions: Ints) -> Ints:
        """The passage that each position is in. A boundary belongs to the passage before it."""
        return np.maximum(np.searchsorted(self.boundaries, positions) - 1, 0)

    def byte_starts(self, positions: Ints) -> Ints:
        """The byte offset at which each token starts."""
        return self.byte_stops[positions] - self.vocabulary.sizes[self.ids[positions]]

    def text_of(self, ids: Sequence[int]) -> str:
        """A context as tables show it."""
        spelled = [self.vocabulary.tokens[token] if token >= 0 else "?" for token in ids]
        return self.tokenizer.gap.join(spelled)

    def ids_of(self, text: str, limit: int) -> list[int]:
        """The ids of the last `limit` tokens of a typed text.

        A typed token matches the corpus's tokens in any letter case. This takes the spellings that
        give the longest known context. Ties go to the spelling as typed, and then to the commonest.
        """
        typed = self.tokenizer.split(text)[-limit:] if limit else []
        forms = {token: self._forms(token) for token in set(typed)}
        ids = [forms[token][0] for token in typed]
        readings: list[tuple[Match, list[int]]] = [(self.contexts.everything, [])]
        for token in reversed(typed[-MAX_ORDER:]):
            longer = [
                (narrower, [form, *ending])
                for match, ending in readings
                for form in forms[token]
                if (narrower := self.contexts.narrow(match, form)).size
            ]
            if not longer:
                break
            readings = longer[:_MOST_READINGS]
        ending = readings[0][1]
        return ids[: len(ids) - len(ending)] + ending

    def _forms(self, token: str) -> list[int]:
        vocabulary, counts = self.vocabulary, self.contexts.counts
        forms = vocabulary.forms(token)
        forms.sort(key=lambda id: (id == BOUNDARY_ID, vocabulary[id] != token, -counts[id]))
        return forms or [UNKNOWN_ID]

    def pack(self) -> tuple[dict[str, Any], Arrays]:
        """The facts and arrays for `arrayfile.save`. This builds what replies need."""
        facts, arrays = self.corpus.pack()
        contexts, lexicon = self.contexts, self.lexicon
        return {**facts, "tokens": self.tokenizer.name, "language": lexicon.language}, {
            **arrays,
            **{name: getattr(contexts, name) for name in _CONTEXT_ARRAYS},
            **{f"stem_{name}": getattr(lexicon, name) for name in _LEXICON_ARRAYS},
            "vocabulary": self.vocabulary.spellings,
            "stops": self.byte_stops,
            **{name: getattr(self, name) for name in _DERIVED_ARRAYS},
            **{f"speech_{name}": array for name, array in vars(self.speech).items()},
        }

    @classmethod
    def unpack(cls, facts: dict[str, Any], arrays: Arrays) -> Self:
        corpus, vocabulary = Corpus.unpack(facts, arrays), Vocabulary(arrays["vocabulary"])
        contexts = SuffixArray(*(arrays[name] for name in _CONTEXT_ARRAYS))
        index = cls(corpus, TOKENIZERS[facts["tokens"]], vocabulary, arrays["stops"], contexts)
        vars(index).update({name: arrays[name] for name in _DERIVED_ARRAYS})
        index.speech = Speech(*(arrays[f"speech_{field.name}"] for field in fields(Speech)))
        index.lexicon = Lexicon(facts["language"], *(arrays[f"stem_{n}"] for n in _LEXICON_ARRAYS))
        return index


_DERIVED_ARRAYS = ("marks", "boundaries", "_sentence_lasts", "sentence_starts")
_CONTEXT_ARRAYS = ("ids", "positions", "shared", "counts")
_LEXICON_ARRAYS = ("spellings", "stems", "counts", "capitals")
