"""Choose which files of a folder or an archive to learn from."""

import posixpath
import re
from collections import defaultdict
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from tui_markov.errors import CorpusError
from tui_markov.reading.chats import exports
from tui_markov.reading.code import is_code
from tui_markov.reading.containers import binary
from tui_markov.reading.containers.credentials import has_credential_name, holds_credentials
from tui_markov.reading.containers.files import File
from tui_markov.reading.containers.folders import is_wanted
from tui_markov.reading.document import check_size
from tui_markov.text import printable

_DATA = re.compile(r".*\.(?:jsonl?|ndjson|[ct]sv|xml|ipynb|log|mbox|eml)", re.IGNORECASE)
_PAPERWORK = re.compile(r"readme|licen[cs]e|copying|change|contributing|notice", re.IGNORECASE)
_VIEWER = re.compile(r"(?:^|/)(?:assets|js|css)/")
"""Where an export keeps the code that shows it in a browser."""


class ChosenFiles(NamedTuple):
    """The files to read, in order, and what is known about them and the rest."""

    files: list[File]
    format: str | None
    is_export: bool
    left_out: dict[str, list[File]]
    """By the reason."""
    locked: list[OSError]


def select(files: list[File], format: str | None, name: str) -> ChosenFiles:
    wanted = [file for file in files if file.size and all(map(is_wanted, file.name.split("/")))]
    texts, documents, media, locked = [], [], [], []
    for file in sorted(_without_page_assets(wanted), key=_in_counting_order):
        try:
            head = file.head()
        except OSError as error:
            locked.append(error)
            continue
        if not binary.may_hold_text(head):
            media.append(file)
        elif head.startswith(binary.PDF) or binary.is_archive(head):
            documents.append(file)
        else:
            texts.append(file)
    is_project = _is_project(texts)
    exported = _exported(texts, name) if format in (None, *exports.FORMATS) else []
    if exported and not _is_sample(exported, texts):
        others = _without(texts + documents, exported)
        return ChosenFiles(exported, None, True, {"not messages": others}, locked)
    if is_project:  # Data files would drown the code.
        texts, documents = [f for f in _without(texts, exported) if not _DATA.fullmatch(f.name)], []
    elif any(".htm" in file.name[-5:] for file in texts):
        texts = [file for file in texts if not file.name.endswith((".css", ".js"))]
    keys = [
        file for file in texts + documents if has_credential_name(posixpath.basename(file.name))
    ]
    check_size(sum(file.size for file in texts if not _DATA.fullmatch(file.name)), name)
    keys += filter(_holds_credentials, _without(texts, keys))
    kept = sorted(_without(texts + documents, keys), key=_in_counting_order)
    left_out = {"keys or passwords": keys, "not text": media}
    return ChosenFiles(kept, format or ("code" if is_project else None), False, left_out, locked)


def _is_project(files: list[File]) -> bool:
    """Whether source code makes up about a sixth of the text. Data files hardly count."""
    code = sum(file.size for file in files if is_code(file.name) and file.name[-4:] != ".css")
    others = (
        f for f in files if not (is_code(f.name) or _PAPERWORK.match(posixpath.basename(f.name)))
    )
    return code > sum(file.size / (200 if _DATA.fullmatch(file.name) else 5) for file in others)


def _is_sample(exported: list[File], files: list[File]) -> bool:
    """Whether a program outweighs the export. Code in a chat's own folder was sent in the chat."""
    chats = tuple({posixpath.join(posixpath.dirname(file.name), "") for file in exported})
    outside = (f for f in files if not (f.name.startswith(chats) or _VIEWER.search(f.name)))
    return sum(f.size for f in outside if is_code(f.name)) > sum(file.size for file in exported)


def _exported(files: list[File], name: str) -> list[File]:
    """The files of messages, oldest first, if these files are a service's export."""

    @cache
    def export_of(file: File) -> exports.Export | None:
        return exports.recognise(_head(file))

    # Files under the names that a service gives tell where messages are, and in what layout.
    layouts: dict[tuple[str, str], set[exports.Export | None]] = defaultdict(set)
    for file in files:
        if (expected := exports.named(file.name)) and export_of(file) in expected:
            layouts[_folder_and_suffix(file)].add(export_of(file))
    services = (exports.service_of(file.name, partial(_head, file)) for file in files)
    if not layouts and (service := next(filter(None, services), None)):
        raise CorpusError(
            f"{name} is a download from {service} that has no messages or posts. "
            "Give the part that has them, or ask for a download that includes them."
        )
    exported: list[File] = []
    for place, beside in groupby(sorted(files, key=_folder_and_suffix), _folder_and_suffix):
        found = [file for file in beside if place in layouts and export_of(file) in layouts[place]]
        is_reversed = any(export and export.newest_first for export in map(export_of, found))
        exported += reversed(found) if is_reversed else found
    return exported


def _head(file: File) -> str:
    return printable(file.head(exports.HEAD).decode(errors="ignore"))


def _without_page_assets(files: list[File]) -> list[File]:
    """A browser saves the scripts and styles of `Essay.html` in the folder `Essay_files`."""
    pages = {posixpath.splitext(file.name)[0] for file in files if ".htm" in file.name[-5:]}
    return [file for file in files if file.name.rpartition("_files/")[0] not in pages]


def _folder_and_suffix(file: File) -> tuple[str, str]:
    return posixpath.dirname(file.name), posixpath.splitext(file.name)[1]


def _holds_credentials(file: File) -> bool:
    with file.open() as stream:
        return holds_credentials(stream)


def _without(files: list[File], unwanted: list[File]) -> list[File]:
    names = {file.name for file in unwanted}
    return [file for file in files if file.name not in names]


def _in_counting_order(file: File) -> tuple[list[str], str]:
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(12), file.name.casefold())
    return padded.split("/"), file.name
