"""What a model is made of: one corpus, or the several of a blend with their weights."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_markov.kinds import TRAITS, Kind

MOST_PARTS = 16


class PartInfo(NamedTuple):
    """One corpus of a model."""

    title: str
    weight: float
    kind: Kind
    format: str
    tokens: str
    """Its default tokenizer."""
    name: str = ""
    """What opened it: a name in the library, or a path."""
    keeps_secrets: bool = False


class Parts(NamedTuple):
    """The corpora of a model, and which of them each passage belongs to."""

    each: Sequence[PartInfo]
    runs: Sequence[tuple[int, int]] = ()
    """In the order of the text: a part's number, and how many passages in a row are its own."""

    @property
    def is_blend(self) -> bool:
        return len(self.each) > 1

    @property
    def chief(self) -> PartInfo:
        """The heaviest part sets the defaults. Among equals, one that answers prompts does."""
        return max(self.each, key=lambda part: (part.weight, TRAITS[part.kind].answers_prompts))

    def changed(self, **fields: Any) -> "Parts":
        """With these values in every part."""
        return Parts([part._replace(**fields) for part in self.each], self.runs)

    def by_passage(self, count: int) -> NDArray[np.uint8]:
        """The part of each of so many passages. Those after the runs are the chief's."""
        rest = self.each.index(self.chief), count - sum(size for _, size in self.runs)
        numbers, sizes = zip(*self.runs, rest, strict=True)
        return np.repeat(np.array(numbers, np.uint8), sizes)


def runs_of(by_passage: NDArray[np.uint8]) -> list[tuple[int, int]]:
    """The inverse of `Parts.by_passage`.

    >>> runs_of(np.array([0, 0, 1, 0], np.uint8))
    [(0, 2), (1, 1), (0, 1)]
    """
    starts = np.flatnonzero(np.diff(by_passage, prepend=-1))
    sizes = np.diff(starts, append=len(by_passage))
    return list(zip(by_passage[starts].tolist(), sizes.tolist(), strict=True))
