"""Project Gutenberg books, without the licence, the credits and the transcribers' marks."""

import re
from dataclasses import replace
from itertools import pairwise

from tui_markov.corpus import Corpus
from tui_markov.reading.books import plain
from tui_markov.reading.document import Document
from tui_markov.reading.wrapping import sample_lines

_EDGE = 40_000
"""The header lies this near the start, and the licence this near the end."""

_START = re.compile(
    r"^ *\*{3} ?START OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG.*(?:\n.+\*{3}$)?"
    r"|^\*END\*? ?THE SMALL PRINT.*"
    r"|^To contact Project Gutenberg of Australia.*",
    re.IGNORECASE | re.MULTILINE,
)
_NEXT_BOOK = re.compile(r"\n\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG")
_END = re.compile(
    r"\n *(?:\*{3} ?)?(?:END OF (?:(?:THE|THIS) )?(?:COPYRIGHTED )?PROJECT GUTENBERG"
    r"|Project Gutenberg (?:of )?Australia\s*\Z)",
    re.IGNORECASE,
)
_TITLE = re.compile(r"^Title: *(.+(?:\n(?![\w ]+:).+)?)", re.MULTILINE)
_CREDIT = re.compile(
    r"\s*(?:(?:this )?(?:e-?text |e-?book |file )?(?:was )?"
    r"(?:produced|prepared|transcribed|scanned|digitized|proofread|provided) (?:by|from)\b"
    r"|(?:Title|Author|Credits): |-{20}).*"
    r"|.*(?:Project\sGutenberg|Distributed\sProofread|pgdp\.net).*",
    re.IGNORECASE | re.DOTALL,
)
_NOTE_WORDS = r"(?:Original )?(?:Transcriber|TRANSCRIBER)\S{0,10} (?:Note|NOTE|note)"
_NOTE = re.compile(rf"\n[ *_|+=]{{0,40}}+{_NOTE_WORDS}")
_TAG = re.compile(
    rf"\[(?:Illustration|ILLUSTRATION|Picture|Decoration|Frontispiece|Pg \d|{_NOTE_WORDS})"
    r"(?:[^\[\]]{1,3000}+|\[[^\[\]]{0,200}+\]){0,9}+\]"
)
_NOTE_MARK = re.compile(r"\[(?:\d{1,3}|[A-Z*])\]")
_ITALIC_BLOCK = re.compile(r"\n\n {0,60}+_([^_]{1,500}+)_\.?(?=\n\n)")
_ALIGNED = re.compile(r"/\* (?:NIND|RIGHT|CENTER) ([^*]{1,300}?) ?\*/")
"""A proofreader's mark on a line of a letter."""
_FOOTNOTE = re.compile(r"\[(?:Footnote[^:\n]{0,8}|Sidenote): *([^\[\]]{1,5000}+)\]")


def matches(text: str) -> bool:
    head = text[:_EDGE]
    return "gutenberg" in head.lower() and bool(_START.search(head))


def read(document: Document) -> Corpus:
    """Read a book, or several that were put one after another in a file."""
    text = document.text
    starts = [marker.start() for marker in _NEXT_BOOK.finditer(text)][1:]
    books = [_read_book(document, start, stop) for start, stop in pairwise([0, *starts, len(text)])]
    title = books[0].title if len(books) == 1 else document.title
    return replace(Corpus.join(books, title), format="gutenberg")


def book_within(paragraphs: list[str]) -> slice:
    """The paragraphs between Project Gutenberg's header and its licence, or else all of them."""
    starts = [n + 1 for n, text in enumerate(paragraphs[:100]) if _START.match(text)]
    last = range(max(len(paragraphs) - 200, 0), len(paragraphs))
    stops = [n for n in last if _END.match(f"\n{paragraphs[n]}")]
    return slice(max(starts, default=0), min(stops, default=None))


def _read_book(document: Document, start: int, stop: int) -> Corpus:
    text = document.text
    markers = _START.finditer(text, start, min(start + _EDGE, stop))
    start = max((marker.end() for marker in markers), default=start)
    end = _END.search(text, max(start, stop - _EDGE), stop)
    titles = _TITLE.findall(text, max(start - _EDGE // 2, 0), start) or [document.title]
    body = _without_notes(_TAG.sub("", text[start : end.start() if end else stop]))
    body = _ALIGNED.sub(r"\1", body) if "/* " in body else body
    body = _FOOTNOTE.sub(r"\1", _NOTE_MARK.sub("", _without_credits(body)))
    if plain.drama_format(sample_lines(body)):
        body = _ITALIC_BLOCK.sub(r"\n\n[\1]", body)
    book = document._replace(text=body.replace("_", ""), title=" ".join(titles[-1].split()))
    return plain.read(book)


def _without_credits(body: str) -> str:
    *front, rest = body.split("\n\n", 16)
    *middle, back = rest.rstrip().rsplit("\n\n", 1)
    front, last = (
        [block for block in blocks if len(block) > 800 or not _CREDIT.fullmatch(block)]
        for blocks in (front, [back])
    )
    return "\n\n".join([*front, *middle, *last])


def _without_notes(body: str) -> str:
    kept, start = [], 0
    while note := _NOTE.search(body, start):
        kept.append(body[start : note.start()])
        start = _end_of_note(body, note.end())
    return "".join([*kept, body[start:]])


def _end_of_note(body: str, start: int) -> int:
    """A note at the back runs to the end, and another to a wide gap or for one paragraph."""
    if start > max(0.8 * len(body), len(body) - _EDGE // 2):
        return len(body)
    start += 20  # past the blank lines under the note's own heading
    ends = (body.find("\n\n\n", start, start + 2000), body.find("\n\n", start), len(body))
    return next(end for end in ends if end >= 0)
