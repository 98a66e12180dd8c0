"""What a page of the lesson shows, as plain data, and what the student can do to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tui_markov.replies.reply import StandIn
from tui_markov.replies.token import Candidate, Rung

END = "\n"
"""The token between two passages: the end of one and the start of the next."""


class Action(NamedTuple):
    """`turn` and `adjust` go by `number`, `open` goes to that page, and `edit` gives `text`."""

    kind: Literal["turn", "open", "try", "adjust", "undo", "edit"]
    number: int = 0
    text: str = ""


class Odds(NamedTuple):
    """The tokens that can be drawn after a context."""

    context: Rung
    likeliest: Sequence[Candidate]
    choices: int
    """How many there are in all."""


class Marked(NamedTuple):
    """A token, with the space that goes before it. Each figure says what a mark means."""

    text: str
    marked: bool = False


@dataclass(frozen=True)
class Graph:
    """How often each word follows each other word."""

    counts: Mapping[str, Mapping[str, float]]
    chosen: str


@dataclass(frozen=True)
class Roll:
    """One draw. Until it is made, `odds` are those of the next token, and `drawn` is None."""

    said: Sequence[Marked]
    """The text before the draw. Its context is marked."""
    odds: Odds
    drawn: Candidate | None = None
    number: float = 0
    """What was rolled, from 0 to 1."""
    coming: Odds | None = None


@dataclass(frozen=True)
class HeatMap:
    """The chance of each character after each other."""

    chances: Mapping[str, Mapping[str, float]]
    chosen: str
    odds: Odds
    babble: str


@dataclass(frozen=True)
class Orders:
    """A text for each order. A token is marked where no other could have come."""

    lead: str
    texts: Mapping[int, Sequence[Marked]]
    forced: Mapping[int, float]
    """The share of each text that is marked."""
    chosen: int


@dataclass(frozen=True)
class Ladder:
    """The contexts that backoff tries, and what follows the one that it uses."""

    rungs: Sequence[Rung]
    odds: Odds
    unit: str


@dataclass(frozen=True)
class Temperatures:
    """One context's odds at the chosen temperature, and some draws from them."""

    temperatures: Sequence[float]
    chosen: float
    odds: Odds
    draws: Sequence[str]


@dataclass(frozen=True)
class AnswerSteps:
    """The steps by which a reply was chosen."""

    stand_ins: Sequence[StandIn]
    candidates: int
    reasons: Sequence[str]
    pieces: Sequence[tuple[str, str]]
    """Each run of the reply that has one source, and the name of that source."""


@dataclass(frozen=True)
class Comparison:
    """Texts whose context is marked, with their odds, and a table of differences from an LLM."""

    texts: Sequence[tuple[Sequence[Marked], Odds]]
    verdict: str
    differences: Sequence[tuple[str, str, str]]


Figure = Graph | Roll | HeatMap | Orders | Ladder | Temperatures | AnswerSteps | Comparison


class View(NamedTuple):
    """One page as it now stands."""

    facts: str = ""
    """The text and the settings that the figure comes from."""
    idea: str = ""
    task: str = ""
    """Something to try."""
    figure: Figure | None = None
    caption: str = ""
    text: str = ""
    """What the student may edit."""


class Controls(NamedTuple):
    """A label for each thing that can be done on a page. It is empty if that cannot be done."""

    attempt: str = ""
    adjust: str = ""
    edit: str = ""
    undo: str = ""
    text_name: str = ""
    has_lines: bool = False
    """The text to edit has several lines."""
