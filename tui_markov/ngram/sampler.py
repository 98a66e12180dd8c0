"""Temperature, top-k and top-p, applied in that order to one distribution or to many at once."""

from typing import NamedTuple, Self

import numpy as np

from tui_markov.index.arrays import Floats, Ints
from tui_markov.settings import Settings


class Distribution(NamedTuple):
    """A next-token distribution, likeliest first."""

    ids: Ints
    counts: Ints
    before: Floats
    """The probabilities before the sampler."""
    after: Floats
    """The probabilities after it."""

    def allows(self, token: int) -> bool:
        return bool(self.after[self.ids == token].any())


class Sampler(NamedTuple):
    """The settings that reshape a distribution before a token is drawn."""

    temperature: float = 1
    top_k: int = 0
    top_p: float = 1

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(settings.temperature, settings.top_k, settings.top_p)

    @property
    def is_neutral(self) -> bool:
        return self == Sampler()

    @property
    def is_greedy(self) -> bool:
        return not self.temperature or not self.top_p or self.top_k == 1

    @property
    def cuts(self) -> bool:
        """Whether it rules any token out."""
        return not self.temperature or bool(self.top_k) or self.top_p < 1

    def distribution(self, ids: Ints, counts: Ints, probabilities: Floats) -> Distribution:
        """Sort and reshape one distribution. Equally likely tokens keep their order."""
        order = np.argsort(-probabilities, kind="stable")
        before = probabilities[order]
        return Distribution(ids[order], counts[order], before, self.reshape(before, np.array([0])))

    def reshape(self, probabilities: Floats, starts: Ints) -> Floats:
        """Reshape distributions that lie end to end from `starts`, each likeliest first.

        >>> Sampler(top_k=2).reshape(np.array([0.6, 0.2, 0.2, 1.0]), np.array([0, 3])).round(2)
        array([0.75, 0.25, 0.  , 1.  ])
        """
        if self.is_neutral:
            return probabilities
        sizes = np.diff(starts, append=len(probabilities))

        def spread(values: Floats) -> Floats:
            """One value for each distribution, as one for each of its tokens."""
            return np.repeat(values, sizes) if len(starts) > 1 else values

        def normalised(weights: Floats) -> Floats:
            return weights / spread(np.add.reduceat(weights, starts))

        weights = probabilities / spread(probabilities[starts])
        if self.temperature:
            weights **= 1 / self.temperature
        if kept := self.top_k if self.temperature else 1:
            weights[np.arange(len(weights)) >= spread(starts.astype(np.float64) + kept)] = 0
        weights = normalised(weights)
        if self.top_p < 1:
            likelier = np.cumsum(weights) - weights
            past_p = likelier - spread(likelier[starts]) >= self.top_p - 1e-9
            past_p[starts] = False
            weights = normalised(np.where(past_p, 0, weights))
        return weights

    def reshape_groups(self, probabilities: Floats, sizes: Ints) -> tuple[Floats, Ints]:
        """Fast path: `reshape` for one distribution in which `sizes` tokens have each probability.

        For each group it gives the new probability, and how many of its first tokens have that.

        >>> Sampler(top_k=3).reshape_groups(np.array([0.25, 0.125]), np.array([1, 6]))
        (array([0.5 , 0.25]), array([1, 2]))
        """
        if self.is_neutral:
            return probabilities, sizes
        weights, kept = (probabilities / probabilities[0]) ** (1 / (self.temperature or 1)), sizes
        if most := self.top_k if self.temperature else 1:
            kept = np.clip(most - (np.cumsum(sizes) - sizes), 0, sizes)
        if self.top_p < 1:
            running = np.cumsum(weights * kept)
            wanted = max(self.top_p - 1e-9, 0) * running[-1]
            last = np.searchsorted(running, wanted)
            spare = min(int((running[last] - wanted) / weights[last]), kept[last] - 1)
            kept = np.concatenate([kept[:last], [kept[last] - spare], 0 * kept[last + 1 :]])
        return weights / (weights * kept).sum(), kept
