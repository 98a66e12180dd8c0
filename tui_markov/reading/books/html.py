"""Web pages and the pages of an EPUB: the text of the content, without markup or navigation."""

import re
from collections import Counter

import numpy as np
from selectolax.lexbor import LexborHTMLParser, LexborNode

from tui_markov.corpus import Corpus
from tui_markov.reading.books.blocks import (
    DIRECTION,
    PARAGRAPH,
    PREFORMATTED,
    SPEAKER,
    TextBlock,
    read_blocks,
)
from tui_markov.reading.document import Document, check_count, check_depth
from tui_markov.reading.wrapping import plainly_spaced, unwrap
from tui_markov.text import one_line, printable

_NEVER_TEXT = (
    "script,style,noscript,template,svg,iframe,nav,button,select,textarea,rt,rp,annotation"
)
_APPARATUS = re.compile(
    "noteref|backlink|(?:foot|end|rear)notes?|toc|loi|lot|page-?list|landmarks|index|bibliography"
    "|cover|(?:half)?titlepage|imprint|colophon|copyright-page|(?:other-)?credits"
    "|z3998:dramatis-personae"
)
"""Values of `epub:type`, and of `role` after `doc-`, that are no part of the work itself."""
_NUMBERS = ".pagenum,.pageno,.lnum,.linenum,.line-number,.fnanchor,sup.reference"
_PUBLISHERS_MARKS = f"{_NUMBERS},.pg-boilerplate,.footnote,.footnotes,#toc,.toc,[hidden],.transnote"
_SITE_FURNITURE = (
    "aside,footer,dialog,label,object,[aria-hidden=true],[role=navigation],[role=banner],"
    "[role=contentinfo],[role=search],#nav,.nav,.navbar,#menu,.menu,#sidebar,.sidebar,#footer,"
    ".footer,.headerlink,.mw-editsection,.navbox,.references,.noprint"
)
_BLOCKS = (
    "p,div,li,dt,dd,tr,blockquote,section,article,header,footer,aside,figure,figcaption,caption,"
    "summary,address,center,ul,ol,table,hr,h1,h2,h3,h4,h5,h6,pre"
)
_STYLES = {
    style: style for style in (SPEAKER, DIRECTION, PREFORMATTED, *(f"h{n}" for n in range(1, 7)))
}
# The structure is written into the tree as control characters, which the text cannot hold.
_BLOCK, _LINE, _STYLE, _CELL = "\x01", "\x02", "\x03", "\x04"

_NEEDS_NO_END = re.compile(
    "area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr"
    "|a|p|li|d[td]|t[rdh]|option"
)
_TAG_NAME = re.compile(r"<(/?[a-zA-Z][\w:-]*+)")
_SELF_CLOSED = re.compile(r"<(?!br\b)([a-zA-Z][\w:-]*+)([^<>]*+)(?<=[\s\"'\w]/)>")
_MOST_UNCLOSED = 200


def read(document: Document) -> Corpus:
    page = parse(document.text, document.name)
    title = page.css_first("head > title")
    document = document._replace(title=one_line(title.text() if title else "") or document.title)
    document.progress("Reading", None)
    return read_blocks(blocks_of(page), document, "html")


def parse(markup: str, name: str) -> LexborHTMLParser:
    """Parse HTML or XHTML. As HTML, `<span/>` would stay open and swallow what follows."""
    check_count(markup.count("<"), "tags", name)
    if "/>" in markup:
        markup = _SELF_CLOSED.sub(_opened_and_closed, markup)
    return LexborHTMLParser(_shallow(markup, name))


def _opened_and_closed(tag: re.Match[str]) -> str:
    last_word = tag[2].rpartition(" ")[2]
    is_bare_value = "=" in last_word and last_word[-2] not in "\"'"  # <a href=/hens/>
    return tag[0] if is_bare_value else f"<{tag[1]}{tag[2][:-1]}></{tag[1]}>"


def _shallow(markup: str, name: str) -> str:
    """Parsing takes time by the depth of each tag, so bound that depth.

    Old pages leave thousands of `<font>` unclosed: tags of such a kind are taken out.
    """
    tags = " ".join(_TAG_NAME.findall(markup)).lower().split()
    counts = Counter(tags)
    steps = dict.fromkeys(counts, 0)
    for tag, count in counts.items():
        if tag[0] == "/" or _NEEDS_NO_END.fullmatch(tag):
            continue
        if count - counts[f"/{tag}"] > _MOST_UNCLOSED:
            stand_in = "<hr>" if tag in _BLOCKS.split(",") else ""
            markup = re.sub(rf"(?i)</?{tag}(?=[\s/>])[^<>]*+>", stand_in, markup)
        else:
            steps |= {tag: 1, f"/{tag}": -1}
    depths = np.fromiter(map(steps.__getitem__, tags), np.int32, len(tags)).cumsum()
    check_depth(int((depths - np.minimum.accumulate(depths)).max(initial=0)), name)
    return markup


