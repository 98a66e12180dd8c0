"""A list: a passage for each line that is not blank, exactly as it is written."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tui_markov.corpus import Corpus
from tui_markov.reading.document import Document, check_count
from tui_markov.reading.wrapping import Margin, sample_lines

_ONE_WORD = re.compile(r"(?!(?=.{5}).*[\u3400-\u9fff])[^\W\d_]{1,30}(?:['’-][^\W\d_]{1,20}){0,2}")
"""More than four characters, with a Chinese one among them, are a phrase."""
_SEPARATOR = re.compile(",? and |[,;、，\n]")
_QUOTES = "\"'“”. \t"
_STRETCH = 1 << 18
MANY_NAMES = 50
"""Fewer single words than this are names only where nobody asked for plain lines."""


def read(document: Document, *, asked_for: bool = True) -> Corpus:
    parts = []
    for stretch in _stretches(document):
        if lines := list(filter(None, map(str.strip, stretch.split("\n")))):
            parts.append(Corpus.of(lines, title=document.title, kind="lines", format="lines"))
    corpus = Corpus.join(parts, document.title)
    fewest, most_words = (MANY_NAMES, 1) if asked_for else (5, 3)
    if len(corpus) >= fewest and are_names(sample_lines(document.text), most_words):
        return replace(corpus, kind="names")
    return corpus


def listed_names(text: str) -> str | None:
    """The text with a name on each line, if it is names with commas between them."""
    head = text[:5000]
    names = [name.strip(_QUOTES) for name in _SEPARATOR.split(head)]
    breaks = head.strip().count("\n")
    is_listed = len(names) > (8 if 2 * head.count(",\n") > breaks else 4 * (breaks + 1))
    if not (is_listed and are_names(names, most_words=3)):
        return None
    check_count(text.count(","), "names", "The list")
    return "\n".join([name.strip(_QUOTES) for name in _SEPARATOR.split(text)])


def is_list(lines: list[str]) -> bool:
    """Whether lines are short and separate: not paragraphs, wrapped prose or verse."""
    written = list(filter(None, lines))
    if len(written) < 2:
        return False
    if are_names(written):
        return True
    gaps = sum(1 for before, line in pairwise(lines) if before and not line)
    has_stanzas = (gaps > 1 and len(written) < 15 * gaps) or len(written) <= 2 * gaps
    leads_on = sum(line.endswith((",", ";", ":", "—", "--")) for line in written)
    is_verse = 5 * leads_on >= len(written)
    is_long = sum(map(len, written)) > 200 * len(written)
    return not (has_stanzas or is_verse or is_long or Margin.of(lines).wrapped)


def are_names(texts: Sequence[str], most_words: int = 1) -> bool:
    """Whether nearly every text is one alphabetic word, or a few with capitals: `Mary Jane`."""
    names = [words for text in texts if (words := text[:100].split())]
    count = sum(
        len(words) <= most_words
        and (len(words) == 1 or all(map(str.istitle, words)))
        and all(map(_ONE_WORD.fullmatch, words))
        for words in names
    )
    return count >= 0.9 * len(names) > 0


def _stretches(document: Document) -> Iterator[str]:
    """Whole lines, some thousands at a time: a string for every line at once takes much memory."""
    text, start = document.text, 0
    while start < len(text):
        document.progress("Reading", start / len(text))
        stop = text.find("\n", start + _STRETCH) + 1 or len(text)
        yield text[start:stop]
        start = stop
