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
    skipped_level = 0
    for line in document.watch(_FORMULA.sub(_inline, document.text).split("\n")):
        if heading := HEADING.match(line):
            level = len(heading[1])
            if level <= skipped_level or not skipped_level:
                skipped_level = level if _APPARATUS.fullmatch(heading[2]) else 0
            if not skipped_level:
                passages.heading(heading[2], level)
        elif not skipped_level:
            passages.add(" ".join(line.split()) if "  " in line else line)
    return passages.corpus("prose", "wikipedia")


def _inline(formula: re.Match[str]) -> str:
    symbols, *tex = _TEX.split(formula[0], maxsplit=1)
    return f" {''.join(symbols.split())}" if tex else formula[0]
