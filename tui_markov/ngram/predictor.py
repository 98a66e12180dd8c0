"""The interface that backoff and Kneser-Ney share: an index with one combination of settings."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from tui_markov.index.arrays import Ints
from tui_markov.index.index import Index
from tui_markov.ngram.sampler import Distribution, Sampler
from tui_markov.ngram.weighting import Weighting

Random = Callable[[], float]
"""Gives a uniform number in [0, 1)."""

Drawn = tuple[list[int], int]
"""The corpus positions of the tokens drawn, and the length of context that drew them."""

Room = Callable[[list[int]], int]
"""Takes the positions drawn so far in a run. Gives how many more tokens are sure to be allowed."""


class Wanted(NamedTuple):
    """The part of a distribution that is needed. The rest may be left out, to save time."""

    likeliest: int
    """So many of the likeliest tokens."""
    token: int
    """And this one."""


class Predictor(Protocol):
    """In each method, `recent` is the ids of the text so far, or of enough of its end."""

    index: Index
    order: int
    sampler: Sampler
    weighting: Weighting | None

    def first_context(self, prompt: Sequence[int]) -> list[int]:
        """The context from which to draw the first token after this prompt."""

    def distribution(
        self, recent: Sequence[int], used: int | None = None, wanted: Wanted | None = None
    ) -> Distribution:
        """The next token's distribution. `used` is the context length of a past draw."""

    def draw(
        self, recent: Sequence[int], most: int, random: Random, room: Room | None = None
    ) -> Drawn:
        """Draw at least one token and at most `most`, and no more than there is `room` for."""

    def draw_except(self, recent: Sequence[int], banned: Ints, least: int, random: Random) -> Drawn:
        """Draw one token that is not banned, from `least` tokens of context or more, if any."""