def blocks_of(page: LexborHTMLParser, *, in_book: bool = False) -> list[TextBlock]:
    """In a book, a footer or an aside is part of the text. On a site it is furniture."""
    mains = [] if in_book else page.css("main:not([hidden])") or page.css("[role=main]")
    content = mains[0] if len(mains) == 1 else page.body
    if content is None:
        return []
    unwanted = [*content.css(f"{_NEVER_TEXT},{_PUBLISHERS_MARKS}"), *_menu_entries(content)]
    unwanted += _apply_semantics(content) + ([] if in_book else _furniture(content))
    if any(node.mem_id == content.mem_id for node in unwanted) and in_book:
        return []
    for node in {node.mem_id: node for node in unwanted if node.mem_id != content.mem_id}.values():
        node.decompose(recursive=False)
    for node in content.css(f"{_BLOCKS},br,td,th"):
        tag = node.tag or ""
        if tag in ("br", "td", "th"):
            node.insert_after(_LINE if tag == "br" else _CELL)
        else:
            node.insert_before(f"{_BLOCK}{tag}{_STYLE}")
            node.insert_after(_BLOCK)
    blocks: list[TextBlock] = []
    for block in plainly_spaced(content.text()).split(_BLOCK):
        tag, _, text = block.rpartition(_STYLE)
        if tag == SPEAKER or (text and not text.isspace()):
            style = _STYLES.get(tag, PARAGRAPH)
            blocks += [(style, each) for each in _paragraphs(text, style)]
    return blocks


def _apply_semantics(content: LexborNode) -> list[LexborNode]:
    """Mark the speakers and directions that `epub:type` names, and return the apparatus."""
    apparatus = []
    for node in content.css(r"[epub\:type],[role^=doc-]"):
        named = f"{node.attrs.get('epub:type')} {node.attrs.get('role')}"
        types = {word.removeprefix("doc-") for word in named.split()}
        is_page_number = "pagebreak" in types and len(node.text(strip=True)) < 15
        if is_page_number or any(map(_APPARATUS.fullmatch, types)):
            apparatus.append(node)
        elif "z3998:stage-direction" in types and node.text(strip=True)[:1] not in "[(":
            is_block = node.tag in _BLOCKS.split(",")
            node.insert_before(f"{_BLOCK}{DIRECTION}{_STYLE}" if is_block else "[")
            node.insert_after(_BLOCK if is_block else "]")
            if is_block:
                node.unwrap()
        elif "z3998:persona" in types and (speech := node.parent) and _opens(node, speech):
            node.insert_before(f"{_BLOCK}{SPEAKER}{_STYLE}")
            node.insert_after(_BLOCK)
            speech.insert_after(f"{_BLOCK}{SPEAKER}{_STYLE}{_BLOCK}")
    return apparatus


def _opens(name: LexborNode, speech: LexborNode) -> bool:
    """Whether a name labels a speech, and is not just mentioned in a direction."""
    is_first = not (name.prev and name.prev.text(strip=True))
    return is_first and "stage-direction" not in (speech.attrs.get("epub:type") or "")


def _menu_entries(content: LexborNode) -> list[LexborNode]:
    """Links that are the whole of their item, as in a table of contents."""

    def is_alone(link: LexborNode) -> bool:
        beside = filter(None, (link.prev, link.next))
        return all(node.tag in ("ul", "ol") or not node.text(strip=True) for node in beside)

    links = content.css("li > a[href],p > a[href*='#'],td > a[href*='#']")
    anchors = [node for node in content.css("a[href^='#']") if node.text() in ("#", "¶")]
    return [*filter(is_alone, links), *anchors]


def _furniture(content: LexborNode) -> list[LexborNode]:
    """What a site puts around its text. An element that holds most of the page is none."""
    banners = [node for node in content.css("body > header") if not node.css_first("h1")]
    found = [*content.css(_SITE_FURNITURE), *banners]
    most = 0.8 * len(content.text(strip=True)) if found else 0
    return [node for node in found if len(node.text(strip=True)) < most]


def _paragraphs(text: str, style: str) -> list[str]:
    if style == PREFORMATTED:
        return [printable(text.replace(_LINE, "\n"))]
    if not text.isprintable() or "  " in text:
        lines = [" ".join(unwrap(line).split()) for line in text.split(_LINE)]
        text = "\n".join(lines)
        if _CELL in text:
            text = "\t".join(filter(None, map(str.strip, text.split(_CELL))))
        text = printable(text)
    if style != PARAGRAPH:
        return [text]
    return list(filter(None, map(str.strip, text.split("\n\n"))))
