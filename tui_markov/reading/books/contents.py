"""Take a table of contents, or a list of illustrations, out of the front of a book."""

import re

from tui_markov.reading.books.headings import is_heading
from tui_markov.reading.wrapping import runs_on

_TITLE = re.compile(
    r"^ {0,60}(?:(?:table of )?contents|(?:list of )?illustrations|inhalt(?:sverzeichnis)?"
    r"|table des matières|[ií]ndice|содержание|оглавление|目次|目录)[.:]?\n",
    re.IGNORECASE | re.MULTILINE,
)
_BLOCK = re.compile(r"(\n*+)((?:[^\n]++\n?)++)")
_PAGE_NUMBER = re.compile(r"[ .]{2}[\divxl]{1,4}$", re.MULTILINE)
_FRONT = 30_000


def without_contents(text: str) -> str:
    for title in reversed(list(_TITLE.finditer(text, 0, _FRONT))):
        if stop := _end_of_table(text, title.end()):
            text = text[: title.start()] + "\n" + text[stop:]
    return text


def _end_of_table(text: str, start: int) -> int | None:
    """A table runs to a wide gap, or else to the last heading before the first paragraph."""
    first = ""
    entries = 0
    last_start, last_is_single = start, False
    for block in _BLOCK.finditer(text, start, start + _FRONT):
        gap, lines = len(block[1]), block[2].rstrip("\n").split("\n")
        opening = " ".join(re.findall(r"\w+", lines[0].casefold())[:2])
        if entries > 2 and (gap >= 3 or opening == first):
            return block.start()
        if _is_paragraph(block[2], lines):
            return (last_start if last_is_single else block.start()) if entries > 2 else None
        first = first or opening
        entries += len(lines)
        last_start, last_is_single = block.start(), len(lines) == 1
    return None


def _is_paragraph(block: str, lines: list[str]) -> bool:
    """Whether it is prose, verse or dialogue, and so no entry of the table."""
    if _PAGE_NUMBER.search(block) or is_heading(block):
        return False
    is_verse = 3 * sum(line.endswith((",", ";")) for line in lines) >= len(lines)
    is_speech = len(lines) < 3 and block.lstrip().startswith(tuple("\"'“‘"))
    return is_verse or is_speech or runs_on(block.rstrip()) or max(map(len, lines)) > 100
