"""The indexes of one corpus, one for each tokenizer, each loaded or built when first needed."""

import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from weakref import WeakValueDictionary

from tui_markov.corpus import Corpus
from tui_markov.index import cache
from tui_markov.index.index import Index
from tui_markov.index.tokenizers import TOKENIZERS, Tokenizer, default_tokenizer
from tui_markov.kinds import Kind
from tui_markov.library.indexes import sweep
from tui_markov.library.origins import Origin
from tui_markov.progress import Progress

_joined: "WeakValueDictionary[Hashable, Indexes]" = WeakValueDictionary()
"""The indexes of the blends that are still in use, by the identities of their parts."""
_joined_lock = threading.Lock()


class Indexes:
    """A corpus and its indexes. They are saved to disk only if there is a `cache_key`."""

    def __init__(self, corpus: Corpus, cache_key: tuple[str, str] | None = None) -> None:
        self.corpus = corpus
        self._cache_key = cache_key  # the name and fingerprint of its `Origin`
        self._identity = cache_key or object()  # equal identities mean equal corpora
        self._by_tokenizer: dict[Tokenizer, dict[Kind, Index]] = {}
        self._locks = {tokenizer: threading.Lock() for tokenizer in TOKENIZERS.values()}

    @classmethod
    def open(
        cls,
        name: str,
        fingerprint: str | None,
        read: Callable[[], Corpus],
        tokenizer: Tokenizer | None,
    ) -> "Indexes":
        """Take the corpus from a cached index. Call `read` only if there is none."""
        if not fingerprint:
            return cls(read())
        for each in [tokenizer] if tokenizer else TOKENIZERS.values():
            if index := cache.load(name, fingerprint, each.name):
                indexes = cls(index.corpus, (name, fingerprint))
                indexes._by_tokenizer[each] = {index.corpus.kind: index}
                return indexes
        sweep()  # before reading, so that a changed source loses its old indexes even if that fails
        return cls(read(), (name, fingerprint))

    @classmethod
    def join(cls, parts: Sequence["Indexes"], title: str) -> "Indexes":
        """The parts as one corpus, for a blend. Its indexes are never saved.

        Weights play no part in an index, so all blends of the same parts share the result for as
        long as one of them is alive.
        """
        key = tuple(part._identity for part in parts)
        with _joined_lock:
            if (indexes := _joined.get(key)) is None:
                indexes = _joined[key] = cls(Corpus.join([part.corpus for part in parts], title))
            return indexes

    def get(self, tokenizer: Tokenizer, corpus: Corpus, progress: Progress) -> Index:
        """The index for a tokenizer. `corpus` is `self.corpus`, perhaps with another kind."""
        with self._locks[tokenizer]:
            by_kind = self._by_tokenizer.setdefault(tokenizer, {})
            if not by_kind:
                by_kind[corpus.kind] = self._load_or_build(tokenizer, corpus, progress)
            elif corpus.kind not in by_kind:
                by_kind[corpus.kind] = next(iter(by_kind.values())).with_corpus(corpus)
            return by_kind[corpus.kind]

    def _load_or_build(self, tokenizer: Tokenizer, corpus: Corpus, progress: Progress) -> Index:
        if self._cache_key and (index := cache.load(*self._cache_key, tokenizer.name)):
            return index
        index = Index.build(corpus, tokenizer, progress)
        if self._cache_key:
            progress("Saving the index", None)
            cache.save(*self._cache_key, index)
        return index


class ExtendedIndexes:
    """The indexes of a corpus with the messages that it has learned, which may be none.

    Each is made from the latest that there is for its tokenizer, and is never saved.
    """

    def __init__(self, original: Indexes, corpus: Corpus) -> None:
        self.original = original
        self.corpus = corpus
        """It starts with the original's passages, but may be of another kind."""
        self._latest: dict[Tokenizer, Index] = {}
        self._locks = {tokenizer: threading.Lock() for tokenizer in TOKENIZERS.values()}

    def extended(self, corpus: Corpus) -> "ExtendedIndexes":
        """Those of a corpus that starts with this one. Nothing is indexed until it is needed."""
        indexes = ExtendedIndexes(self.original, corpus)
        indexes._latest = self._latest.copy()
        return indexes

    def get(self, tokenizer: Tokenizer, progress: Progress) -> Index:
        with self._locks[tokenizer]:
            if not (index := self._latest.get(tokenizer)):
                start = self.original.corpus
                if start.kind != self.corpus.kind:
                    start = replace(start, kind=self.corpus.kind, format=self.corpus.format)
                index = self.original.get(tokenizer, start, progress)
            index = self._latest[tokenizer] = index.extended(self.corpus)
            return index


def is_indexed(origin: Origin, tokenizer_name: str | None) -> bool:
    """Whether the cache has this corpus's default index, and the one for this tokenizer too."""
    name, fingerprint = origin.name, origin.fingerprint or ""
    found = (cache.load(name, fingerprint, each) for each in TOKENIZERS)
    if (first := next(filter(None, found), None)) is None:
        return False
    default = origin.parts.chief.tokens if origin.parts else default_tokenizer(first.corpus).name
    others = {default, tokenizer_name} - {first.tokenizer.name}
    return all(cache.load(name, fingerprint, each) for each in others if each)
