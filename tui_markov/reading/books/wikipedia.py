"""Wikipedia's plain-text extracts: a paragraph a line, under `== Headings ==`."""

import re

from tui_markov.corpus import Corpus
from tui_markov.reading.document import Document
from tui_markov.reading.passages import Passages

HEADING = re.compile(r"^(={2,6}) ([^=\n]+) ={2,6} *$", re.MULTILINE)
_APPARATUS = re.compile(
    "see also|references|notes|footnotes|citations|sources|bibliography|further reading"
    "|external links|siehe auch|literatur|weblinks|einzelnachweise|voir aussi|notes et références"
    "|liens externes|véase también|referencias|enlaces externos",
    re.IGNORECASE,
)
# A formula comes as a symbol on each of many indented lines, and then once more in TeX.
_FORMULA = re.compile(r"\n(?<!\n\n)\n*+(?: {2}.*+\n++)++")
_TEX = re.compile(r"\{\\(?:display|text)style ")


def read(document: Document) -> Corpus:
    passages = Passages(document.title)
    for line in document.watch(
        _without_apparatus(_FORMULA.sub(_inline, document.text)).split("\n")
    ):
        if heading := HEADING.match(line):
            passages.heading(heading[2], len(heading[1]))
        else:
            passages.add(" ".join(line.split()) if "  " in line else line)
    return passages.corpus("prose", "wikipedia")


def _without_apparatus(text: str) -> str:
    """An article ends with such sections. One in the middle of a text is part of it."""
    stop = len(text)
    for heading in reversed([each for each in HEADING.finditer(text) if len(each[1]) == 2]):
        if not _APPARATUS.fullmatch(heading[2]):
            break
        stop = heading.start()
    return text[:stop]


def _inline(formula: re.Match[str]) -> str:
    symbols, *tex = _TEX.split(formula[0], maxsplit=1)
    return f" {''.join(symbols.split())}" if tex else formula[0]
