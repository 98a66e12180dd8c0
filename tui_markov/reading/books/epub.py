"""EPUB books: the pages in the order of the spine, without the table of contents."""

import posixpath
from collections.abc import Callable, Collection
from urllib.parse import unquote
from xml.etree import ElementTree

from selectolax.lexbor import LexborHTMLParser

from tui_markov.corpus import Corpus
from tui_markov.errors import CorpusError
from tui_markov.reading.books import html
from tui_markov.reading.books.blocks import TextBlock, read_blocks
from tui_markov.reading.books.gutenberg import book_within
from tui_markov.reading.document import Document
from tui_markov.text import one_line

CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"


def from_archive(names: Collection[str], text_of: Callable[[str], str], book: Document) -> Corpus:
    """`names` are the files in the archive, and `text_of` gives the text of one."""
    try:
        title, pages, contents = _spine(text_of)
    except (KeyError, IndexError, ElementTree.ParseError):
        pages = []
    if not pages or any(page not in names for page in pages):
        raise CorpusError(f"{book.name} is not an EPUB, or is damaged. Get another copy of it.")
    locked = unquote(text_of(_ENCRYPTION)) if _ENCRYPTION in names else ""
    if any(page in locked for page in pages):
        raise CorpusError(f"{book.name} is locked with DRM. Use a copy without it.")
    blocks: list[TextBlock] = []
    for number, name in enumerate(pages):
        book.progress("Reading", number / len(pages))
        page = html.parse(text_of(name), book.name)
        if not (name in contents and len(pages) > 1 and _is_only_contents(page)):
            blocks += html.blocks_of(page, in_book=True)
    blocks = blocks[book_within([text for _, text in blocks])]
    return read_blocks(blocks, book._replace(title=one_line(title) or book.title), "epub")


def _spine(text_of: Callable[[str], str]) -> tuple[str, list[str], set[str]]:
    """The book's title, its pages, and those of them that are said to hold the contents."""
    container = ElementTree.fromstring(text_of(CONTAINER).lstrip())
    path = container.findall(".//{*}rootfile")[0].attrib["full-path"]
    package = ElementTree.fromstring(text_of(path).lstrip())

    def page(entry: ElementTree.Element) -> str:
        name = unquote(entry.attrib["href"].partition("#")[0])
        return posixpath.normpath(posixpath.join(posixpath.dirname(path), name))

    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    spine = [items[entry.get("idref")] for entry in package.iterfind(".//{*}itemref")]
    pages = [page(item) for item in spine if "html" in item.get("media-type", "html")]
    contents = package.findall(".//{*}reference[@type='toc']")
    contents += [item for item in spine if "nav" in item.get("properties", "").split()]
    return package.findtext(".//{*}title", ""), list(dict.fromkeys(pages)), {*map(page, contents)}


def _is_only_contents(page: LexborHTMLParser) -> bool:
    """Whether no sentence stands outside the links. A chapter may share the page."""
    copy = page.clone()
    for link in copy.css("a[href],nav,h1,h2,h3"):
        link.decompose(recursive=False)
    return copy.body is None or not any(len(line) > 20 for line in _lines(copy.body.text()))


def _lines(text: str) -> list[str]:
    return [line.strip(" \t.0123456789") for line in text.split("\n")]
