"""Plain text: a passage a paragraph. Wrapped prose is unwrapped, and verse keeps its lines."""

from collections.abc import Iterator
from itertools import pairwise

from tui_markov.corpus import Corpus
from tui_markov.reading.books.contents import without_contents
from tui_markov.reading.books.headings import CHAPTER, SUBHEADING, add_heading, readable
from tui_markov.reading.document import Document
from tui_markov.reading.passages import Passages
from tui_markov.reading.wrapping import (
    SENTENCE_ENDS,
    Margin,
    dedent,
    is_rule,
    sample_lines,
    unwrap,
)

_LONGEST_LINE_OF_VERSE = 110


def read(document: Document) -> Corpus:
    if (line := document.text.strip()) and "\n" not in line:
        return Corpus.of([line], title=document.title, kind="prose", format="text")
    text = without_contents(document.text)
    lines = sample_lines(text)
    margin = Margin.of(lines)
    is_solid = 40 * lines.count("") < len(lines)
    passages = Passages(document.title)
    after_gap = False
    for block in document.watch(text.split("\n\n")):
        after_gap = after_gap or not block or block[0] == "\n"
        if block := block.lstrip("\n").rstrip():
            for paragraph in _paragraphs(block, margin) if is_solid else (block,):
                _add(passages, paragraph, margin, after_gap)
                after_gap = False
    return passages.corpus("prose", "text")


def _add(passages: Passages, block: str, margin: Margin, after_gap: bool) -> None:
    bare = block.lstrip()
    if is_rule(bare) or add_heading(passages, bare):
        return
    # Inside a chapter, a line in capitals is a slogan or a signboard. Elsewhere it is a title.
    is_shouted = after_gap and len(bare) < 100 and bare.isupper() and bare[0].isalnum()
    if is_shouted and not passages.is_within(CHAPTER):
        passages.heading(bare, SUBHEADING, readable(bare))
    elif "\n" not in block:
        passages.add(bare)
    elif margin.broke(block):
        passages.add(unwrap(bare))
    elif len(bare) > _LONGEST_LINE_OF_VERSE * (bare.count("\n") + 1):
        for line in bare.split("\n"):
            _add(passages, line, margin, after_gap=False)
    else:
        passages.add(dedent(bare))


def _paragraphs(block: str, margin: Margin) -> Iterator[str]:
    """Without blank lines, a paragraph ends with a sentence: short, or before an indent."""
    lines = block.split("\n")
    if margin.width > 135:
        yield from lines
        return
    start = 0
    if margin.wrapped:
        for stop, (line, after) in enumerate(pairwise(lines), 1):
            indents = after[0].isspace() and not line[0].isspace()
            ends = line.endswith(SENTENCE_ENDS) or (stop == start + 1 and not after[0].islower())
            if indents or (ends and len(line) + len(after.partition(" ")[0]) < 0.93 * margin.width):
                yield "\n".join(lines[start:stop])
                start = stop
    yield "\n".join(lines[start:])
