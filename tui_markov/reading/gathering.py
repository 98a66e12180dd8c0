"""Make one corpus of several files, in which each passage remembers its file."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from tui_markov.corpus import Corpus, Place
from tui_markov.progress import Progress, share
from tui_markov.reading.document import NoTextError, check_size
from tui_markov.reading.folders import survey
from tui_markov.text import one_line

_File = TypeVar("_File")


class Member(NamedTuple, Generic[_File]):
    """One of the files that make up a corpus."""

    file: _File
    name: str
    format: str | None
    found: bool
    """It was found in a folder or an archive, not asked for by name, so it may hold no text."""


def members_of(paths: Sequence[Path], format: str | None) -> list[Member[Path]]:
    """The files at these paths, each under a name that tells it from the others."""
    members = []
    namesakes = Counter(path.name for path in paths)
    for path in paths:
        name = f"{path.parent.name}/{path.name}" if namesakes[path.name] > 1 else path.name
        if not path.is_dir():
            members.append(Member(path, name, format, found=False))
            continue
        files, is_project = survey(path)
        prefix = f"{name}/" if len(paths) > 1 else ""
        shared = format or ("code" if is_project else None)
        members += [Member(f, prefix + f.relative_to(path).as_posix(), shared, True) for f in files]
    return members


def gather(
    members: Sequence[Member[_File]],
    read: Callable[[Member[_File], Progress], Corpus],
    title: str,
    progress: Progress,
) -> Corpus:
    if len(members) == 1 and not members[0].found:
        return read(members[0], progress)
    parts = []
    size = 0
    for number, member in enumerate(members):
        try:
            part = read(member, share(progress, number, len(members)))
        except NoTextError:
            if member.found:
                continue
            raise
        size += len(part.data)
        check_size(size, title)
        parts.append(_placed_in(one_line(member.name), part))
    if not parts:
        raise NoTextError(
            f"{title} holds no text: its files are empty, hidden, ignored or binary. "
            "Give a file or a folder with some text in it."
        )
    return Corpus.join(parts, title)


def _placed_in(name: str, part: Corpus) -> Corpus:
    """Name the file in each place, after the work's own title if it has one."""
    places = [
        Place(name if place.work in name else f"{place.work} ({name})", place.section)
        for place in part.places
    ]
    return replace(part, places=places)
