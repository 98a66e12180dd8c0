"""Aozora Bunko's Japanese books, without the ruby, the typists' notes and the colophon."""

import re

from tui_markov.corpus import Corpus
from tui_markov.reading.books.headings import CHAPTER
from tui_markov.reading.document import Document
from tui_markov.reading.passages import Passages

_LEGEND = re.compile(r"\n-{20,}\n.{0,9999}?\n-{20,}\n", re.DOTALL)
_COLOPHON = "\n底本："
_MARKUP = re.compile(r"《[^《》\n]{1,99}+》|｜|※?［＃(?:[^［］\n]|［[^［］\n]{0,99}+］){1,500}+］")


def matches(text: str) -> bool:
    return _COLOPHON in text[-5000:] or "［＃" in text[:20_000]


def read(document: Document) -> Corpus:
    text = document.text.strip().partition(_COLOPHON)[0]
    title = document.title
    if legend := _LEGEND.search(text, 0, 11_000):
        title, text = _MARKUP.sub("", text.partition("\n")[0]), text[legend.end() :]
    passages = Passages(title)
    for line in document.watch(text.split("\n")):
        if "見出し］" in line:
            passages.heading(_MARKUP.sub("", line), CHAPTER)
        else:
            passages.add(_MARKUP.sub("", line))
    return passages.corpus("prose", "aozora")
