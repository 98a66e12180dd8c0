"""Make a corpus of the blocks of a marked-up text, finding its speakers if it is dialogue."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from tui_markov.corpus import Corpus, Speaker
from tui_markov.reading.books import plain, play
from tui_markov.reading.books.labels import is_person, label_pattern
from tui_markov.reading.books.songs import without_section_tags
from tui_markov.reading.document import Document
from tui_markov.reading.passages import Passages
from tui_markov.reading.wrapping import is_rule

TextBlock = tuple[str, str]
"""A style and a text. The style is one of those below, or `h1` to `h9` for a heading."""
PARAGRAPH = "p"
PREFORMATTED = "pre"
DIRECTION = "direction"
SPEAKER = "speaker"
"""The name of whoever says the next paragraphs. With no text, it ends the speech."""

_NAME = re.compile(r"([^\W\d_][\w.'’-]{0,24}+(?: [\w.'’&-]{1,24}+){0,4}+)(?: ?\([^()]{1,40}+\))?:?")
_ENCLOSED = re.compile(r"[(\[]([^()\[\]]*+)[)\]]\.?")
_TIMED_NAME = re.compile(r"\A[\d:.]{5,15} --> [\d:.]{5,15}\n(.{1,60})\n")
"""How Teams opens each speech of a meeting."""
_SAMPLE = 400


def read_blocks(blocks: list[TextBlock], document: Document, format: str) -> Corpus:
    typed = "\n\n".join(text for style, text in blocks if style == PREFORMATTED)
    if format != "markdown" and len(typed) > 0.9 * sum(len(text) for _, text in blocks):
        return replace(plain.read(document._replace(text=typed)), format=format)
    if any(_TIMED_NAME.match(text) for _, text in blocks[:20]):
        blocks = [(style, _TIMED_NAME.sub(r"\1: ", text)) for style, text in blocks]
    passages = Passages(document.title)
    paragraphs = [text for style, text in blocks if style == PARAGRAPH]
    middle = max(len(paragraphs) - _SAMPLE, 0) // 2
    sample = paragraphs[middle : middle + _SAMPLE]
    is_marked = any(style == SPEAKER for style, _ in blocks)
    if not is_marked and (labels := label_pattern("\n\n".join(sample).split("\n"))):
        for style, run in groupby(blocks, itemgetter(0)):
            if style == PARAGRAPH:
                play.add_speeches(passages, "\n\n".join(text for _, text in run), labels, document)
            else:
                _add(passages, list(run), document)
        return passages.corpus("play", format)
    if not is_marked and _alternate_with_names(sample):
        blocks = _with_speakers(blocks)
    speeches = _add(passages, blocks, document)
    return passages.corpus("play" if 3 * speeches > len(paragraphs) else "prose", format)


def _add(passages: Passages, blocks: list[TextBlock], document: Document) -> int:
    """Add the blocks, and return how many of them were speeches."""
    speaker, speeches = None, 0
    for style, text in document.watch(blocks):
        if style == PARAGRAPH and speaker:
            play.add_speech(passages, text.replace("\t", " "), speaker)
            speeches += 1
        elif style == PARAGRAPH:
            if not is_rule(text):
                passages.add(without_section_tags(text).replace("\t", " "))
        elif style == PREFORMATTED:
            passages.add(text)
        elif style == SPEAKER:
            name = " ".join(text.split()).rstrip(".:")
            speaker = Speaker(name) if name else None
        elif style == DIRECTION:
            passages.direction(enclosed[1] if (enclosed := _ENCLOSED.fullmatch(text)) else text)
        else:
            passages.heading(text, int(style[1]))
            speaker = None
    return speeches


def _alternate_with_names(paragraphs: list[str]) -> bool:
    """Whether about every other paragraph is a name in capitals that comes back."""
    names = Counter(name for text in paragraphs if (name := _name(text)) and name.isupper())
    returning = [count for count in names.values() if count > 1]
    return len(returning) > 1 and 4 * sum(returning) > len(paragraphs)


def _with_speakers(blocks: list[TextBlock]) -> list[TextBlock]:
    marked: list[TextBlock] = []
    for style, text in blocks:
        follows_name = bool(marked) and marked[-1][0] == SPEAKER
        name = _name(text) if style == PARAGRAPH and not follows_name else None
        if name and not (name.endswith(".") and name[-2].islower()):
            marked.append((SPEAKER, name))
        elif style == PARAGRAPH and not follows_name and play.is_entrance(text):
            marked.append((DIRECTION, text))
        else:
            marked.append((style, text))
    return marked


def _name(text: str) -> str | None:
    found = _NAME.fullmatch(text)
    is_name = found and (found[1].isupper() or found[1].istitle()) and not play.is_entrance(text)
    return found[1] if found and is_name and is_person(found[1]) else None
