"""Documents in XML: Word, OpenDocument, FictionBook, TEI, Final Draft and timed text."""

import re
from html import unescape
from xml.parsers import expat

from tui_markov.corpus import Corpus
from tui_markov.errors import CorpusError
from tui_markov.reading.books.blocks import DIRECTION, PARAGRAPH, SPEAKER, TextBlock, read_blocks
from tui_markov.reading.document import Document, check_count, check_depth
from tui_markov.reading.wrapping import plainly_spaced
from tui_markov.text import printable

_SKIP, _LINE, _TAB, _SPACE, _SPEECH = "skip", "\x02", "\x04", " ", "speech"
_TEI = {
    PARAGRAPH: "p ab lg item",
    "h2": "head",
    SPEAKER: "speaker",
    DIRECTION: "stage",
    _SPEECH: "sp",
    _LINE: "l",
    _SPACE: "lb",
    _SKIP: "teiHeader standOff note fw castList del sic orig figure titlePage",
}
_TIMED_TEXT = {PARAGRAPH: "p text", _LINE: "br", _SKIP: "head"}
_VOCABULARIES = {
    "document": {
        PARAGRAPH: "p",
        _LINE: "br cr",
        _TAB: "tab",
        _SKIP: "del moveFrom instrText Fallback rt tabs positionH positionV sizeRelH sizeRelV",
    },
    "document-content": {
        PARAGRAPH: "p",
        "h2": "h",
        _LINE: "line-break",
        _TAB: "tab",
        _SPACE: "s",
        _SKIP: "note annotation tracked-changes table-of-content ruby-text",
    },
    "FictionBook": {
        PARAGRAPH: "p stanza td text-author",
        "h2": "title subtitle",
        _LINE: "v",
        _SKIP: "description binary stylesheet body=notes body=comments a=note",
    },
    "FinalDraft": {
        PARAGRAPH: "Paragraph=Dialogue Paragraph=Lyrics",
        "h2": "Paragraph=SceneHeading",
        SPEAKER: "Paragraph=Character",
        DIRECTION: "Paragraph",
        _SKIP: "TitlePage HeaderAndFooter SmartType ScriptNote ScriptNotes SceneProperties Cast "
        "ListItems Macros Actors SpellCheckIgnoreLists",
    },
    **dict.fromkeys(["TEI", "TEI.2"], _TEI),
    **dict.fromkeys(["tt", "timedtext", "transcript"], _TIMED_TEXT),
}
"""By root element: the tags that play each role. `a=note` is an `a` of the type or name `note`."""
_ROOT = re.compile(
    r"\s*+(?:<(?:[?!](?!--)[^>\[]*+(?:\[.*?\]\s*+)?|!--.*?--)>\s*+)*+<([\w:.-]++)", re.S
)
_WORD_HEADING = re.compile(r"(?i)(?:heading|.?berschrift|titre|t.?tulo|titolo|kop) ?([1-9])|title")
_WORD_CONTENTS = re.compile(r"(?i)toc ?\d")
_CUE_MARKS = re.compile(r" ?\(.*")


def root_of(head: str) -> str | None:
    """The name of the first element, without its namespace."""
    found = _ROOT.match(head)
    return found[1].rpartition(":")[2] if found else None


def is_known(head: str) -> bool:
    return root_of(head) in _VOCABULARIES


def is_timed_text(head: str) -> bool:
    return _VOCABULARIES.get(root_of(head) or "") is _TIMED_TEXT


def read(document: Document, format: str = "xml") -> Corpus:
    return read_blocks(blocks_of(document), document, format)


def blocks_of(document: Document) -> list[TextBlock]:
    if not (vocabulary := _VOCABULARIES.get(root_of(document.text) or "")):
        raise CorpusError(
            f"{document.name} is XML of a kind that cannot be read. "
            "Save it as plain text, CSV or JSON, or learn its tags too with --format code."
        )
    check_count(document.text.count("<"), "tags", document.name)
    reader = _BlockReader(vocabulary, document.name)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = reader.start, reader.end
    parser.CharacterDataHandler = reader.text
    parser.SkippedEntityHandler = lambda name, _: reader.text(unescape(f"&{name};"))
    try:
        parser.Parse(document.text.lstrip(), True)
    except expat.ExpatError as error:
        raise CorpusError(
            f"{document.name} is not valid XML: {error}. Save or download it again."
        ) from error
    return reader.blocks


class _BlockReader:
    """Collects blocks from the parser's events."""

    def __init__(self, vocabulary: dict[str, str], name: str) -> None:
        self.blocks: list[TextBlock] = []
        self._name = name
        self._roles = {tag: role for role, tags in vocabulary.items() for tag in tags.split()}
        self._open: list[str | None] = []  # the role of each element around this point
        self._styles = [PARAGRAPH]  # the style of each block around this point
        self._skipping, self._is_hidden = 0, False
        self._pieces: list[str] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        role = self._roles.get(tag)
        if attributes and (type := _first(attributes, "type", "Type", "name")):
            role = self._roles.get(f"{tag}={type.replace(' ', '')}", role)
        elif tag == "pStyle" and not self._skipping:
            self._styles[-1] = _word_style(attributes.get("w:val", ""))
        elif tag == "noBreakHyphen":
            self.text("-")
        elif tag in ("r", "vanish"):  # A run of Word's says that it is hidden before its text.
            self._is_hidden = tag == "vanish" and attributes.get("w:val") not in ("0", "false")
        if attributes.get("break") == "no":
            role = None
        if self._skipping or role == _SKIP:
            role = _SKIP
            self._skipping += 1
        elif role in (_LINE, _TAB, _SPACE):
            self._pieces.append(role)
            role = None
        elif role:
            self._flush()
            is_inherited = role in (PARAGRAPH, _SPEECH) and self._styles[-1] != DIRECTION
            self._styles.append(self._styles[-1] if is_inherited else role)
        self._open.append(role)
        check_depth(len(self._open), self._name)

    def end(self, tag: str) -> None:
        role = self._open.pop()
        if role == _SKIP:
            self._skipping -= 1
        elif role:
            self._flush()
            self._styles.pop()
            if role == _SPEECH:
                self.blocks.append((SPEAKER, ""))

    def text(self, text: str) -> None:
        if not (self._skipping or self._is_hidden):
            self._pieces.append(text)

    def _flush(self) -> None:
        text, style = plainly_spaced("".join(self._pieces)), self._styles[-1]
        self._pieces.clear()
        lines = [" ".join(line.split()).replace(_TAB, "\t").strip() for line in text.split(_LINE)]
        if style != _SKIP and (text := printable("\n".join(filter(None, lines)))):
            self.blocks.append((style, _CUE_MARKS.sub("", text) if style == SPEAKER else text))


def _first(attributes: dict[str, str], *names: str) -> str | None:
    return next((attributes[name] for name in names if name in attributes), None)


def _word_style(name: str) -> str:
    if heading := _WORD_HEADING.fullmatch(name):
        return f"h{heading[1] or 1}"
    return _SKIP if _WORD_CONTENTS.fullmatch(name) else PARAGRAPH
