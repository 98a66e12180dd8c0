"""One chat, saved as it happens."""

import os
from collections.abc import Callable
from itertools import count, takewhile
from pathlib import Path
from textwrap import shorten

from tui_markov.errors import MarkovError
from tui_markov.history import (
    ChatGoneError,
    Exchange,
    History,
    HistoryError,
    Recipe,
    Version,
    markdown,
    renamed,
)
from tui_markov.library.names import slug
from tui_markov.text import one_line

_TITLE_LENGTH = 60


class Conversation:
    """What fails to save is reported, stays in memory, and goes with the next save."""

    def __init__(
        self, history: History, report: Callable[[Exception], None], chat: int | None = None
    ) -> None:
        self.history = history
        self.id = chat
        self.title, self.exchanges = ("", []) if chat is None else history.load(chat)
        self.unsaved: dict[Exchange, None] = {}
        self.deleted: set[Exchange] = set()
        """The exchanges that another app has deleted. They are never saved again."""
        self._report = report

    def ask(self, prompt: str) -> Exchange:
        """Save a prompt that waits for its reply."""
        exchange = Exchange([Version(prompt)])
        self.add_version(exchange, exchange.version)
        return exchange

    def add_version(self, exchange: Exchange, version: Version) -> None:
        """Show a version, of a new exchange or an old one. The others stay, to step back to."""
        if exchange in self.deleted:
            return
        if exchange not in self.exchanges:
            self.exchanges.append(exchange)
        if version not in exchange.versions:
            exchange.versions.append(version)
        exchange.shown = exchange.versions.index(version)
        self.title = self.title or _title(version.prompt)
        self.save(exchange)

    def step(self, exchange: Exchange, by: int) -> None:
        exchange.shown = (exchange.shown + by) % len(exchange.versions)
        self.save(exchange)

    def before(self, exchange: Exchange) -> list[tuple[str, str]]:
        """The prompts and replies that lead up to an exchange."""
        earlier = (e.version for e in takewhile(lambda e: e is not exchange, self.exchanges))
        return [(version.prompt, version.answer.text) for version in earlier if version.answer]

    def recipe(self, version: Version) -> Recipe:
        if (recipe := self.history.recipe(version)) is None:
            raise HistoryError("This reply was deleted from the history, so only its text is left.")
        return recipe

    def last_recipe(self) -> Recipe | None:
        """How the last answer to the user was made."""
        answered = (e.version for e in reversed(self.exchanges) if e.typed and e.version.answer)
        return next(map(self.history.recipe, answered), None)

    def rename_corpus(self, name: str, new_name: str) -> None:
        """Keep this chat's replies, and every other's, inspectable."""
        for version in (version for exchange in self.exchanges for version in exchange.versions):
            if recipe := version.recipe:
                version.recipe = recipe._replace(mix=renamed(recipe.mix, name, new_name))
        self.history.rename_corpus(name, new_name)

    def export(self, typed: str = "") -> Path:
        """Write the chat as Markdown, to a new file: this path, or one named after the title."""
        if not self.exchanges:
            raise MarkovError("There is nothing to export yet. Say something first.")
        path = Path(os.path.expanduser(typed))  # noqa: PTH111 - Path's raises for ~nobody
        try:
            if path.is_dir():
                stem = slug(self.title) or "chat"
                names = (f"{stem}-{n}.md" if n > 1 else f"{stem}.md" for n in count(1))
                path = next(path / name for name in names if not os.path.lexists(path / name))
            _write_new(path, markdown(self.title, self.exchanges).encode())
        except OSError as error:
            raise MarkovError(
                f"Cannot write {path}: {error.strerror}. Give /export another path."
            ) from error
        return path.absolute()

    def save(self, *changed: Exchange) -> None:
        self.unsaved.update(dict.fromkeys(e for e in changed if e not in self.deleted))
        if not self.unsaved:
            return
        try:
            self.id = self.history.save(self.id, self.title, list(self.unsaved))
            self.unsaved.clear()
        except ChatGoneError:
            self._start_afresh()
        except HistoryError as error:
            self._report(HistoryError(f"This chat is not saved. {error}"))

    def _start_afresh(self) -> None:
        """Drop what another app has deleted. What was typed since then starts a new chat."""
        kept = [exchange for exchange in self.exchanges if exchange.id is None and exchange.typed]
        self.deleted |= set(self.exchanges) - set(kept)
        self.id, self.exchanges, self.unsaved = None, kept, {}
        self.title = _title(kept[0].version.prompt) if kept else ""
        self._report(ChatGoneError("Another tui-markov deleted that chat, so this is a new one."))
        self.save(*kept)


def _write_new(path: Path, data: bytes) -> None:
    """Create a private file, or leave none."""
    path.touch(mode=0o600, exist_ok=False)
    try:
        path.write_bytes(data)
    except BaseException:
        path.unlink()
        raise


def _title(prompt: str) -> str:
    line = one_line(prompt[: 10 * _TITLE_LENGTH])
    short = shorten(line, _TITLE_LENGTH, placeholder="…")
    return (line[:_TITLE_LENGTH] if short == "…" else short) or "Untitled"
