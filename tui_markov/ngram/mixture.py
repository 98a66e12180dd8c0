"""Weigh the parts of a corpus: the texts of a blend, or one speaker against the rest.

Among the parts that hold a context, each gets a share of the probability by its weight, however
often it holds it. So probabilities are mixed, not counts, and a small text is not drowned.
"""

from dataclasses import dataclass

import numpy as np

from tui_markov.index.arrays import Bytes, Floats, Ints

LAST_RESORT = 1e-9
"""The weight of a part that is heard only where no other holds the context."""


@dataclass(frozen=True, eq=False)
class Mixture:
    """The part that each position is in, and each part's weight."""

    parts: Bytes
    """By position: the part that the token is in."""
    weights: Floats
    """By part. They sum to 1."""
    is_voice: bool = False
    """A voice should be heard alone if it can. The parts of a blend should all be heard."""

    @property
    def is_alone(self) -> bool:
        """Whether it is a voice that the others help out only where it has nothing to say."""
        return self.is_voice and self.weights[1] <= LAST_RESORT

    def probabilities(self, positions: Ints, groups: Ints) -> Floats:
        """The chance of each position within its group. Groups are numbered from 0."""
        parts = self.parts[positions]
        cells = groups * len(self.weights) + parts
        weights = self.weights[parts] / np.bincount(cells)[cells]
        chances: Floats = weights / np.bincount(groups, weights)[groups]
        return chances
