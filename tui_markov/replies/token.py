"""One token of a reply, and why it was said. Each fact is worked out when it is first asked for."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from tui_markov.errors import SettingError
from tui_markov.ngram.predictor import Predictor, Wanted
from tui_markov.ngram.sampler import Distribution
from tui_markov.ngram.steps import BACKWARDS, CHOSEN, GUARDED
from tui_markov.replies.ban import Ban
from tui_markov.replies.generated import Generated
from tui_markov.replies.source import Source, source_of

_MARGIN = 100
_WIDE_MARGIN = 2000
_CANDIDATES_IN_FACTS = 5
_BAN_REACH = 100  # tokens in which a banned phrase may have begun


class Candidate(NamedTuple):
    """A token that could have come, with its probability before and after the sampler."""

    token: str
    count: int  # type: ignore[assignment]
    before: float
    after: float
    drawn: bool
    id: int


class Rung(NamedTuple):
    """One length of context, and how often the corpus has it."""

    order: int
    context: str
    count: int  # type: ignore[assignment]
    used: bool


def ladder_of(predictor: Predictor, recent: list[int], used: int) -> list[Rung]:
    index = predictor.index
    match = index.contexts.everything
    rungs = [Rung(0, "", match.size, used == 0)]
    for length in range(1, min(predictor.order, len(recent)) + 1):
        match = index.contexts.narrow(match, recent[-length])
        rungs.append(Rung(length, index.text_of(recent[-length:]), match.size, length == used))
    return rungs[::-1]


@dataclass(eq=False)
class Token:
    """A token of a reply, with its probability, its candidates and its source."""

    text: str
    """The token with the white space or speaker label that goes before it."""
    order: int
    """The length of the context that was used."""
    run: int = field(repr=False)
    """The number of its copied run. It goes up by one wherever the source jumps."""
    _position: int = field(repr=False)
    _flags: int = field(repr=False)
    _number: int = field(repr=False)
    _generated: Generated = field(repr=False)

    def __str__(self) -> str:
        return self.text

    @property
    def word(self) -> str:
        r"""The token alone. The end of a passage is `\n`."""
        return self._generated.index.vocabulary.tokens[self._id]

    @property
    def backwards(self) -> bool:
        return bool(self._flags & BACKWARDS)

    @property
    def chosen(self) -> bool:
        """Whether it was chosen to suit the prompt, and not drawn by the sampler."""
        return bool(self._flags & CHOSEN)

    @property
    def guarded(self) -> bool:
        return bool(self._flags & GUARDED)

    @property
    def context(self) -> str:
        index = self._generated.index
        return index.text_of(index.ids[self._position - self.order : self._position].tolist())

    @cached_property
    def probability(self) -> float:
        """After the sampler. It is before the sampler if the prompt or the guard overruled that."""
        distribution = self._distribution()
        return float(distribution.after[distribution.ids == self._id].sum())

    @property
    def surprise(self) -> float:
        """In bits. If the sampler rules the token out, it is from the probability before that."""
        if self.probability:
            return abs(math.log2(self.probability))
        distribution = self._distribution()
        return abs(math.log2(distribution.before[distribution.ids == self._id].sum()))

    @cached_property
    def source(self) -> Source:
        return source_of(self._generated.index, self._position, self.order, _MARGIN)

    def wider_source(self) -> Source:
        return source_of(self._generated.index, self._position, self.order, _WIDE_MARGIN)

    def passage(self) -> str:
        """The whole text of the passage that it came from."""
        index = self._generated.index
        number = int(index.passages(np.array([self._position]))[0])
        start, stop = index.byte_stops[index.boundaries[number : number + 2]].tolist()
        return index.corpus.text(start, stop - 1)

    def candidates(self, limit: int | None = None, ban: Sequence[str] = ()) -> list[Candidate]:
        """The likeliest tokens here, less any that `ban` forbids. The drawn one is always there."""
        if limit is not None and limit < 0:
            raise SettingError(f"The number of candidates must be 0 or more, not {limit!r}.")
        distribution = self._distribution(limit)
        shown = np.arange(len(distribution.ids))[:limit]
        if ban:
            allowed = islice(self._allowed(distribution, Ban(ban)), limit)
            shown = np.fromiter(allowed, np.intp)
        drawn = np.flatnonzero(distribution.ids == self._id)
        if len(shown) and drawn[0] > shown[-1]:
            shown[-1] = drawn[0]
        spelled = self._generated.index.vocabulary.tokens
        rows = zip(*(column[shown].tolist() for column in distribution), strict=True)
        return [
            Candidate(spelled[token], count, before, after, token == self._id, token)
            for token, count, before, after in rows
        ]

    def ladder(self) -> list[Rung]:
        """Each length of context up to the order, longest first, with its count."""
        return ladder_of(self._generated.predictor, self._recent(), self.order)

    def facts(self) -> dict[str, Any]:
        """What `say --json` prints for a token."""
        names = ("text", "word", "probability", "order", "context", "backwards", "guarded", "run")
        candidates = [candidate._asdict() for candidate in self.candidates(_CANDIDATES_IN_FACTS)]
        return {name: getattr(self, name) for name in names} | {
            "source": self.source._asdict(),
            "candidates": [{k: v for k, v in each.items() if k != "id"} for each in candidates],
            "ladder": [rung._asdict() for rung in self.ladder()],
        }

    @property
    def _id(self) -> int:
        return int(self._generated.index.ids[self._position])

    def _allowed(self, distribution: Distribution, ban: Ban) -> Iterator[int]:
        """The places in the distribution of the tokens that complete no banned word."""
        index = self._generated.index
        before = index.text_of(self._generated.ids_before(self._number, _BAN_REACH))
        before += index.tokenizer.gap
        for place, token in enumerate(distribution.ids.tolist()):
            if token == self._id or not ban.forbids(before, index.vocabulary.tokens[token]):
                yield place

    def _recent(self) -> list[int]:
        """The context that was used is read from the corpus: learning can respell a prompt."""
        generated, position = self._generated, self._position
        recent = generated.ids_before(self._number, generated.predictor.order)
        if self.order and not self.backwards:
            recent[-self.order :] = generated.index.ids[position - self.order : position].tolist()
        return recent

    def _distribution(self, likeliest: int | None = 0) -> Distribution:
        """It holds this token and at least so many of the likeliest, or with None every token."""
        wanted = None if likeliest is None else Wanted(likeliest, self._id)
        distribution = self._generated.predictor.distribution(self._recent(), self.order, wanted)
        overruled = self.chosen or (self.guarded and not distribution.allows(self._id))
        return distribution._replace(after=distribution.before) if overruled else distribution
