"""Find a novel's quoted speech, so that answers can come from dialogue and not from narration.

    'It's the boys' turn,' she said of the 'game'. 'Let 'em play.'
     ^^^^^^^^^^^^^^^^^^^^                           ^^^^^^^^^^^^^

Each style of quotation mark is paired separately, within a passage. Speech that is set off by
dashes, or by nothing, is not found.
"""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from tui_markov.corpus import Corpus, Role
from tui_markov.index.arrays import Bools, Bytes, Ints, where
from tui_markov.index.characters import Character, among, categories_of, codes_at

_LEAST_SHARE = 0.04  # of a work
_LEAST_BYTES = 1600  # of speech in all, about 300 words
_LONGEST_TITLE = 40  # in bytes

_SINGLE = "'‘’"
_STYLES = (_SINGLE, '"“”„', "«»", "「」")
_OPENING = "‘“„«「"
_CLOSING = "’”»」"
_ELISIONS = (b"tis", b"twa", b"em ", b"em,", b"em.")
_LEAD_INS = "([-—–"
_PUNCTUATION = ".,;:!?…-—–。，、：！？"

_Array = TypeVar("_Array", Ints, Bools)


@dataclass(frozen=True, eq=False)
class Speech:
    """The quotations of a corpus, in order. None overlaps another or leaves its passage."""

    starts: Ints
    """The byte offset of the first character inside each quotation."""
    stops: Ints
    """The offset after its last character, before the closing mark."""
    narrated: Bools
    """By passage: its work has enough speech, so its text outside the quotations is narration."""


def quoted_speech(corpus: Corpus) -> Speech:
    """The speech of those works in a corpus that have enough of it to answer from."""
    unnamed = np.array([speaker is None for speaker in corpus.speakers])
    nothing = Speech(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(len(corpus), np.bool_))
    if not corpus.traits.may_quote_speech or not unnamed.any():
        return nothing
    is_prose = unnamed[corpus.speaker_ids] & (corpus.roles == Role.TEXT) & ~corpus.is_learned
    if not is_prose.any():
        return nothing
    numbers: dict[str, int] = {}
    works = np.array([numbers.setdefault(place.work, len(numbers)) for place in corpus.places])
    works, boundaries = works[corpus.place_ids], where(corpus.data, np.logical_not)
    sizes = np.bincount(works, np.diff(boundaries))
    if (np.bincount(works, np.diff(boundaries) * is_prose) < _LEAST_SHARE * sizes).all():
        return nothing  # a play with a few lines that nobody speaks
    marks = where(corpus.data, _may_be_mark)
    codes = codes_at(corpus.data, marks)[0]
    spans = [_quotations(corpus.data, boundaries, marks[among(codes, s)], s) for s in _STYLES]
    starts, stops = _outermost(*map(np.concatenate, zip(*spans, strict=True)))
    passages = np.searchsorted(boundaries, starts) - 1

    spoken = np.bincount(works[passages], (stops - starts) * is_prose[passages], len(sizes))
    has_speech = spoken >= _LEAST_SHARE * sizes
    if spoken[has_speech].sum() < _LEAST_BYTES:
        return nothing
    narrated = is_prose & has_speech[works]
    return Speech(starts[narrated[passages]], stops[narrated[passages]], narrated)


def _may_be_mark(block: Bytes) -> Bools:
    """Which bytes might start a quotation mark."""
    wanted: Bools = (block == ord('"')) | (block == ord("'"))
    if block.max() >= 0xC2:  # « and » start with C2, the other marks with E2 80 or E3 80
        is_before_80 = np.append(block[1:] == 0x80, True)
        wanted |= (block == 0xC2) | (block | 1 == 0xE3) & is_before_80
    return wanted


