"""What a corpus may be called, and the file name that stands for a name on every system."""

import os
import re
from shlex import quote
from unicodedata import category, normalize
from urllib.parse import unquote

from tui_markov.errors import CorpusError
from tui_markov.library.catalogue import catalogue
from tui_markov.text import one_line

_RESERVED = ("say", "add", "list", "remove", "cat", "next", "table", "score", "history", "help")
COMMANDS = (*_RESERVED, "forget")
"""`forget` came after corpora could have that name, so they still may."""
MAX_LENGTH = 60
"""At four bytes a character, this fits the 255 bytes of a file name."""

SUFFIX = ".corpus"
_PREFIX = "_"  # Windows keeps names such as CON for its devices, whatever follows the dot.


def folded(name: str) -> str:
    """Names that differ only in case or Unicode form are the same name."""
    return normalize("NFKC", one_line(name)).casefold()


def checked(name: str) -> str:
    """Return a new corpus's name in its usual form, or say why it will not do."""
    name = normalize("NFC", name.strip())
    if problem := _problem(name):
        raise CorpusError(
            f"{name[: MAX_LENGTH + 1]!r} cannot name a corpus: {problem}. Choose another name."
        )
    return folded(name) if folded(name) in catalogue() else name


def is_reserved(name: str) -> bool:
    listing = catalogue().get(folded(name))
    return folded(name) in _RESERVED or bool(listing and listing.built_in)


def slug(title: str) -> str:
    """A name that needs no quotes in a shell.

    >>> slug("Alice's Adventures in Wonderland")
    'alices-adventures-in-wonderland'
    """
    plain = re.sub("['’]", "", normalize("NFC", title).lower())
    words = "".join(c if category(c)[0] in "LMN" or c == "_" else " " for c in plain).split()
    return "-".join(words)[:MAX_LENGTH].strip("-_")


def as_typed(name: str) -> str:
    """Quoted for a shell. Windows' command prompt knows no single quotes, so those come last."""
    if re.fullmatch(r"[\w./-]+", name):
        return name
    return quote(name) if re.search(r'["$`!\\]', name) else f'"{name}"'


def to_file_name(name: str) -> str:
    """Escape what some file system forbids. The name is stored as UTF-8 in any locale.

    >>> to_file_name("Why?")
    '_Why%3F.corpus'
    """
    escaped = re.sub(r'[%/\\:*?"<>|]', lambda match: f"%{ord(match[0]):02X}", name)
    return os.fsdecode(f"{_PREFIX}{escaped}{SUFFIX}".encode())


def from_file_name(file_name: str) -> str:
    escaped = file_name.removeprefix(_PREFIX).removesuffix(SUFFIX)
    return normalize("NFC", one_line(unquote(os.fsencode(escaped))))


def _problem(name: str) -> str:
    if not name:
        return "it is empty"
    if len(name) > MAX_LENGTH:
        return f"it is longer than {MAX_LENGTH} characters"
    if name != one_line(name):
        return "it holds a control character or unusual white space"
    if name.startswith("-"):
        return "it looks like an option"
    if re.search(r"^[./\\~]|[\w.:][/\\]", name):
        return "it looks like a path"
    if is_reserved(name):
        return "it is a command" if folded(name) in _RESERVED else "it is a built-in corpus"
    return ""
