"""Zip archives (a WhatsApp export, an EPUB, a folder) and single compressed files."""

import bz2
import gzip
import io
import lzma
import re
import stat
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePosixPath
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile, ZipInfo

from tui_markov.corpus import Corpus, Place
from tui_markov.errors import CorpusError
from tui_markov.progress import Progress
from tui_markov.reading import binary, whatsapp
from tui_markov.reading.document import Document, check_size
from tui_markov.reading.folders import choose, has_credential_name, holds_credentials, is_wanted
from tui_markov.reading.gathering import Member, gather

ReadFile = Callable[[bytes, str, str | None, Progress], Corpus]
"""Takes a file's content, its name and its format."""

_OPENERS: dict[bytes, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    b"\x1f": gzip.open,
    b"B": bz2.open,
    b"\xfd": lzma.open,
}
_CHAT_FILE = re.compile(r"_chat\.txt|[^/]*WhatsApp[^/]*\.txt")
_OFFICE = {"word/document.xml": "a Word document", "xl/workbook.xml": "an Excel workbook"}


def read_zip(
    packed: BinaryIO, document: Document, format: str | None, read_file: ReadFile
) -> Corpus:
    with _unpacking(document), ZipFile(packed) as archive:
        names = set(archive.namelist())
        if any(entry.flag_bits & 1 for entry in archive.infolist()):
            raise CorpusError(f"{document.name} has a password. Unpack it and give the folder.")
        if "META-INF/container.xml" in names or format == "epub":
            from tui_markov.reading import epub

            return epub.from_archive(archive, document)
        if names & {"[Content_Types].xml", "META-INF/manifest.xml"}:
            what = next((_OFFICE[name] for name in names & set(_OFFICE)), "an Office document")
            raise CorpusError(f"{document.name} is {what}. Save it as plain text or CSV first.")
        members = _members(archive, document, format)

        def read(member: Member[ZipInfo], progress: Progress) -> Corpus:
            return read_file(archive.read(member.file), member.name, member.format, progress)

        corpus = gather(members, read, document.title, document.progress)
    if [member.name for member in members] == ["_chat.txt"]:
        return replace(corpus, places=[Place(document.title)])
    return corpus


def decompress(data: bytes, document: Document) -> bytes:
    packed, pieces = io.BytesIO(data), []
    size = 0
    with _unpacking(document), _OPENERS[data[:1]](packed) as stream:
        while piece := stream.read(1 << 22):
            size += len(piece)
            check_size(size, document.name)
            document.progress("Unpacking", packed.tell() / len(data))
            pieces.append(piece)
    return b"".join(pieces)


def _members(archive: ZipFile, document: Document, format: str | None) -> list[Member[ZipInfo]]:
    """The text files. Photos and recordings do not count towards the limit."""
    entries, chats = {}, {}
    for entry in archive.infolist():
        path = PurePosixPath(entry.filename)
        if stat.S_ISLNK(entry.external_attr >> 16) or has_credential_name(path):
            continue
        if entry.file_size and all(map(is_wanted, path.parts)) and path.suffix != ".vcf":
            with archive.open(entry) as stream:
                head = stream.read(binary.HEAD)
            if not binary.complaint(head) or not head.strip(b"\0"):
                entries[path] = entry
                if _is_exported_chat(entry.filename, head):
                    chats[path] = entry
    if len(chats) == 1:  # the other files are its attachments
        entries = chats
    paths, is_project = choose({path: entry.file_size for path, entry in entries.items()})
    check_size(sum(entries[path].file_size for path in paths), document.name)
    # One key pasted into a chat must not cost the whole export: `redaction` takes it out.
    paths = [p for p in paths if p in chats or not _holds_credentials(archive, entries[p])]
    format = format or ("code" if is_project else None)
    return [Member(entries[path], str(path), format, found=True) for path in paths]


def _holds_credentials(archive: ZipFile, entry: ZipInfo) -> bool:
    with archive.open(entry) as stream:
        return holds_credentials(stream.read(binary.HEAD), stream)


def _is_exported_chat(name: str, head: bytes) -> bool:
    return bool(_CHAT_FILE.fullmatch(name)) and whatsapp.matches(head.decode(errors="ignore"))


@contextmanager
def _unpacking(document: Document) -> Iterator[None]:
    try:
        yield
    except (
        BadZipFile,
        EOFError,
        NotImplementedError,
        OSError,
        ValueError,
        lzma.LZMAError,
        zlib.error,
    ) as error:
        raise CorpusError(
            f"{document.name} is a damaged or incomplete archive. Export or download it again."
        ) from error
