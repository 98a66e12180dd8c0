"""Weights for the parts of a corpus: the texts of a blend, or one speaker and all the others.

Each part that has a context gets a share of the probability by its weight, however often it has
that context. Mixing probabilities and not counts lets a small text weigh as much as a large one.
"""

from dataclasses import dataclass

import numpy as np

from tui_markov.index.arrays import Bytes, Floats, Ints

LAST_RESORT = 1e-9
"""The weight of a part that is used only where no other part has the context."""


@dataclass(frozen=True, eq=False)
class Weighting:
    """The part that each position is in, and each part's weight."""

    parts: Bytes
    """By position: the part that the token is in."""
    weights: Floats
    """By part. They sum to 1."""
    is_voice: bool = False
    """Part 0 is a voice, which is preferred to part 1. Otherwise the parts are a blend's texts."""

    @property
    def is_alone(self) -> bool:
        """Whether it is a voice that uses other speakers only where it lacks the context."""
        return self.is_voice and self.weights[1] <= LAST_RESORT

    def lacks_voice(self, positions: Ints) -> bool:
        """Whether none of these tokens is the voice's own."""
        return bool(self.parts[positions].all())

    def probabilities(self, positions: Ints, groups: Ints) -> Floats:
        """The chance of each position within its group. Groups are numbered from 0."""
        parts = self.parts[positions]
        cells = groups * len(self.weights) + parts
        weights = self.weights[parts] / np.bincount(cells)[cells]
        chances: Floats = weights / np.bincount(groups, weights)[groups]
        return chances
