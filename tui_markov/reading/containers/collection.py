"""Make one corpus of several files, in which each passage remembers its file."""

import posixpath
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from tui_markov.corpus import Corpus, Place
from tui_markov.errors import CorpusError
from tui_markov.progress import share
from tui_markov.reading.containers import binary, folders
from tui_markov.reading.containers.files import File, is_streamed, read_unpacked
from tui_markov.reading.containers.selection import ChosenFiles, select
from tui_markov.reading.document import (
    Document,
    EmptyError,
    TooLargeError,
    check_count,
    check_size,
    unreadable,
)
from tui_markov.reading.json_values import parse_all
from tui_markov.text import one_line

_MOST_NAMED = 20


def read_named(paths: Sequence[tuple[str, Path]], format: str | None, whole: Document) -> Corpus:
    """Read files and folders that the user named. Each comes with a name that is its own."""
    files = {name: _on_disk(name, path) for name, path in paths if not path.is_dir()}
    _check_total_size(list(files.values()), whole.name)

    def read(number: int) -> Corpus:
        name, path = paths[number]
        document = whole.named(name)._replace(progress=share(whole.progress, number, len(paths)))
        if name in files:
            part = read_file(files[name], format, document)
        else:
            found, locked = folders.files_in(path)
            inside = [_on_disk(file.relative_to(path).as_posix(), file) for file in found]
            part = _read_found(inside, format, document._replace(title=document.name), locked)
        return part if len(paths) == 1 else _placed_in(document.name, part)

    return read(0) if len(paths) == 1 else _joined(map(read, range(len(paths))), whole.title)


def read_file(file: File, format: str | None, document: Document, *, found: bool = False) -> Corpus:
    """Read any file. One that was `found` in a folder or an archive is not opened as an archive."""
    head = file.head()
    if not binary.is_archive(head):
        return read_unpacked(file, format, document)
    from tui_markov.reading.containers import archives

    if head.startswith(binary.ZIP):
        with archives.zipped_files(file) as files:
            if (corpus := archives.zipped_document(files, format, document)) is not None:
                return corpus
            if not found:
                return _read_found(files, format, document)
    if found:
        raise CorpusError(f"{file.name} is an archive. Give it by its own name, or unpack it.")
    inside = archives.unpacked(file, document)
    if isinstance(inside, File):
        return read_file(inside, format, document.named(inside.name), found=True)
    return _read_found(inside, format, document._replace(title=document.title.removesuffix(".tar")))


def _read_found(
    files: list[File], format: str | None, whole: Document, locked: Sequence[OSError] = ()
) -> Corpus:
    """Read what is worth learning in a folder or an archive. What cannot be read is named."""
    if any(file.name == "META-INF/container.xml" for file in files):  # an unpacked EPUB
        from tui_markov.reading.containers.archives import zipped_document

        if (book := zipped_document(files, format, whole)) is not None:
            return book
    selection = select(files, format, whole.name)
    _check_total_size(selection.files, whole.name)
    failures = [str(unreadable(error.filename, error)) for error in (*locked, *selection.locked)]
    beside = _side_files(files, whole)

    def parts() -> Iterator[Corpus]:
        for number, file in enumerate(selection.files):
            document = whole.named(file.name)._replace(
                progress=share(whole.progress, number, len(selection.files)),
                beside=partial(beside, file),
            )
            if selection.is_export:  # Its files have names such as `result`.
                document = document._replace(title=whole.title)
            try:
                part = read_file(file, selection.format, document, found=True)
            except TooLargeError:
                raise
            except EmptyError:
                continue
            except CorpusError as error:
                failures.append(
                    str(error) if document.name in str(error) else f"{file.name}: {error}"
                )
            else:
                yield part if selection.is_export else _placed_in(document.name, part)

    found = list(_within_limits(parts(), whole.name))
    skipped = _sentences(failures, selection)
    if not found:
        held = "no messages" if selection.is_export else "no text that can be read"
        reasons = skipped or ["Its files are empty, hidden or ignored."]
        raise CorpusError("\n".join([f"{whole.name} holds {held}.", *reasons]))
    corpus = replace(Corpus.join(found, whole.title), skipped=skipped)
    return _as_one_export(corpus) if selection.is_export else corpus


def _side_files(files: list[File], whole: Document) -> Callable[[File, str], Any]:
    """Gives the JSON at a path beside a file. An export has names there, but can do without."""
    by_name = {file.name: file for file in files}

    @cache
    def json_at(path: str) -> Any:
        try:
            return parse_all(whole._replace(text=by_name[path].text()))[0]
        except (LookupError, CorpusError, OSError):
            return None

    return lambda file, path: json_at(posixpath.normpath(f"{file.name}/../{path}"))


def _sentences(failures: list[str], selection: ChosenFiles) -> list[str]:
    sentences = [f"Skipped: {one_line(failure)}" for failure in failures[:_MOST_NAMED]]
    if more := len(failures[_MOST_NAMED:]):
        sentences.append(f"Skipped {more:,} more that cannot be read.")
    for reason, files in selection.left_out.items():
        names = ", ".join(one_line(file.name) for file in files[:5])
        if files:
            more_names = f" and {len(files) - 5:,} more" * (len(files) > 5)
            sentences.append(f"Skipped as {reason}: {names}{more_names}.")
    return sentences


def _as_one_export(corpus: Corpus) -> Corpus:
    """The chats are its sections. A single chat that has a title gives that to the corpus."""
    titles = [place.section or place.work for place in corpus.places]
    if len(set(titles)) > 1:
        return replace(corpus, places=[Place(corpus.title, title) for title in titles])
    return replace(corpus, title=titles[0], places=[Place(titles[0])] * len(titles))


def _on_disk(name: str, path: Path) -> File:
    return File(name, path.stat().st_size, lambda: path.open("rb"))


def _check_total_size(files: list[File], name: str) -> None:
    """Refuse too much text before any is read. Photos in an archive or in mail do not count."""
    try:
        check_size(sum(file.size for file in files), name)
    except TooLargeError:
        heads = ((file, file.head()) for file in files)
        texts = (f for f, head in heads if not (head.startswith(binary.ZIP) or is_streamed(head)))
        check_size(sum(file.size for file in texts), name)


def _within_limits(parts: Iterator[Corpus], name: str) -> Iterator[Corpus]:
    size = count = 0
    for part in parts:
        check_size(size := size + len(part.data), name)
        check_count(count := count + len(part), "passages", name)
        yield part


def _joined(parts: Iterator[Corpus], title: str) -> Corpus:
    return Corpus.join(list(_within_limits(parts, title)), title)


def _placed_in(name: str, part: Corpus) -> Corpus:
    """Name the file in each place, after the work's own title if it has one."""
    places = [
        Place(name if place.work in name else f"{place.work} ({name})", place.section)
        for place in part.places
    ]
    return replace(part, places=places)
