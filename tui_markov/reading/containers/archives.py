"""Open zip and tar archives and compressed files, and read the documents that are zips."""

import bz2
import gzip
import lzma
import stat
import tarfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from tui_markov.corpus import Corpus
from tui_markov.errors import CorpusError
from tui_markov.reading.containers import binary
from tui_markov.reading.containers.files import File
from tui_markov.reading.document import Document, check_size

_OPENERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f": gzip.open,
    b"B": bz2.open,
    b"\xfd": lzma.open,
}
_WORD, _OPEN_DOCUMENT = "word/document.xml", "content.xml"


@contextmanager
def zipped_files(file: File) -> Iterator[list[File]]:
    """The files in a zip, without its links. They can be opened until the block ends."""
    with _unpacking(file), file.open() as packed, ZipFile(packed) as archive:
        entries = archive.infolist()
        if any(entry.flag_bits & 1 for entry in entries):
            raise CorpusError(f"{file.name} has a password. Unpack it and give the folder.")
        yield [
            File(entry.filename.replace("\\", "/"), entry.file_size, partial(archive.open, entry))
            for entry in entries
            if not (entry.is_dir() or stat.S_ISLNK(entry.external_attr >> 16))
        ]


def zipped_document(files: list[File], format: str | None, document: Document) -> Corpus | None:
    """Read an EPUB, a Word or an OpenDocument text. None if the files are none of those."""
    from tui_markov.reading.books import xml

    by_name = {file.name: file for file in files}
    if "META-INF/container.xml" in by_name or format == "epub":
        from tui_markov.reading.books import epub

        check_size(sum(file.size for file in files if "htm" in file.name[-5:]), document.name)
        return epub.from_archive(by_name, lambda name: by_name[name].text(), document)
    if not by_name.keys() & {"[Content_Types].xml", "META-INF/manifest.xml"}:
        return None
    is_odt = "mimetype" in by_name and b"opendocument.text" in by_name["mimetype"].head()
    bodies = [_OPEN_DOCUMENT] if is_odt else [_WORD, _WORD.replace(".", "2.")]
    for body in filter(None, map(by_name.get, bodies)):
        return xml.read(document._replace(text=body.text()), "word")
    what = "an Excel workbook" if "xl/workbook.xml" in by_name else "an Office document"
    raise CorpusError(f"{document.name} is {what}. Save it as plain text or CSV first.")


def unpacked(file: File, document: Document) -> File | list[File]:
    """The file inside a compressed file, or the files in a tar, which may be compressed."""
    with _unpacking(file), file.open() as packed:
        head = file.head()
        stream = packed if binary.is_tar(head) else _OPENERS[head[:1]](packed)
        is_tar = binary.is_tar(stream.read(binary.HEAD))
        stream.seek(0)

        def report() -> None:
            document.progress("Unpacking", packed.tell() / file.size)

        if is_tar:
            return _tarred_files(stream, file.name, report)
        data = BytesIO()
        while piece := stream.read(1 << 22):
            check_size(data.tell() + len(piece), file.name)
            data.write(piece)
            report()
        return _in_memory(document.title, data.getvalue())


def _tarred_files(stream: IO[bytes], name: str, report: Callable[[], None]) -> list[File]:
    """A tar is read in one pass. Of photos and the like, only the start is kept."""
    files, size = [], 0
    with tarfile.open(fileobj=stream, mode="r:") as archive:
        for entry in archive:
            if entry.isfile() and (content := archive.extractfile(entry)):
                report()
                data = content.read(binary.HEAD)
                if binary.may_hold_text(data):
                    check_size(size := size + entry.size, name)
                    data += content.read()
                files.append(_in_memory(entry.name.removeprefix("./"), data))
    return files


def _in_memory(name: str, data: bytes) -> File:
    return File(name, len(data), partial(BytesIO, data))


@contextmanager
def _unpacking(file: File) -> Iterator[None]:
    damage = (BadZipFile, tarfile.TarError, lzma.LZMAError, zlib.error)
    try:
        yield
    except (*damage, EOFError, NotImplementedError, OSError, ValueError) as error:
        raise CorpusError(
            f"{file.name} is a damaged or incomplete archive. Export or download it again."
        ) from error
