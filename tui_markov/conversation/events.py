"""What a session gives out: news of its state, requests of the screen, and questions."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from tui_markov import library
from tui_markov.errors import MarkovError
from tui_markov.history import Blend, ChatInfo, Exchange, Message
from tui_markov.kinds import Traits
from tui_markov.settings import Settings

if TYPE_CHECKING:
    from tui_markov import Reply, Token

Answer = TypeVar("Answer")
ProgressReport = tuple[str, float | None]
"""What a `Progress` was last told: a stage, and the share done."""


class ModelFacts(NamedTuple):
    """The model that is ready to speak."""

    blend: Blend
    resolved: Settings
    title: str
    words: int
    voices: Sequence[str]
    prompts: Sequence[str]
    traits: Traits = Traits()


class ChoicesChanged(NamedTuple):
    """What is chosen now. While there is `progress`, `model` is that of an earlier choice."""

    blend: Blend = ()
    settings: Settings = Settings()
    resolved: Settings = Settings()
    """The same, with the corpus's own tokens and order filled in."""
    model: ModelFacts | None = None
    progress: ProgressReport | None = None
    learning: bool = False


class LookChanged(NamedTuple):
    """The theme, and what the tokens are coloured by."""

    theme: str
    colouring: str | None = None


class CorporaListed(NamedTuple):
    """The library, and the files that were opened by path."""

    corpora: Sequence[library.Entry]


class ChatsListed(NamedTuple):
    """The saved chats that match the search."""

    chats: Sequence[ChatInfo]


class ChatOpened(NamedTuple):
    """These messages take the place of all that are shown."""

    messages: Sequence[Message]


class ChatChanged(NamedTuple):
    """How the open chat stands."""

    id: int | None = None
    title: str = ""
    saved: bool = True


class ExchangeShown(NamedTuple):
    """An exchange is new, or has other messages now. `reply` is that of the last message."""

    messages: Sequence[Message]
    exchange: Exchange
    reply: Reply | None = None
    streaming_from: int | None = None
    """If the reply is still being written, the number of its tokens that the message has."""


class ExchangesRemoved(NamedTuple):
    """Another app has deleted these."""

    exchanges: set[Exchange]


class TokensSaid(NamedTuple):
    """The next tokens of the reply that is being written."""

    tokens: Sequence[Token]
    reply: Reply


class ReplyRestored(NamedTuple):
    """The outcome of `Turns.restore`: None if only the message's text is left."""

    message: Message
    reply: Reply | None


class TurnChanged(NamedTuple):
    """Whether a turn is running, and the progress of any model that only it needs."""

    busy: bool = False
    progress: ProgressReport | None = None


class Notice(NamedTuple):
    """News fades and an error stays. A hint is shown only if neither is. No text clears."""

    text: str = ""
    kind: Literal["news", "error", "hint"] = "news"


class Request(NamedTuple):
    """Something that only the screen can do."""

    action: Literal[
        "help",
        "inspect",
        "toggle panels",
        "follow",
        "stop editing",
        "go to prompt",
        "go to panel",
        "search",
        "copy",
        "take draft",
        "offer draft",
        "start editing",
    ]
    text: str = ""


class Ended(NamedTuple):
    """The app should exit, with this error if there is one."""

    error: MarkovError | None = None


@dataclass(eq=False)
class Question(Generic[Answer]):
    """It is given out again whenever it changes, as with a `problem`, and last of all `closed`."""

    title: str
    problem: str = field(default="", init=False)
    closed: bool = field(default=False, init=False)
    pending: asyncio.Future[Answer | None] | None = field(default=None, init=False)

    def answer(self, value: Answer | None) -> None:
        """None cancels. Any other answer is ignored while the last is being dealt with."""
        self.closed |= value is None
        if self.pending and not self.pending.done():
            self.pending.set_result(value)


@dataclass(eq=False)
class YesOrNo(Question[bool]):
    """Asks for agreement to do `verb`."""

    text: str
    verb: str
    risky: bool = False


@dataclass(eq=False)
class TextWanted(Question[str]):
    """Asks for a line of text, starting from `value`."""

    value: str
    help: str = ""


@dataclass(eq=False)
class OneOf(Question[int]):
    """Asks for the number of one of the options."""

    options: Sequence[str]
    start: int = 0
    help: str = ""


@dataclass(eq=False)
class Working(Question[None]):
    """Slow work is going on. The only answer is to cancel it."""

    progress: ProgressReport = ("Starting", None)


Event = (
    ChoicesChanged
    | LookChanged
    | CorporaListed
    | ChatsListed
    | ChatOpened
    | ChatChanged
    | ExchangeShown
    | ExchangesRemoved
    | TokensSaid
    | ReplyRestored
    | TurnChanged
    | Notice
    | Request
    | Ended
    | Question[Any]
)
Listener = Callable[[Event], None]