def _quotations(data: Bytes, boundaries: Ints, marks: Ints, style: str) -> tuple[Ints, Ints]:
    """The start and stop of each piece of speech between the marks of one style."""
    marks, opens = _directions(data, marks, style)
    if not len(marks):
        return marks, marks
    passages = np.searchsorted(boundaries, marks) - 1
    inside = marks + codes_at(data, marks)[1]
    after = codes_at(data, inside)[0]
    before = _last_printed(data, marks)[0]
    follows_break = among(before, "\0\n" + _PUNCTUATION + _OPENING + _CLOSING + "'\")")
    lower_case = categories_of(after) == Character.LOWER_CASE
    precedes_break = among(after, "\0" + _PUNCTUATION)

    # A closing mark straight after a word ends a quoted phrase, or may be an apostrophe.
    bare = ~opens & ~follows_break
    has_next = _next(passages, -1) == passages
    phrase = opens & (lower_case | ~follows_break) & has_next & _next(bare, False)
    phrase &= _next(marks, 0) - marks < _LONGEST_TITLE
    keep = ~phrase & ~np.roll(phrase, 1)
    if style == _SINGLE:
        speech_follows = has_next & _next(opens & follows_break, False)
        new_sentence = speech_follows & ~_next(lower_case, False)
        keep &= ~bare | new_sentence | precedes_break & (speech_follows | ~has_next)

    # A quotation is a run of opening marks and the run of closing marks after it, if any.
    kept = np.flatnonzero(keep)
    is_last = (_next(passages[kept], -1) != passages[kept]) | (_next(opens[kept], 0) > opens[kept])
    first, last = kept[np.roll(is_last, 1)], kept[is_last]
    first, last = first[opens[first]], last[opens[first]]
    passage_stops = boundaries[passages[first] + 1]
    starts = inside[first]
    starts += np.where(among(after[first], " \xa0\u202f"), codes_at(data, starts)[1], 0)
    final, stops = _last_printed(data, np.where(opens[last], passage_stops, marks[last]))

    # Speech starts a sentence or a clause, and ends in punctuation. Titles and terms do not.
    leads = before[first] == 0
    long = stops - starts > _LONGEST_TITLE
    resumes = np.append(False, np.diff(passages[first]) == 0)[: len(first)]
    starts_well = np.where(
        lower_case[first],
        follows_break[first] & (leads | resumes | among(final, ".!?")),
        follows_break[first] | long | among(final, "!?！？"),
    )
    ends_well = follows_break[last] | precedes_break[last] | long | (style == "「」")
    reopened = among(codes_at(data, passage_stops + 1)[0], style)
    runs_on = reopened | leads & (style != _SINGLE)
    is_speech = starts_well & np.where(opens[last], runs_on, ends_well) & (stops > starts)
    return starts[is_speech], stops[is_speech]


def _directions(data: Bytes, marks: Ints, style: str) -> tuple[Ints, Bools]:
    """The marks that may open or close a quotation, and which of them open one.

    The spaces around a mark decide before its shape does, because “ and « close in German.
    """
    codes, widths = codes_at(data, marks)
    before, after = _codes_before(data, marks)[0], codes_at(data, marks + widths)[0]
    gap_before, gap_after = (categories_of(each) <= Character.SPACE for each in (before, after))
    word_after = categories_of(after) >= Character.LOWER_CASE
    may_open = gap_before | among(before, _LEAD_INS)
    looks_open = may_open & word_after
    looks_closed = ~may_open & (gap_after | among(after, ".,;:!?)"))
    by_shape = among(codes, _OPENING) | ~among(codes, _CLOSING) & gap_before & ~gap_after
    opens = looks_open | by_shape & ~looks_closed
    if style != _SINGLE:
        opens |= (codes == ord('"')) & word_after & among(before, ",:")
        return marks, opens
    is_mark = np.where(opens, codes != ord("’"), ~word_after & ~gap_before)
    letters = data.take((marks + widths)[:, None] + np.arange(3), mode="clip")
    is_mark &= ~np.isin(letters.view("S3")[:, 0], _ELISIONS)
    return marks[is_mark], opens[is_mark]


def _codes_before(data: Bytes, offsets: Ints) -> tuple[Ints, Ints]:
    """The code point that ends at each offset, and where it starts."""
    starts = offsets - 1
    while (within := data[starts] >> 6 == 0b10).any():
        starts -= within
    return codes_at(data, starts)[0], starts


def _last_printed(data: Bytes, offsets: Ints) -> tuple[Ints, Ints]:
    """The code point before each offset, passing over one space, and the offset after it."""
    codes, starts = _codes_before(data, offsets)
    stops = np.where(categories_of(codes) == Character.SPACE, starts, offsets)
    return _codes_before(data, stops)[0], stops


def _next(values: _Array, fill: int) -> _Array:
    """For each item, the one after it."""
    following = values.copy()
    following[:-1], following[-1:] = values[1:], fill
    return following


def _outermost(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """The spans in order, less those that start inside another."""
    order = np.argsort(starts, kind="stable")
    starts, stops = starts[order], stops[order]
    outer = starts >= np.maximum.accumulate(np.append(0, stops))[:-1]
    return starts[outer], stops[outer]
