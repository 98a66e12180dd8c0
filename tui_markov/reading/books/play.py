"""Plays and transcripts: `NAME:` before each speech, on its line or above it."""

import re
from functools import cache

from tui_markov.corpus import Corpus, Speaker
from tui_markov.reading.books.contents import without_contents
from tui_markov.reading.books.headings import add_heading
from tui_markov.reading.books.labels import is_person, label_pattern
from tui_markov.reading.document import Document
from tui_markov.reading.passages import Passages
from tui_markov.reading.wrapping import dedent, is_rule, sample_lines, unwrap

_ANY_LABEL = r"\n[ \t]{0,40}+([^\s:][^\n:]{0,40}+)():(?=\s|$)"
_DIRECTION = re.compile(
    r"(?<!\w)\[([^\[\]]{1,2000}+)(?:\]|\Z)"
    r"|\A\(([^()]{1,1000}+)\)|^\(([^()]{1,1000}+)\)$|"
    r"(?:^|(?<=[.?!] ))[_*]([^_*]{1,2000}+)[_*]\.?$|\A_([^_]{1,40}+)_(?= [A-Z])",
    re.MULTILINE,
)
_LOWER_CASE = "'?[a-zß-öø-ÿα-ωа-я]"
_RUNS_ON = re.compile(rf"\n(?={_LOWER_CASE})")
_IRREGULAR_LINE = re.compile(rf"\n(?:\s|{_LOWER_CASE})")
"""A blank, indented or run-on line. Most speeches have none, and are taken as they stand."""
_VERSE = re.compile(rf"((?:\n(?!{_LOWER_CASE}).*+){{4,}}+)")
_BRACKETED = re.compile(r"\[[^\[\]]{1,2000}+\]")
_ENTRANCE = re.compile(r"(?:Re-enter|Enter|Exit|Exeunt)\b")
_CAST = re.compile(r"\n\s{0,9}DRAMATIS PERSON(?:AE|Æ)\.?\n(?s:.{0,6000}?)(?=\n\s{0,40}+ACT I\b)")
_HEADING_LINE = re.compile(r"\n((?:ACT|SCENE|CHAPTER|PART|Act|Scene|Chapter) [\dIVXL]+\b.*)")


def read(document: Document) -> Corpus:
    text = _CAST.sub("\n", without_contents(document.text), count=1)
    passages = Passages(document.title)
    add_speeches(passages, text, label_pattern(sample_lines(text)) or _ANY_LABEL, document)
    return passages.corpus("play", "play")


def add_speeches(passages: Passages, text: str, labels: str, document: Document) -> None:
    """Add a stretch of dialogue. `labels` is the pattern that `label_pattern` found."""
    # What precedes the first label, and then a name, a manner and a speech for each.
    pieces = re.split(labels, _HEADING_LINE.sub(r"\n\n\1\n\n", f"\n\n{text}"))
    named = cache(lambda name: Speaker(name.strip()) if is_person(name) else None)
    speaker = None
    _add_blocks(passages, f"\n\n{pieces[0]}", speaker)
    for number in document.watch(range(1, len(pieces), 3)):
        name, manner, speech = pieces[number : number + 3]
        if not (person := named(name)):
            speech = f"\n\n{name}{f' ({manner})' if manner else ''}:{speech}"
        elif manner:
            passages.direction(manner)
        speaker = person or speaker
        if _IRREGULAR_LINE.search(speech) or _may_direct(speech):
            _add_blocks(passages, speech, speaker)
        else:
            passages.add(speech, speaker)


def add_speech(passages: Passages, speech: str, speaker: Speaker | None) -> None:
    """Add a speech, with each direction in it as a passage of its own."""
    speech = dedent(speech)
    has_direction = _may_direct(speech)
    for number, piece in enumerate(_DIRECTION.split(speech) if has_direction else (speech,)):
        if not piece:
            continue
        if number % (_DIRECTION.groups + 1):
            passages.direction(piece.replace("_", ""))
        elif not has_direction or (piece := piece.lstrip(".:, ").strip()):
            passages.add(_unwrap_prose(piece) if _RUNS_ON.search(piece) else piece, speaker)


def is_entrance(block: str) -> bool:
    return bool(_ENTRANCE.match(block))


def _may_direct(speech: str) -> bool:
    return "[" in speech or "(" in speech or "_" in speech or "*" in speech


def _unwrap_prose(speech: str) -> str:
    """Join lines, except those of a song or a letter in verse, which all open with a capital."""
    if 3 * len(_RUNS_ON.findall(speech)) < speech.count("\n"):  # verse, with a line turned over
        return _RUNS_ON.sub(" ", speech)
    pieces = _VERSE.split(speech)
    pieces[::2] = map(unwrap, pieces[::2])
    return "".join(pieces)


def _add_blocks(passages: Passages, text: str, speaker: Speaker | None) -> None:
    """Add all that lies between two labels: a speech, then perhaps headings and directions."""
    speech, *blocks = text.split("\n\n")
    add_speech(passages, speech.strip(), speaker)
    for block in filter(None, map(str.strip, blocks)):
        if _BRACKETED.fullmatch(block):
            passages.direction(block[1:-1].replace("_", ""))
        elif add_heading(passages, block):
            speaker = None
        elif is_entrance(block):
            passages.direction(block)
        elif not is_rule(block):
            add_speech(passages, block, speaker)
