"""A file on a disk or in an archive, and the text in it."""

from collections.abc import Callable
from typing import IO, NamedTuple

from tui_markov.corpus import Corpus
from tui_markov.errors import CorpusError
from tui_markov.reading import recognition
from tui_markov.reading.chats.exports import is_mail
from tui_markov.reading.containers import binary
from tui_markov.reading.document import Document, check_size
from tui_markov.text import printable


class File(NamedTuple):
    """Some bytes under a name."""

    name: str
    """Its path within its folder or archive, with `/` between the parts."""
    size: int
    open: Callable[[], IO[bytes]]

    def head(self, size: int = binary.HEAD) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def text(self) -> str:
        """Printable, whatever the encoding."""
        import chardet

        if problem := binary.complaint(self.head()):
            raise CorpusError(f"{self.name} {problem}")
        check_size(self.size, self.name)
        data = self.head(self.size)
        era = chardet.EncodingEra.MODERN_WEB
        found = chardet.detect(
            data, max_bytes=len(data) or 1, prefer_superset=True, encoding_era=era
        )
        return printable(data.decode(found["encoding"] or "utf-8", errors="replace"))


def is_streamed(head: bytes) -> bool:
    """Whether the file is a PDF or mail, whose size is no measure of its text."""
    return head.startswith(binary.PDF) or is_mail(head.decode("latin-1"))


def read_unpacked(file: File, format: str | None, document: Document) -> Corpus:
    """Read a file that is no archive."""
    head = file.head()
    if head.startswith(binary.OURS):
        from tui_markov.reading import saved

        with file.open() as stream:
            return saved.read(stream, file.size, file.name)
    if head.startswith(binary.PDF):
        from tui_markov.reading.books import pdf

        with file.open() as stream:
            return pdf.from_stream(stream, document)
    if is_streamed(head) and format in (None, "mbox"):  # each mail has an encoding of its own
        from tui_markov.reading.chats import mail

        with file.open() as stream:
            return mail.from_stream(stream, file.size, document)
    return recognition.read_as(format, document._replace(text=file.text()))
