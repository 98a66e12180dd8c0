"""Plain text from inside another format, which may be prose, a play or a screenplay."""

from tui_markov.corpus import Corpus
from tui_markov.reading.books import play, screenplay, text
from tui_markov.reading.books.labels import label_pattern
from tui_markov.reading.document import Document
from tui_markov.reading.wrapping import sample_lines, without_trailing_space


def drama_format(lines: list[str]) -> str | None:
    """`play` or `screenplay`, if these sample lines are from one."""
    return "play" if label_pattern(lines) else "screenplay" if screenplay.has_cues(lines) else None


def read(document: Document) -> Corpus:
    document = document._replace(text=without_trailing_space(document.text))
    readers = {"play": play.read, "screenplay": screenplay.read, None: text.read}
    return readers[drama_format(sample_lines(document.text))](document)
