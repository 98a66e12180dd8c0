"""Turn steps into text, with the white space and speaker labels that go between tokens."""

import numpy as np

from tui_markov.corpus import BOUNDARY, Corpus
from tui_markov.index.arrays import SEPARATOR, Ints, cut_out
from tui_markov.index.index import SENTENCE_END, Index
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.steps import FRESH, Steps

_LABEL = "\x02"  # holds a label's place until the text is decoded


def spell(index: Index, steps: Steps, before: str) -> str:
    """The text of each step followed by a separator. `before` is the character they follow.

    A word keeps the space or line break that precedes it in the corpus, so verse keeps its lines.
    """
    positions = steps.positions
    ids = index.ids[positions]
    opens_passage = np.append(before in ("", BOUNDARY), ids[:-1] == BOUNDARY_ID)[: len(ids)]
    fresh = steps.flags & FRESH > 0
    starts = index.byte_starts(positions)
    needs_space = fresh & index.spaced
    if not index.tokenizer.keeps_spaces:
        gap_starts = index.byte_stops[positions - 1]
        spaced = ~opens_passage & (ids != BOUNDARY_ID)
        spaced[:1] &= not before.isspace()
        needs_space = spaced & (fresh | (gap_starts == starts))
        starts = np.where(spaced & ~needs_space, gap_starts, starts)
    needs_space &= ~opens_passage
    starts = starts - needs_space
    stops = index.byte_stops[positions]
    text = cut_out(index.corpus.data, starts, stops)
    sizes = stops - starts + 1
    offsets = np.cumsum(sizes) - sizes
    text[offsets[needs_space]] = ord(" ")
    sentences = np.flatnonzero((needs_space & fresh)[1:]) + 1
    lasts = positions[sentences - 1]  # messages with no full stop go on separate lines
    unstopped = index.marks[lasts] & SENTENCE_END == 0
    unstopped &= index.ids.take(lasts + 1, mode="clip") == BOUNDARY_ID
    text[offsets[sentences[unstopped]]] = ord("\n")
    speeches = np.flatnonzero(opens_passage & ~fresh & (steps.orders > 0))
    if any(index.corpus.speakers) and len(speeches):
        unlabelled = np.insert(text, offsets[speeches], ord(_LABEL)).tobytes().decode()
        head, *rest = unlabelled.split(_LABEL)
        names = labels(index.corpus, index.passages(positions[speeches]))
        spelled = head + "".join(map(str.__add__, names, rest))
    else:
        spelled = text.tobytes().decode()
    return spelled.replace(BOUNDARY, index.corpus.traits.passage_break)


def spelled_text(index: Index, steps: Steps, before: str = "") -> str:
    """`spell` without the separators."""
    return spell(index, steps, before).replace(SEPARATOR, "")


def labels(corpus: Corpus, passages: Ints) -> list[str]:
    """What is written before each of these passages to say who speaks."""
    ids, label = corpus.speaker_ids[passages].tolist(), corpus.traits.label
    by_id = {id: label(who.name) if (who := corpus.speakers[id]) else "" for id in set(ids)}
    return [by_id[id] for id in ids]
