"""Make generated text read as whole sentences: capitals, full stops, and quotes that balance."""

import re
from collections.abc import Mapping
from itertools import accumulate, pairwise
from weakref import WeakKeyDictionary

import numpy as np

from tui_markov.index.arrays import SEPARATOR, Bools, Ints
from tui_markov.index.characters import Character, categories_of, codes_at
from tui_markov.index.index import SENTENCE_END, UNSPOKEN, Index
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.batch import Sentences
from tui_markov.ngram.steps import FRESH, Steps
from tui_markov.replies.spelling import spell

_OPEN_END = re.compile(r"[,;:]$|(?<=\w)$")
_PAIRS = dict(zip("([{“‘«「『（\"'„", ")]}”’»」』）\"'“", strict=True))
"""Each opening mark's closing mark."""
_MARK = re.compile(f"[{re.escape(''.join({*_PAIRS, *_PAIRS.values()}))}]")
_ELISION = re.compile(
    r"(?:t(?:is|was|were|will|would|ween|wixt|il|ill)?|em|gainst|mongst|cause|s|n|\d\ds?)\b", re.I
)
_EMOTICON = re.compile(r"(?<![^\s])[:;=]'?-?[()]+|(?<=\w):-?[()]+(?!\S)")

_styles: WeakKeyDictionary[Index, tuple[bool, bool]] = WeakKeyDictionary()


def mend_answer(index: Index, steps: Steps) -> dict[int, str]:
    """New spellings by token number, which make each clause of an answer read as a sentence.

    It loses a novel's quotation marks, and gains a capital and a full stop if the corpus uses them.
    """
    if index.corpus.traits.has_syntax:
        return {}
    spelled = spell(index, steps, "").split(SEPARATOR)
    gaps = [piece.removesuffix(piece.lstrip()) for piece in spelled]
    pieces = _within_speech(index, steps, [piece.lstrip() for piece in spelled])
    has_capitals, has_full_stops = sentence_style(index)
    for start, stop in pairwise([*np.flatnonzero(steps.flags & FRESH).tolist(), len(steps)]):
        whole = balanced([gaps[n] + pieces[n] for n in range(start, stop)])
        pieces[start:stop] = [piece.lstrip() for piece in whole]
        if solid := [n for n in range(start, stop) if pieces[n]]:
            first, last = solid[0], solid[-1]
            if has_capitals:
                pieces[first] = re.sub(r"\w", lambda m: m[0].upper(), pieces[first], count=1)
            if index.ids[steps.positions[last] + 1] != BOUNDARY_ID or pieces[last][-1] in ",;:":
                needs_full_stop = index.spaced and (has_full_stops or stop < len(steps))
                pieces[last] = _OPEN_END.sub("." * needs_full_stop, pieces[last], count=1)
    return {n: piece for n, piece in enumerate(pieces) if piece != spelled[n].lstrip()}


def _within_speech(index: Index, steps: Steps, spelled: list[str]) -> list[str]:
    """Each token, less what lies outside the quotation that it is in."""
    speech, pieces = index.speech, list(spelled)
    starts, stops = index.byte_starts(steps.positions), index.byte_stops[steps.positions]
    for number, quotation in enumerate(np.searchsorted(speech.starts, stops, "right") - 1):
        if quotation >= 0 and starts[number] <= speech.stops[quotation] and pieces[number]:
            start = max(starts[number], speech.starts[quotation])
            pieces[number] = index.corpus.text(start, min(stops[number], speech.stops[quotation]))
    return pieces


def is_clean(index: Index, sentences: Sentences) -> Bools:
    """Which start with a capital and end with a full stop. Each counts only if the corpus does."""
    first, last = sentences.positions[sentences.starts], sentences.positions[sentences.stops - 1]
    return np.asarray(_ends(index, first, last)[list(sentence_style(index))].all(axis=0))


def sentence_stops(index: Index, steps: Steps) -> Ints:
    """The numbers of steps that end on a full stop, or a passage where the corpus has few stops."""
    ids, marks = index.ids[steps.positions], index.marks[steps.positions]
    is_end = marks & SENTENCE_END > 0
    if index.corpus.traits.has_syntax or not sentence_style(index)[1]:
        following = np.append(ids[1:], index.ids.take(steps.positions[-1:] + 1, mode="clip"))
        is_end |= following == BOUNDARY_ID
    return np.flatnonzero(is_end & (ids != BOUNDARY_ID) & (marks & UNSPOKEN == 0)) + 1


def sentence_style(index: Index) -> tuple[bool, bool]:
    """Whether most sentences of the corpus start with a capital, and end with a full stop."""
    if index not in _styles:
        sample = index.sentence_starts[:: len(index.sentence_starts) // 200 + 1]
        capitals, full_stops = _ends(index, sample, index.sentences_at(sample)[1]).mean(axis=1)
        _styles[index] = bool(capitals > 0.75), bool(full_stops > 0.75)
    return _styles[index]


def _ends(index: Index, first: Ints, last: Ints) -> Bools:
    """Two rows: which sentences start with no small letter, and which end with a full stop."""
    initials = codes_at(index.corpus.data, index.byte_starts(first))[0]
    is_capital = categories_of(initials) != Character.LOWER_CASE
    return np.array([is_capital, index.marks[last] & SENTENCE_END > 0])


def balanced(pieces: list[str]) -> list[str]:
    """The pieces of a text without its unmatched marks. If it has none, the same list."""
    if not (strays := set(unmatched("".join(pieces)))):
        return pieces
    return [
        "".join(mark for at, mark in enumerate(piece, start) if at not in strays)
        for start, piece in zip(accumulate(map(len, pieces), initial=0), pieces, strict=False)
    ]


def respelled(drawn: list[str], kept: list[str]) -> dict[int, str]:
    """By token number: each piece that was changed, without the white space before it."""
    changes = () if kept is drawn else enumerate(kept)
    return {number: piece.lstrip() for number, piece in changes if piece != drawn[number]}


def with_mends(spelled: str, mended: Mapping[int, str], first: int = 0) -> str:
    """Put new spellings into the result of `spell`, whose first token has the number `first`."""
    pieces = spelled.split(SEPARATOR)
    for number, piece in enumerate(pieces[:-1]):
        if (text := mended.get(first + number)) is not None:
            pieces[number] = piece.removesuffix(piece.lstrip()) + text
    return SEPARATOR.join(pieces)


def unmatched(text: str) -> list[int]:
    """The offsets of the marks to drop so that the rest balance. Apostrophes are skipped.

    >>> unmatched("'Tis the boys' (own) tune.' (")
    [26, 28]
    """
    text = _EMOTICON.sub(lambda face: " " * len(face[0]), text)
    strays: list[int] = []
    opened: list[int] = []
    for found in _MARK.finditer(text):
        at, mark = found.start(), found[0]
        before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
        starts_word = not after.isspace() and (before.isspace() or before in "([-—\"'“‘")
        if mark in "'’‘" and (
            (before.isalnum() and after.isalnum()) or (starts_word and _ELISION.match(text, at + 1))
        ):
            continue
        closes = [start for start in opened if _PAIRS[text[start]] == mark]
        if mark in "\"'" and starts_word and after not in ",.;:!?":
            opened.append(at)
        elif closes:
            strays += [start for start in opened if start > closes[-1]]
            opened = [start for start in opened if start < closes[-1]]
        elif mark in _PAIRS and mark not in "\"'":
            opened.append(at)
        elif not (mark in "'’" and (before.isalpha() or after.isalpha())):
            strays.append(at)
    return sorted(strays + opened)
