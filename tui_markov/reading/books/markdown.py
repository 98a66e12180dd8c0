"""Markdown, with the additions of GitHub, MkDocs and Obsidian: the text without its markup."""

import re
from itertools import groupby
from textwrap import dedent
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tui_markov.corpus import Corpus
from tui_markov.errors import CorpusError
from tui_markov.reading.books.blocks import PARAGRAPH, PREFORMATTED, TextBlock, read_blocks
from tui_markov.reading.document import Document
from tui_markov.reading.wrapping import runs_on, unwrap
from tui_markov.text import one_line, printable

_MAX_NESTING = 100
_MAX_INLINE_NESTING = 5
"""Markup deeper than this stays as text. The parser's time on brackets grows with it."""
_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?=[\w-]+ ?[:=])"
    r"((?:(?:[\w\"][\w\" .-]{0,40}[:=].*|[ \t#\[\]-].*)?\n){1,200}?)\1[ \t]*(?:\n|\Z)"
)
_COMMENT = re.compile(r"\n%%\n(?:(?!%%).*+\n){0,500}+%%(?=\n|\Z)")
_ENDS = {"<!--": "-->", **{f"<{tag}": f"</{tag}" for tag in ("script", "style", "pre", "textarea")}}
"""HTML that, at the start of a line, hides all until its end."""
_TITLE = re.compile(r"^title ?[:=] +[\"']?(.+?)[\"']?[ \t]{0,9}$", re.MULTILINE)
_ADMONITION = re.compile(
    r"\n( *+)(?:!!!|\?\?\?\+?|===\+?) [\w\"].*+((?:\n(?:\1 {4}.*+| *+(?=\n)))++)"
)
_CALLOUT = re.compile(r"\n( *+>[> ]*+)\[![\w-]{1,30}+\][+-]?(.*)")
_ANY_MARKUP = re.compile(r"[*_`\[<~\\&{:%=^/]")
_ANY_ADDITION = re.compile(r"[\[{:%=^/]")
_ADDITIONS = re.compile(
    r"!\[\[[^\[\]]{1,300}+\]\] ?"  # an embedded file
    r"|(?<!\w)\[\[(?:[^\[\]|]{1,200}+\\?\|)?([^\[\]#^]{0,200}+)[^\[\]]{0,200}+\]\]"  # a wiki link
    r"|(?<![\w\]])\[([^\[\]]{1,500}+)\]\[[^\[\]\n]{0,200}+\]"  # a link defined elsewhere
    r"|\[\^[^\[\]]{1,40}+\](?:: )?"  # a footnote's mark
    r"|\A\[[ xX]\] |:(?:material|octicons|fontawesome|simple)-[\w-]++:"  # a task's box, or an icon
    r"|^(?::::|///).*+\n?"  # the fence of an admonition
    r"|(?<!\S)==([^=\s][^=\n]{0,500}+)=="  # a highlight
    r"|%%[^%]{0,2000}+%%(?!\w)| \^[\w-]{4,20}+\Z"  # a comment, or a block's id
    r"| ?\{(?:%[^{}]{0,500}+|\{[#<%][^{}]{0,500}+\}|:? ?[#.][\w-][^{}\n]{0,200}+)\}",  # for a tool
    re.MULTILINE,
)
_HARD_BREAK, _LESS_THAN = "\x02", "\x05"


class _Parser(MarkdownIt):
    """Link targets are thrown away, so they are neither checked nor put in normal form."""

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return True

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url


def read(document: Document) -> Corpus:
    front = _FRONT_MATTER.match(document.text)
    text = document.text[front.end() :] if front else document.text
    # MkDocs indents the body of a note, which would make it code.
    text = _ADMONITION.sub(lambda note: f"\n\n{dedent(note[2])}\n", f"\n{text}")
    text = _CALLOUT.sub(r"\n\1\2\n\1", _COMMENT.sub("", text))
    for start, end in _ENDS.items():  # One that never ends is meant as text.
        ended, mark, rest = text.rpartition(end)
        text = ended + mark + rest.replace(start, _LESS_THAN + start[1:])
    blocks = _blocks(text, document)
    named = _TITLE.search(front[2]) if front else None
    title = named[1] if named else blocks[0][1] if blocks and blocks[0][0] == "h1" else ""
    return read_blocks(
        blocks, document._replace(title=one_line(title) or document.title), "markdown"
    )


def _blocks(text: str, document: Document) -> list[TextBlock]:
    parser = _Parser("commonmark", {"maxNesting": _MAX_NESTING}).enable(["table", "strikethrough"])
    links: dict[str, Any] = {}
    tokens: list[Token] = []
    parser.block.parse(text, parser, links, tokens)
    parser.options["maxNesting"] = _MAX_INLINE_NESTING
    blocks: list[TextBlock] = []
    opener = Token("", "", 0)
    for token in document.watch(tokens):
        if token.level >= _MAX_NESTING - 1:  # The parser drops whatever lies deeper.
            raise CorpusError(
                f"{document.name} has lists or quotations nested too deeply. Use --format text."
            )
        if token.type == "inline" and (words := _plain(token.content, parser, links)):
            if opener.tag in ("td", "th") and blocks and blocks[-1][1].endswith("\t"):
                words = blocks.pop()[1] + words
            style = opener.tag if opener.type == "heading_open" else PARAGRAPH
            blocks.append((style, words + "\t" * (opener.tag in ("td", "th"))))
        elif token.type == "tr_close" and blocks:
            blocks[-1] = blocks[-1][0], blocks[-1][1].rstrip("\t")
        elif token.type in ("fence", "code_block"):
            blocks.append((PREFORMATTED, token.content.replace(_LESS_THAN, "<")))
        elif token.type == "html_block":
            from tui_markov.reading.books import html

            blocks += html.blocks_of(html.parse(token.content, document.name), in_book=True)
        opener = token
    return blocks


def _plain(source: str, parser: MarkdownIt, links: dict[str, Any]) -> str:
    """The words of a paragraph. Code spans stay as they are written."""
    if not _ANY_MARKUP.search(source):
        return _joined(source.replace("  \n", _HARD_BREAK))
    pieces = []
    tokens = parser.inline.parse(source, parser, links, [])
    for is_code, run in groupby(tokens, lambda token: token.type == "code_inline"):
        text = "".join(map(_text_of, run))
        pieces.append(
            text if is_code or not _ANY_ADDITION.search(text) else _ADDITIONS.sub(r"\1\2\3", text)
        )
    return _joined("".join(pieces))


def _text_of(token: Token) -> str:
    if token.type == "softbreak":
        return "\n"
    if token.type == "hardbreak" or (token.type == "html_inline" and token.content[:3] == "<br"):
        return _HARD_BREAK
    return "" if token.type in ("image", "html_inline") else token.content


def _joined(text: str) -> str:
    """Keep the line breaks that are marked as such, and those of short lines of verse."""
    text = text.replace(_LESS_THAN, "<")
    is_verse = ",\n" in text and len(text) < 45 * (text.count("\n") + 1) and not runs_on(text)
    lines = text.replace("\n", _HARD_BREAK if is_verse else "\n").split(_HARD_BREAK)
    return printable("\n".join([" ".join(unwrap(line).split()) for line in lines])).strip()
