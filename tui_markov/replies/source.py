"""Where a token came from in the corpus, with the lines around it."""

from typing import NamedTuple

import numpy as np

from tui_markov.corpus import BOUNDARY
from tui_markov.index.index import Index
from tui_markov.replies.spelling import labels


class Source(NamedTuple):
    """The place in the corpus that a token was taken from."""

    title: str
    """The work: a play, a book or a file."""
    section: str
    speaker: str | None
    excerpt: str
    context_span: tuple[int, int]
    """Where the context starts and stops in the excerpt."""
    token_span: tuple[int, int]


def source_of(index: Index, position: int, order: int, margin: int) -> Source:
    """Describe a position, with up to `margin` bytes on each side of its context and token."""
    corpus = index.corpus
    ends = np.array([position - order, position])
    (context_start, start), stop = index.byte_starts(ends).tolist(), int(index.byte_stops[position])
    context_stop = int(index.byte_stops[position - 1]) if order else start
    last = int(index.passages(ends)[1])

    before = corpus.text(context_start - margin, context_start)
    cut_before = BOUNDARY not in before and context_start > margin
    before = _from_word(before) if cut_before else before.rpartition(BOUNDARY)[2]
    middle = [
        corpus.text(context_start, context_stop),
        corpus.text(context_stop, start),
        corpus.text(start, stop),
    ]
    after = "" if middle[2] == BOUNDARY else corpus.text(stop, stop + margin)
    after = after.partition(BOUNDARY)[0] if BOUNDARY in after else _from_word(after[::-1])[::-1]

    # Show boundaries as a reply does: as a break, and then the label of whoever speaks next.
    inner = middle[0].count(BOUNDARY)
    names = labels(corpus, np.arange(last - inner + 1, last + 1))
    head, *rest = middle[0].split(BOUNDARY)
    context = head + "".join(
        corpus.traits.passage_break + name + text for name, text in zip(names, rest, strict=True)
    )
    token = middle[2].replace(BOUNDARY, corpus.traits.passage_break)
    token_start = len(before) + len(context) + len(middle[1])
    speakers, speaker_ids = index.speakers
    place = corpus.places[corpus.place_ids[last]]
    speaker = None if index.narration(ends)[1] else speakers[speaker_ids[last]]
    return Source(
        place.work,
        place.section,
        speaker.name if speaker else None,
        before + context + middle[1] + token + after,
        (len(before), len(before) + len(context)),
        (token_start, token_start + len(token)),
    )


def _from_word(text: str) -> str:
    """Drop the incomplete line, or else the incomplete word, from the start of an excerpt."""
    for gap in "\n ":
        if 0 <= (at := text.find(gap)) < len(text) // 2:
            return text[at + 1 :]
    return text
