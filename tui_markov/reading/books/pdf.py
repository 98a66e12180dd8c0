"""PDFs that have text: their paragraphs, without running heads and page numbers."""

import re
import threading
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from statistics import median
from typing import IO, NamedTuple
from unicodedata import normalize

import pypdfium2

from tui_markov.corpus import Corpus
from tui_markov.errors import CorpusError
from tui_markov.reading.books import gutenberg, plain
from tui_markov.reading.document import Document, check_size
from tui_markov.reading.wrapping import SENTENCE_ENDS, plainly_spaced, runs_on, sample_lines, unwrap
from tui_markov.text import printable

_ONE_AT_A_TIME = threading.Lock()
"""PDFium may not be called from two threads at once."""
_LINE = re.compile(r"[^\r\n\x02\ufffe]++[\x02\ufffe]?")
_HYPHENS = ("\x02", "\ufffe")
"""What PDFium gives for a hyphen at the end of a line."""
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_PAGE_NUMBER = re.compile(r"\W*(?:(?:page )?\d+(?: ?(?:of|/) ?\d+)?|[ivx]{1,5})\W*", re.IGNORECASE)


class _Line(NamedTuple):
    text: str
    left: float
    baseline: float


def from_stream(stream: IO[bytes], document: Document) -> Corpus:
    with _ONE_AT_A_TIME:
        pages = _pages(stream, document)
    lines = _without_running_heads(pages)
    if sum(len(line.text) for line in lines) < 10 * len(pages) or not lines:
        raise CorpusError(
            f"{document.name} is a PDF of pictures, with no text in it. "
            "Put it through OCR first, for instance with ocrmypdf."
        )
    text = _LIGATURE.sub(lambda letters: normalize("NFKC", letters[0]), _joined(lines))
    text = plainly_spaced(printable(text))
    if not plain.drama_format(sample_lines(text)):  # Columns and notes differ in their widths.
        blocks = text.split("\n\n")
        text = "\n\n".join([unwrap(block) if runs_on(block) else block for block in blocks])
    read = gutenberg.read if gutenberg.matches(text) else plain.read
    return replace(read(document._replace(text=text)), format="pdf")


def _pages(stream: IO[bytes], document: Document) -> list[list[_Line]]:
    pages, size = [], 0
    try:
        with pypdfium2.PdfDocument(stream.read()) as pdf:
            for number, page in enumerate(pdf):
                document.progress("Reading", number / len(pdf))
                pages.append(_lines(page.get_textpage()))
                page.close()
                size += sum(len(line.text) for line in pages[-1])
                check_size(size, document.name)
    except pypdfium2.PdfiumError as error:
        is_locked = "password" in str(error).lower()
        problem = "has a password. Save a copy without it" if is_locked else "is a damaged PDF"
        remedy = "" if is_locked else " Save or download it again."
        raise CorpusError(f"{document.name} {problem}.{remedy}") from error
    return pages


def _lines(page: pypdfium2.PdfTextPage) -> list[_Line]:
    lines = []
    for line in _LINE.finditer(page.get_text_range()):
        if text := line[0].strip():
            first = min(line.end() - len(line[0].lstrip()), page.count_chars() - 1)
            left, baseline, *_ = page.get_charbox(first, loose=True)
            lines.append(_Line(text, left, baseline))
    return lines


def _without_running_heads(pages: list[list[_Line]]) -> list[_Line]:
    """Drop lines at the top or the foot that are a number or that recur, but for their digits."""

    def edge(page: list[_Line]) -> set[_Line]:
        heights = sorted({round(line.baseline) for line in page})
        return {line for line in page if round(line.baseline) in (*heights[:1], *heights[-1:])}

    def shape(line: _Line) -> tuple[str, int]:
        return re.sub(r"[\d\s]", "", line.text), round(line.baseline / 4)

    edges = list(map(edge, pages))
    counts = Counter(each for lines in edges for each in set(map(shape, lines)))
    inside = {
        line.text for page, lines in zip(pages, edges, strict=True) for line in {*page} - lines
    }

    def is_running(line: _Line) -> bool:
        recurs = counts[shape(line)] >= min(3, max(len(pages), 2)) and not line.text.endswith(".")
        is_cue = (
            line.text in inside and line.text.isupper() and 4 * counts[shape(line)] < len(pages)
        )
        return bool(_PAGE_NUMBER.fullmatch(line.text)) or (recurs and not is_cue)

    return [
        line
        for page, lines in zip(pages, edges, strict=True)
        for line in page
        if not (line in lines and is_running(line))
    ]


def _joined(lines: list[_Line]) -> str:
    """The lines as plain text, with a blank line wherever a paragraph ends."""
    drops = [line.baseline - after.baseline for line, after in pairwise(lines)]
    full = sorted(len(line.text) for line in lines)[len(lines) * 3 // 4]
    # A line that opens in lower case is inside a paragraph, so it shows the pitch and the margin.
    inner = [(d, line) for d, line in zip(drops, lines[1:], strict=True) if line.text[0].islower()]
    pitches = [drop for drop, _ in inner if drop > 1]
    pitch = median(pitches) if pitches else min((drop for drop in drops if drop > 1), default=12)
    margins = Counter(round(line.left / 4) for _, line in inner)
    pieces = []
    for (line, after), drop in zip(pairwise(lines), drops, strict=True):
        if line.text.endswith(_HYPHENS):
            pieces.append(line.text[:-1] + "-" * (not after.text[0].islower()))
            continue
        is_short = len(line.text) + len(after.text.partition(" ")[0]) < 0.8 * full
        at = round(after.left / 4)
        is_indented = 50 * (margins[at - 1] + margins[at] + margins[at + 1]) < len(inner)
        may_end = line.text.endswith(SENTENCE_ENDS) and not after.text[0].islower()
        ends = drop > 1.25 * pitch or (may_end and (is_indented or (is_short and drop < -pitch)))
        pieces.append(line.text + ("\n\n" if ends else "\n"))
    return "".join([*pieces, lines[-1].text])
