"""Read a text in its format, which is known by its content, its file name or its look."""

import re
from importlib import import_module
from pathlib import PurePath

from tui_markov.corpus import Corpus
from tui_markov.errors import CorpusError
from tui_markov.reading import code, guard, lines
from tui_markov.reading.books import aozora, gutenberg, plain, wikipedia, xml
from tui_markov.reading.books.songs import without_section_tags
from tui_markov.reading.chats import exports, subtitles
from tui_markov.reading.document import Document, EmptyError, check_count
from tui_markov.reading.formats import LABELS
from tui_markov.reading.tables import csv, json
from tui_markov.reading.wrapping import plainly_spaced, sample_lines, without_trailing_space

_EXTENSIONS = {
    **dict.fromkeys([".csv", ".tsv"], "csv"),
    **dict.fromkeys([".htm", ".html", ".xhtml"], "html"),
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **dict.fromkeys([".markdown", ".md", ".mdx"], "markdown"),
    **dict.fromkeys([".ass", ".lrc", ".sbv", ".srt", ".ssa", ".vtt"], "subtitles"),
    ".docx": "word",
    ".epub": "epub",
    ".json": "json",
    ".pdf": "pdf",
    ".xml": "xml",
}
_BY_LOOK = ("text", "lines", "play", "screenplay")
"""Any text can be read in these formats."""
_TRUSTED = ("gutenberg", "markdown", "subtitles", "wikipedia")
"""The guard passes over these, which are known by sure signs and may quote any code."""
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_JSON = re.compile(
    rf'(?:\[\s*+)*+\{{\s*+{_STRING}\s*+:|(?:\[\s*+){{1,2}}{_STRING}\s*+(?:,\s*+"|\]\s*+\Z)'
)
_HTML = re.compile(
    r"(?:<\?xml[^>]*+>\s*+|<!--.*?-->\s*+){0,5}+"
    r"<(?:!doctype html|html|head|body|(?:meta|title|div|p|h1|article|main)\b(?=.*</))[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_XML = re.compile(r"<\?xml|<[\w:]++[^<>]*\sxmlns")
_MARKDOWN = re.compile(
    r"^```|\]\((?:https?:|[\w./#-]++\))|\*\*\w[^*\n]*+\*\*|^[-*] \S", re.MULTILINE
)
_MARKDOWN_HEADING = re.compile(r"(?:\A|\n\n)#{1,6} \S.*+(?=\n\n)")
_COMMENT = re.compile(r"\s*+(?:/\*|//)|\s++(?:\*|# )")
_CODE_LINE = re.compile(
    r"\s*+(?:# ?(?:include|define|ifn?def|endif|pragma)\b|typedef |extern "
    r"|import [\w.]++(?:$|;| as )|from [\w.]++ import |[})\]]++[;,]?$"
    r"|(?:def|class|func|fn|function) \w++[(:<]|[\w.\[\]]++ [-+:]?= \S|[\w.]++\(.*\);?$"
    r"|(?=.*[=(_]).*(?:\);|\{)$|(?:[a-z]++ [\w*]++ = .*|return\b.*|break);$)|\s++return\b"
)


def read_as(format: str | None, document: Document) -> Corpus:
    """Read a document in the given format, or else in the one that it is recognised as."""
    if not document.text or document.text.isspace():
        raise EmptyError(f"{document.name} is empty. Give a file with some text in it.")
    check_count(document.text.count("\n"), "lines", document.name)
    if format in ("code", "lines"):
        return code.read(document) if format == "code" else lines.read(document)
    spaced = document._replace(text=plainly_spaced(document.text))
    if format in (None, *exports.FORMATS) and (export := exports.find(format, spaced)):
        return exports.read(export, spaced)
    if format is not None:
        return _read(format, spaced)
    if spaced.text.count("\n%\n", 0, 20_000) > 2:  # between the entries of a `fortune` file
        spaced = spaced._replace(text=spaced.text.replace("\n%\n", "\n\n"))
    format = _recognise(spaced)
    if format in (*_BY_LOOK, "csv") and (names := _names(format, spaced)):
        return lines.read(spaced._replace(text=names), asked_for=False)
    corpus = code.read(document) if format == "code" else _read(format, spaced)
    if not (format in _TRUSTED or document.column or code.is_code(document.name)):
        guard.check(corpus, document.name)
    return corpus


def _read(format: str, document: Document) -> Corpus:
    if format in ("epub", "word", "pdf"):  # A real one is not text, and so does not come here.
        raise CorpusError(
            f"{document.name} is no {LABELS[format]}, or is damaged. Get another copy."
        )
    if format in ("json", "jsonl"):
        return json.read(document, format)
    if format in ("text", "lines") and (lyrics := without_section_tags(document.text)).strip():
        document = document._replace(text=lyrics)
    if format == "lines":
        return lines.read(document, asked_for=False)
    if format != "markdown":  # where spaces at the end of a line are markup
        document = document._replace(text=without_trailing_space(document.text))
    family = {"csv": "tables", "subtitles": "chats"}.get(format, "books")
    corpus: Corpus = import_module(f"tui_markov.reading.{family}.{format}").read(document)
    return corpus


def _names(format: str, document: Document) -> str | None:
    is_table = format == "csv" and (document.column or csv.has_header(document.text))
    return None if is_table else lines.listed_names(document.text)


def _recognise(document: Document) -> str:
    text, named = document.text, _EXTENSIONS.get(PurePath(document.name).suffix.lower())
    if code.is_code(document.name):
        return "code"
    head = text[:20_000].lstrip()
    if _HTML.match(head) and named != "markdown":
        return "html"
    if _JSON.match(head):
        return "json"
    if subtitles.matches(head):
        return "subtitles"
    if _XML.match(head) or xml.is_known(head):
        return "html" if xml.root_of(head) == "html" else "xml"
    if gutenberg.matches(text):
        return "gutenberg"
    if named:
        return named
    if aozora.matches(text):
        return "aozora"
    return "csv" if document.column or csv.matches(text) else _by_look(text, head)


def _by_look(text: str, head: str) -> str:
    sample = sample_lines(text)
    written = [line for line in sample if line and not _COMMENT.match(line)]
    source = sum(1 for line in written if _CODE_LINE.match(line[:200]))
    if head.startswith("#!/") or (source >= max(2, 0.3 * len(written)) and "\n```" not in head):
        return "code"
    headings = len(_MARKDOWN_HEADING.findall(head))
    if headings and (head.startswith("#") or headings + len(_MARKDOWN.findall(head)) > 2):
        return "markdown"
    if wikipedia.HEADING.search(head):
        return "wikipedia"
    return plain.drama_format(sample) or ("lines" if lines.is_list(sample) else "text")
