"""Generated text as arrays: where in the corpus each token is from, and how it was drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from tui_markov.index.arrays import Bytes, Ints

GUARDED = 1
"""This token was drawn with others ruled out, by the copy guard, a ban or a tight limit."""
BACKWARDS = 2
"""This token was drawn from the tokens after it. Only replies that 0.1.0 saved have these."""
FRESH = 4
"""This token starts a sentence, and the text before it was not its context."""
CHOSEN = 8
"""This token was chosen to suit the prompt or to lead to a phrase, and not drawn by the sampler."""


@dataclass(frozen=True, eq=False)
class Steps:
    """A path through the corpus, with a position, an order and flags for each token."""

    positions: Ints
    """A place where the corpus has the token, after the context that was used."""
    orders: Bytes
    """The length of that context."""
    flags: Bytes

    @classmethod
    def of(cls, positions: Sequence[int], orders: Sequence[int], flags: Sequence[int]) -> Self:
        return cls(
            np.array(positions, np.int32), np.array(orders, np.uint8), np.array(flags, np.uint8)
        )

    @classmethod
    def join(cls, blocks: Sequence["Steps"]) -> Self:
        blocks = blocks or [cls.of([], [], [])]
        columns = zip(*((b.positions, b.orders, b.flags) for b in blocks), strict=True)
        return cls(*map(np.concatenate, columns))

    def context(self, ids: Ints, before: Sequence[int] = ()) -> list[int]:
        """The context after these steps: back to a `FRESH` one, or else with the ids `before`."""
        own: list[int] = ids[self.positions].tolist()
        fresh = np.flatnonzero(self.flags & FRESH)
        return own[fresh[-1] :] if len(fresh) else [*before, *own]

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, part: slice) -> "Steps":
        return Steps(self.positions[part], self.orders[part], self.flags[part])
