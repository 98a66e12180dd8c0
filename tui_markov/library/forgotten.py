"""Know a forgotten passage when it comes again, without keeping its text."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from tui_markov.library.names import folded

if TYPE_CHECKING:
    from tui_markov.corpus import Corpus


class Forgotten(NamedTuple):
    """A salted hash of each passage that a corpus has forgotten."""

    salt: str = ""
    hashes: Sequence[str] = ()

    def including(self, texts: Iterable[str]) -> "Forgotten":
        salt = self.salt or os.urandom(16).hex()
        return Forgotten(salt, sorted({*self.hashes, *_hashed(texts, salt)}))

    def found_in(self, corpus: "Corpus") -> list[int]:
        """The numbers of the passages that are among these."""
        return self.among(corpus.texts()) if self.hashes else []

    def among(self, texts: Iterable[str]) -> list[int]:
        """The numbers of the texts that are among these."""
        known = set(self.hashes)
        return [n for n, each in enumerate(_hashed(texts, self.salt)) if each in known]


NOTHING_FORGOTTEN = Forgotten()


def without(corpus: "Corpus", numbers: Sequence[int]) -> "Corpus":
    """Delete passages. A heading also goes from the sections and titles that it names."""
    from tui_markov.corpus import Place, Role

    if not numbers:
        return corpus
    texts = corpus.texts()
    headings = {comparable(texts[n]) for n in numbers if corpus.roles[n] == Role.HEADING}

    def kept(label: str, instead: str) -> str:
        return instead if any(heading in comparable(label) for heading in headings) else label

    places = [Place(kept(work, "Untitled"), kept(section, "")) for work, section in corpus.places]
    corpus = replace(corpus, title=kept(corpus.title, "Untitled"), places=places)
    return corpus.edited(dict.fromkeys(numbers, ""))


def comparable(text: str) -> str:
    """Texts that differ only in case, white space or the shape of apostrophes are the same."""
    return " ".join(text.lower().split()) if text.isascii() else folded(text).replace("’", "'")


def _hashed(texts: Iterable[str], salt: str) -> Iterator[str]:
    from hashlib import blake2b

    key = salt.encode()
    return (blake2b(comparable(t).encode(), digest_size=8, key=key).hexdigest() for t in texts)
