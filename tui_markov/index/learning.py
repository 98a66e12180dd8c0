"""The text of a model as it grows: its corpus, the messages that it learns, and their indexes."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Self

import numpy as np

from tui_markov.corpus import Corpus
from tui_markov.index.loading import ExtendedIndexes, Indexes
from tui_markov.messages import LearnedMessage
from tui_markov.parts import PartInfo, Parts, runs_of
from tui_markov.reading.document import check_size

if TYPE_CHECKING:
    from tui_markov.redaction.screen import Screen


class GrowingText:
    """Threads may share it. Each value of `indexes` stays as it is, whatever is learned later."""

    def __init__(self, original: Indexes, parts: Parts, start: Corpus | None = None) -> None:
        """`start` is the original's corpus with what it has learned elsewhere."""
        self.parts = parts
        self._start = start or original.corpus
        self._indexes = ExtendedIndexes(original, self._start)
        self._screen: Screen | None = None
        self._learned: list[LearnedMessage] = []
        self._indexed = 0  # how many of those `_indexes` has
        self._size = self._start.text_bytes
        self._lock = threading.Lock()

    @classmethod
    def blend(cls, weighted: Sequence[tuple["GrowingText", float]], title: str) -> Self:
        """The texts as they are now. What they have learned comes after all of their originals.

        So the originals share one sorted index, whatever any of them has learned.
        """
        now = [text.indexes for text, _ in weighted]
        each: list[PartInfo] = []
        early, late = [], []
        for (text, weight), indexes in zip(weighted, now, strict=True):
            owners = text.parts.by_passage(len(indexes.corpus)) + len(each)
            early.append(owners[: len(indexes.original.corpus)])
            late.append(owners[len(indexes.original.corpus) :])
            total = sum(part.weight for part in text.parts.each)
            each += [part._replace(weight=weight * part.weight / total) for part in text.parts.each]
        parts = Parts(each, runs_of(np.concatenate([*early, *late])))
        original = Indexes.join([indexes.original for indexes in now], title)
        start = original.corpus.followed_by(*(i.corpus.after(i.original.corpus) for i in now))
        chief = parts.chief
        return cls(original, parts, replace(start, kind=chief.kind, format=chief.format))

    @property
    def learned(self) -> list[LearnedMessage]:
        """What is left of each message. Its text is empty if it was left out."""
        with self._lock:
            return self._learned.copy()

    @property
    def indexes(self) -> ExtendedIndexes:
        """Those of the text as it is now. Messages that came in a row are added together."""
        with self._lock:
            if self._indexed < len(self._learned):
                corpus = self._indexes.corpus.with_learned(self._learned[self._indexed :])
                self._indexes, self._indexed = self._indexes.extended(corpus), len(self._learned)
            return self._indexes

    def learn(self, messages: Sequence[LearnedMessage]) -> bool:
        """Return whether any text is left of the last one."""
        with self._lock:
            size = self._size + sum(len(message.text.encode()) for message in messages)
            check_size(size, f"With this text, {self._start.title}")
            self._size = size
            if self.parts.chief.keeps_secrets:
                self._learned += messages
            else:
                from tui_markov.redaction.screen import Screen

                self._screen = self._screen or Screen(self._start)
                if self._screen.add(messages):  # An earlier message has turned out to be a secret.
                    self._indexes = ExtendedIndexes(self._indexes.original, self._start)
                    self._indexed = 0
                self._learned = self._screen.left
            return bool(self._learned[-1].text)
