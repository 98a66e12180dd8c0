"""Step 4, score: how likely a candidate is to make sense, and to be specific to this prompt.

Each chance is a logistic regression on the features. `benchmarks/sense/fit.py` fits the weights
to model-labelled replies, and writes them to `weights.tsv`.
"""

from functools import cache
from pathlib import Path

import numpy as np

from tui_markov.answering.features import FeatureTable
from tui_markov.index.arrays import Floats

WEIGHTS = Path(__file__).with_name("weights.tsv")
BASE = "base"
"""The row of `weights.tsv` that every candidate gets."""

_SPECIFIC_WORTH = 0.7  # of a perfect score; the rest is for being sensible at all


@cache
def weights() -> dict[str, tuple[float, float]]:
    """By feature: its weight for being sensible, and for being specific if it is sensible."""
    rows = (line.split("\t") for line in WEIGHTS.read_text(encoding="utf-8").splitlines()[1:])
    return {name: (float(sensible), float(specific)) for name, sensible, specific in rows}


def scores(table: FeatureTable) -> Floats:
    """By candidate, from 0 to 1."""
    return _score(weights()[BASE] + np.einsum("fc,fw->cw", *_arrays(table)))


def reasons(table: FeatureTable, number: int) -> list[str]:
    """The features that add to one candidate's score, the greatest gain first."""
    values, by_feature = _arrays({name: column[[number]] for name, column in table.items()})
    points = values * by_feature
    total = weights()[BASE] + points.sum(axis=0)
    gains = dict(zip(table, (_score(total[None]) - _score(total - points)).tolist(), strict=True))
    return sorted((name for name in gains if gains[name] > 0), key=lambda name: -gains[name])


def _arrays(table: FeatureTable) -> tuple[Floats, Floats]:
    """The values and the weights, each by feature. A pairing with no labels has no weight."""
    by_feature = [weights().get(name, (0, 0)) for name in table]
    return np.array(list(table.values()), np.float64), np.array(by_feature, np.float64)


def _score(points: Floats) -> Floats:
    sensible, specific = 1 / (1 + np.exp(-np.clip(points, -30, 30).T))
    score: Floats = sensible * (1 - _SPECIFIC_WORTH + _SPECIFIC_WORTH * specific)
    return score
