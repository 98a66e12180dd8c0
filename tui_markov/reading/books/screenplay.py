"""Screenplays, and plays set like them: a name in capitals, with no colon, above each speech."""

import re
from collections import Counter
from itertools import pairwise

from tui_markov.corpus import Corpus, Speaker
from tui_markov.reading.books.headings import CHAPTER, add_heading
from tui_markov.reading.books.labels import is_person
from tui_markov.reading.books.play import add_speech, is_entrance
from tui_markov.reading.document import Document
from tui_markov.reading.passages import Passages
from tui_markov.reading.wrapping import is_rule, unwrap

_CUE = re.compile(r"([^\W\d_][\w .'’#&/-]{0,35}+)(?:\([^()]{1,40}+\) ?){0,3}")
"""A name, and perhaps marks such as `(V.O.)`."""
_SCENE = re.compile(r"(?:\d{1,3}[A-Z]?\.? ++)?(?:INT|EXT|I/E|ИНТ|НАТ)[. /]")
_PAGE_MARK = re.compile(r"\d{1,3}\.|\((?:MORE|CONTINUED)\)|CONTINUED:(?: \(\d+\))?")
_PARENTHETICAL = re.compile(r"^\(([^()]{1,200}+)\)$", re.MULTILINE)


def has_cues(lines: list[str]) -> bool:
    """Whether many blocks open with a name, and the names come back, as titles would not."""
    lines = ["", *_parted([line.strip() for line in lines]), ""]
    starts = [n for n, (before, line) in enumerate(pairwise(lines), 1) if line and not before]
    names = Counter(name for n in starts if lines[n + 1] and (name := _name(lines[n])))
    returning = [count for count in names.values() if count > 1]
    if any(_SCENE.match(lines[n]) for n in starts):
        return 5 * names.total() >= len(starts)
    return len(returning) > 1 and 2 * sum(returning) >= len(starts)


def read(document: Document) -> Corpus:
    lines = _parted([line.strip() for line in document.text.split("\n")])
    blocks = "\n".join(line for line in lines if not _PAGE_MARK.fullmatch(line)).split("\n\n")
    blocks = [block for block in map(str.strip, blocks) if block and not is_rule(block)]
    is_film = any(map(_SCENE.match, blocks))  # where no speech is verse, and the rest is action
    passages = Passages(document.title)
    speaker = None
    for block in document.watch(blocks):
        first, _, speech = block.partition("\n")
        if _SCENE.match(first):
            passages.heading(first, CHAPTER)
            passages.direction(speech)
        elif speech and (name := _name(first)):
            speaker = Speaker(name)
            (_add_dialogue if is_film else add_speech)(passages, speech, speaker)
        elif add_heading(passages, block):
            speaker = None
        elif is_film:
            passages.direction(block)
        elif is_entrance(first):
            passages.direction(first)
            add_speech(passages, speech, speaker)
        else:
            add_speech(passages, block, speaker)
    return passages.corpus("play", "screenplay")


def _parted(lines: list[str]) -> list[str]:
    """A play that was copied from a web page has no blank line before each name, so add one."""
    if 10 * lines.count("") > len(lines) or 15 * sum(map(str.isupper, lines)) < len(lines):
        return lines
    opens = (line.isupper() or is_entrance(line) or line.startswith("SCENE") for line in lines)
    return [part for line, gap in zip(lines, opens, strict=True) for part in ("", line)[not gap :]]


def _name(line: str) -> str | None:
    cue = _CUE.fullmatch(line)
    name = cue[1].strip() if cue else ""
    is_name = name.isupper() and name.count(" ") < 4 and not _SCENE.match(name)
    return name if is_name and is_person(name) else None


def _add_dialogue(passages: Passages, speech: str, speaker: Speaker) -> None:
    for number, piece in enumerate(_PARENTHETICAL.split(speech)):
        if number % 2:
            passages.direction(piece)
        else:
            passages.add(unwrap(piece), speaker)
