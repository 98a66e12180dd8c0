"""What a saved chat is made of.

A chat is a list of exchanges. An exchange has versions, because its reply can be regenerated and
its prompt edited, and one of them is shown. `messages` lays a chat out as it is read.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

RECORD_VERSION = 1
"""Raise this when `Reply.record` changes so that an older release would misread it."""


class Part(NamedTuple):
    """One corpus of a blend, with what it takes to open it again."""

    name: str
    weight: float = 1.0
    format: str | None = None
    column: str | None = None
    chat: str | None = None
    """The one chat to take from an export that holds several."""


Blend = tuple[Part, ...]
"""The corpora that speak: one part, or several when they are blended."""


def renamed(blend: Iterable[Part], name: str, new_name: str) -> Blend:
    return tuple(part._replace(name=new_name) if part.name == name else part for part in blend)


class ReplyRecord(NamedTuple):
    """How a reply was made: enough to restore it for the inspector."""

    blend: Blend
    settings: dict[str, Any]
    seed: int
    data: dict[str, Any]
    """From `Reply.record`."""
    version: int = RECORD_VERSION
    """That of the format of `data`. Release 0.1.0 wrote none, which reads as 0."""


class SavedReply(NamedTuple):
    """A reply's text and the facts for its label, which need no corpus to read."""

    text: str
    speaker: str
    mode: str
    token_count: int
    sources: int
    longest_copy: int
    quoted: bool = False
    stopped: bool = False


@dataclass(eq=False, slots=True)
class Version:
    """One try at an exchange: a prompt and its reply."""

    prompt: str
    reply: SavedReply | None = None
    record: ReplyRecord | None = None
    """Not loaded with the chat: `History.record` fetches it."""
    id: int | None = None


@dataclass(eq=False, slots=True)
class Exchange:
    """One turn of a chat, with all its versions."""

    versions: list[Version]
    typed: bool = True
    """False where the prompt is not shown: in a duet, it is the reply before."""
    note: str = ""
    """A heading and lines below it, shown first. Only the tour of release 0.1.0 wrote these."""
    shown: int = 0
    id: int | None = None

    @property
    def version(self) -> Version:
        return self.versions[self.shown]

    @property
    def label(self) -> str:
        """The facts that are shown beside the reply."""
        if (reply := self.version.reply) is None:
            return ""
        facts = ["quoted"] * reply.quoted + ["stopped"] * reply.stopped
        if len(self.versions) > 1:
            facts.append(f"version {self.shown + 1}/{len(self.versions)}")
        return " · ".join(facts)


class ChatInfo(NamedTuple):
    """A saved chat as the list of chats shows it."""

    id: int
    title: str
    updated: float
    """Seconds since the epoch."""


class Message(NamedTuple):
    """A prompt, a reply or a note, as it is shown and exported."""

    role: Literal["note", "user", "assistant"]
    speaker: str
    text: str
    exchange: Exchange
    label: str = ""


def messages(exchanges: Iterable[Exchange]) -> Iterator[Message]:
    """The chat as it reads on the screen."""
    for exchange in exchanges:
        if exchange.note:
            yield Message("note", *exchange.note.partition("\n")[::2], exchange)
        if exchange.typed:
            yield Message("user", "You", exchange.version.prompt, exchange)
        if reply := exchange.version.reply:
            yield Message("assistant", reply.speaker, reply.text, exchange, exchange.label)
