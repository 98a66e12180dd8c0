"""One corpus with its indexes, one for each tokenizer, each loaded or built when first needed."""

import threading
from collections.abc import Callable

from tui_markov.corpus import Corpus
from tui_markov.index import cache
from tui_markov.index.index import Index
from tui_markov.library.indexes import sweep
from tui_markov.progress import Progress


class IndexedText:
    """A corpus and its indexes. `name` and `fingerprint` are those of its `Origin`."""

    def __init__(
        self,
        name: str,
        fingerprint: str | None,
        read: Callable[[Progress], Corpus],
        tokens: str | None,
        progress: Progress,
    ) -> None:
        """With a fingerprint, the indexes are kept on disk, and `read` may never be called."""
        self._name, self._fingerprint = name, fingerprint
        self._indexes: dict[str, Index] = {}
        self._locks = {kind: threading.Lock() for kind in ("word", "symbol", "char")}
        for kind in [tokens] if tokens else self._locks:
            if stored := self._load(kind):
                self.corpus = stored.corpus
                break
        else:
            if fingerprint:
                sweep()  # A source that has changed has old indexes, even if it fails to read.
            self.corpus = read(progress)
        self.tokens = tokens or default_tokens(self.corpus)
        self.index(self.tokens, progress)

    def index(self, tokens: str, progress: Progress) -> Index:
        with self._locks[tokens]:
            if tokens not in self._indexes and not self._load(tokens):
                index = Index.build(self.corpus, tokens, progress)
                if self._fingerprint:
                    progress("Saving the index", None)
                    cache.save(self._name, self._fingerprint, index)
                self._indexes[tokens] = index
            return self._indexes[tokens]

    def _load(self, tokens: str) -> Index | None:
        if self._fingerprint and (index := cache.load(self._name, self._fingerprint, tokens)):
            self._indexes[tokens] = index
        return self._indexes.get(tokens)


def is_indexed(name: str, fingerprint: str, tokens: str | None) -> bool:
    """Whether the cache has this corpus's default index, and the one for these tokens too."""
    found = (cache.load(name, fingerprint, kind) for kind in ("word", "symbol", "char"))
    if (first := next(filter(None, found), None)) is None:
        return False
    others = {default_tokens(first.corpus), tokens} - {first.tokens}
    return all(cache.load(name, fingerprint, kind) for kind in others if kind)


def default_tokens(corpus: Corpus) -> str:
    tokens = corpus.traits.tokenizer
    return "char" if tokens == "word" and not corpus.spaced else tokens


def default_order(corpus: Corpus, tokens: str) -> int:
    if tokens == "char" and corpus.traits.char_order:
        return corpus.traits.char_order
    return {"word": 2, "symbol": 5, "char": 6}[tokens]
