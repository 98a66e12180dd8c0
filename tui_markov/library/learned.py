"""The messages that a corpus has been taught, in a file of their own. The corpus is not changed.

`teaching.py` changes them. The file holds each message whole, with any secret in it.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tui_markov.library import names, storage
from tui_markov.messages import LearnedMessage

if TYPE_CHECKING:
    from tui_markov.corpus import Corpus

FORMAT_VERSION = 1
_SUFFIX = ".learned"


class Taught(NamedTuple):
    """A message as it is kept."""

    text: str
    speaker: str | None
    chat: str | None
    """The one chat of an export that was open, if any."""

    def is_for(self, chat: str | None) -> bool:
        """A whole export has the messages of all its chats."""
        return chat in (None, self.chat)


class Learned(NamedTuple):
    """The file of one corpus's messages, which may not exist."""

    name: str
    """The name of the corpus's `Origin`."""

    @property
    def path(self) -> Path:
        from hashlib import blake2b

        digest = blake2b(self.name.encode(errors="surrogatepass"), digest_size=12).hexdigest()
        return storage.folder() / f"{digest}{_SUFFIX}"

    def exists(self) -> bool:
        return any(_files()) and self.path.exists()  # `path` costs the import of hashlib

    def revision(self) -> str:
        """Changes with every save. It is empty if there are no messages."""
        return str(self._facts().get("revision", ""))

    def read(self) -> list[Taught]:
        return [Taught(*each) for each in self._facts().get("messages", ())]

    def messages(self, chat: str | None = None) -> list[LearnedMessage]:
        return [
            LearnedMessage(each.text, each.speaker) for each in self.read() if each.is_for(chat)
        ]

    def write(self, messages: Sequence[Taught]) -> None:
        """Call this within `storage.changing`. With no messages, the file is deleted."""
        from tui_markov import arrayfile

        if messages:
            facts = {"version": FORMAT_VERSION, "name": self.name, "revision": os.urandom(8).hex()}
            arrayfile.save(self.path, facts | {"messages": messages}, {}, durable=True)
        elif self.exists():
            self.path.unlink()

    def _facts(self) -> dict[str, Any]:
        if not self.exists():
            return {}
        from tui_markov import arrayfile

        with self._explained():
            facts = arrayfile.load(self.path)[0]
            storage.refuse_newer(facts, FORMAT_VERSION, f"What '{self.name}' has learned")
            return facts

    def _explained(self) -> AbstractContextManager[None]:
        remedy = f"delete it with `tui-markov remove --learned {names.as_typed(self.name)}`"
        return storage.explained(self.path, f"What '{self.name}' has learned", remedy)


def everything() -> list[Learned]:
    """Every corpus that has learned anything, less those whose file is too damaged to tell."""
    found = []
    for file in _files():
        from tui_markov import arrayfile

        try:
            if (learned := Learned(arrayfile.read_facts(file)["name"])).path == file:
                found.append(learned)
        except (OSError, arrayfile.DamagedFileError, KeyError, AttributeError):
            continue
    return sorted(found)


def left_of(
    messages: Sequence[LearnedMessage], corpus: "Corpus", keep_secrets: bool
) -> list[LearnedMessage]:
    """What a model of a redacted corpus learns of each message. Its text may be empty."""
    if keep_secrets or not messages:
        return list(messages)
    from tui_markov.redaction.screen import Screen

    (screen := Screen(corpus)).add(messages)
    return screen.left


def _files() -> Iterator[Path]:
    return storage.folder().glob(f"*{_SUFFIX}")
