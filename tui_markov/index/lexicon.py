"""The words of a corpus by their stems, so that `Dreams,` and `dream` are one topic.

It does not depend on the tokenizer: a word's stem is stored at the position of its last token.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count, repeat
from typing import Self

import numpy as np

from tui_markov.index.arrays import SEPARATOR, Bools, Bytes, Ints, look_up
from tui_markov.index.encoding import without_last_marks
from tui_markov.index.vocabulary import Vocabulary, fold

NO_STEM = 0

_COMMONEST_WORDS = {
    "english": "the and you is",
    "german": "und der ich nicht",
    "french": "le et je pas",
    "spanish": "el que los y",
    "italian": "il che di non",
    "portuguese": "não os uma com",
    "dutch": "het een ik niet",
    "swedish": "och att jag inte",
    "russian": "и не что в",
}
_PUNCTUATION = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~«»¿¡…—–„。、！？「」『』（）\0\ufe0f"
_AFTER_DASH = re.compile(f"--(?<=[^{SEPARATOR}'\"-]--)[^{SEPARATOR}]*")
_SPELLINGS = (  # that the English stemmer does not know: "favour", "banish'd", "speaketh"
    (re.compile(r"our(?<=\w{3}our)"), "or"),
    (re.compile(r"'d\b(?<=\w{3}'d)(?<!you'd|she'd|hey'd|who'd)"), "ed"),
    (re.compile(r"eth\b(?<=\w{3}eth)(?<!beth)"), "es"),
)


@dataclass(eq=False)
class Lexicon:
    """The stems of a corpus's words, and how often each occurs."""

    language: str
    spellings: Bytes
    """Each stem in the order of its id, followed by a separator."""
    stems: Ints
    """By position: the stem of the word that ends there, or `NO_STEM`."""
    counts: Ints
    """By stem: how many words have it."""
    capitals: Ints
    """By stem: how many of those start with a capital."""

    @classmethod
    def build(
        cls, vocabulary: Vocabulary, ids: Ints, positions: Ints | slice, size: int, language: str
    ) -> Self:
        """Stem a text of `size` tokens whose words have these ids and end at these positions.

        If `language` is empty, it is recognised.
        """
        trimmed_ids, trimmed = without_last_marks(vocabulary)  # which leaves Python half the work
        words, word_of_trimmed = _numbered(bare_words(trimmed.text)[:-1])
        word_of_id, counts = word_of_trimmed[trimmed_ids], np.zeros(len(vocabulary), np.int64)
        np.add.at(counts, ids, 1)
        language = language or _language({words[n] for n in word_of_id[np.argsort(counts)[-100:]]})
        numbers, stem_of_word = _numbered(stem_words(words, language))  # The boundary's is first.
        stem_of_id = stem_of_word.astype(np.min_scalar_type(len(numbers)))[word_of_id]
        stems = np.zeros(size, stem_of_id.dtype)
        stems[positions] = look_up(stem_of_id, ids)
        spellings = np.frombuffer((SEPARATOR.join(numbers) + SEPARATOR).encode(), np.uint8)
        totals = np.bincount(stem_of_id, counts)
        capitals = np.bincount(stem_of_id, counts * vocabulary.capitals)
        return cls(language, spellings, stems, totals.astype(np.int64), capitals.astype(np.int64))

    def followed_by(self, other: "Lexicon") -> "Lexicon":
        """That of two texts in a row, where one boundary ends the first and opens the other."""
        unseen = [stem for stem in other.numbers if stem not in self.numbers]
        numbers = self.numbers | dict(zip(unseen, count(len(self.numbers))))
        renumbered = np.array([numbers[stem] for stem in other.numbers])
        spellings = np.frombuffer(SEPARATOR.join([*unseen, ""]).encode(), np.uint8)
        stems = renumbered[other.stems[1:]].astype(np.min_scalar_type(len(numbers)))
        counts, capitals = (np.pad(each, (0, len(unseen))) for each in (self.counts, self.capitals))
        counts[renumbered] += other.counts
        counts[NO_STEM] -= 1
        capitals[renumbered] += other.capitals
        spellings, stems = np.append(self.spellings, spellings), np.append(self.stems, stems)
        whole = Lexicon(self.language, spellings, stems, counts, capitals)
        whole.numbers = numbers
        return whole

    @cached_property
    def names(self) -> Bools:
        """By stem: whether it nearly always has a capital."""
        return self.capitals > 0.9 * self.counts

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each stem's id, in order."""
        return dict(zip(self.spellings.tobytes().decode().split(SEPARATOR)[:-1], count()))

    @cached_property
    def total(self) -> int:
        return max(int(self.counts[1:].sum()), 1)

    def find(self, words: Iterable[str]) -> list[int]:
        """The stem of each bare word, or `NO_STEM` where the corpus has no such word."""
        return [self.numbers.get(stem, NO_STEM) for stem in stem_words([*words], self.language)]


def bare_words(separated: str) -> list[str]:
    """Strip separated words of case, hyphens and punctuation: `"To-day,` is `today`."""
    text = _AFTER_DASH.sub("", fold(separated).replace("—", "--")).replace("-", "")
    return list(map(str.strip, text.split(SEPARATOR), repeat(_PUNCTUATION)))


def stem_words(words: list[str], language: str) -> list[str]:
    from Stemmer import Stemmer

    if language == "english" and words:
        text = SEPARATOR.join(words)
        for spelling, usual in _SPELLINGS:
            text = spelling.sub(usual, text)
        words = text.split(SEPARATOR)
    stems: list[str] = Stemmer(language, 0).stemWords(words)
    return stems


def _numbered(words: list[str]) -> tuple[list[str], Ints]:
    """The different words in the order of their first use, and each word's index among them."""
    first_uses: dict[str, int] = {}
    firsts = np.fromiter(map(first_uses.setdefault, words, count()), np.int32, len(words))
    numbers = np.cumsum(firsts == np.arange(len(words))) - 1
    return list(first_uses), numbers[firsts]


def _language(common: set[str]) -> str:
    return max(_COMMONEST_WORDS, key=lambda name: len(common & {*_COMMONEST_WORDS[name].split()}))
