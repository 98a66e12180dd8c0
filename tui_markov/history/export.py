"""Write a chat as Markdown."""

import os
import re
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path

from tui_markov.errors import MarkovError
from tui_markov.history.records import Exchange, messages
from tui_markov.library.names import slug

_INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>&#~|$]")
_BLOCK_MARKUP = re.compile(r"\A(?:\s|[-+=]|\d+[.)])|\s\Z|\n|\t|  ")


def export(title: str, exchanges: Sequence[Exchange], typed: str) -> Path:
    if not exchanges:
        raise MarkovError("There is nothing to export yet. Say something first.")
    return write_new(typed, title, ".md", markdown(title, exchanges).encode())


def write_new(typed: str, title: str, suffix: str, data: bytes) -> Path:
    """Write a new file: the path that was typed, or in a folder, one named after the title."""
    path = Path(os.path.expanduser(typed))  # noqa: PTH111 - Path's raises for ~nobody
    try:
        if path.is_dir():
            stem = slug(title) or "chat"
            names = (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix for n in count(1))
            path = next(path / name for name in names if not os.path.lexists(path / name))
        _create(path, data)
    except OSError as error:
        raise MarkovError(f"Cannot write {path}: {error.strerror}. Give another path.") from error
    return path.absolute()


def markdown(title: str, exchanges: Iterable[Exchange]) -> str:
    """The chat as Markdown. A text that Markdown would alter goes in a fence, as it is."""
    blocks = [f"# {_escaped(title)}"]
    for message in messages(exchanges):
        blocks += [f"## {_escaped(message.speaker)}", _verbatim(message.text)]
    return "\n\n".join(blocks) + "\n"


def _escaped(name: str) -> str:
    return _INLINE_MARKUP.sub(r"\\\g<0>", name)


def _verbatim(text: str) -> str:
    if not (_INLINE_MARKUP.search(text) or _BLOCK_MARKUP.search(text)):
        return text
    fence = "`" * max([2, *map(len, re.findall("`+", text))]) + "`"
    return f"{fence}text\n{text}\n{fence}"


def _create(path: Path, data: bytes) -> None:
    """Create a private file, or leave none."""
    path.touch(mode=0o600, exist_ok=False)
    try:
        path.write_bytes(data)
    except BaseException:
        path.unlink()
        raise
