"""Find every *cue* in a corpus: a phrase that makes a move, such as "I am sorry" for `pity`.

The phrases of `acts.toml` form a trie of stems, which is matched against all clauses at once.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple, Self

import numpy as np

from tui_markov.answering.acts import cue_patterns
from tui_markov.answering.english import CONTRACTIONS, Class
from tui_markov.answering.usage import Usage
from tui_markov.answering.words import Words
from tui_markov.index.arrays import Ints
from tui_markov.index.lexicon import Lexicon, stem_words

_ROOT = 1
_CONTRACTIBLE = re.compile(rf"\b(?:{'|'.join(CONTRACTIONS)})\b")


@dataclass(frozen=True, eq=False)
class Cues:
    """The cues of one corpus. Each phrase has a number, and 0 means no cue."""

    moves: Ints
    """By cue: its moves, as bits."""
    covering: Ints
    """By word: the cue that it is part of."""
    lasts: Ints
    """The words with which a cue ends."""

    @classmethod
    def of(cls, lexicon: Lexicon, words: Words, usage: Usage, start: "Cues | None" = None) -> Self:
        """`start` has the cues of the first words, so that only the rest are searched."""
        first = len(start.covering) if start else 0
        covering: Ints = np.zeros(len(words) - first, np.int16)
        is_last = np.zeros(len(covering), np.bool_)
        later = slice(int(np.searchsorted(words.clause_starts, np.int32(first))), None)
        starts = words.clause_starts[:-1][later][words.sayable[later] & usage.is_english]
        joins = starts[usage.classes.take(words.stems.take(starts)) == Class.CONJUNCTION]
        starts = np.append(starts, joins[words.breaks[joins] == 0] + 1)
        for size, (lasts, cues) in enumerate(_matches(lexicon, words, usage, starts), 1):
            for back in range(size):  # a longer phrase takes a shorter one's place
                covering[lasts - (back + first)] = cues
                is_last[lasts - (back + first)] = not back
        lasts = np.flatnonzero(is_last) + first
        if start:
            covering, lasts = np.append(start.covering, covering), np.append(start.lasts, lasts)
        return cls(_tree().moves, covering, lasts)

    def ending_at(self, words: Ints) -> Ints:
        """The cue that ends with each word, or 0."""
        cues: Ints = self.covering.take(words)
        covered = np.flatnonzero(cues)
        following = self.lasts.take(np.searchsorted(self.lasts, words[covered]), mode="clip")
        cues[covered[following != words[covered]]] = 0
        return cues

    def lasts_for(self, wanted: np.uint64) -> Ints:
        """The last word of each cue that makes any of these moves."""
        return self.lasts[self._made & wanted > 0]

    @cached_property
    def _made(self) -> Ints:
        return self.moves[self.covering[self.lasts]]


class _Tree(NamedTuple):
    """Node n has two cues: 2n where the clause goes on after the phrase, 2n + 1 where it ends."""

    columns: dict[str, int]
    """A number for each stem of any phrase. Column 0 is for all other stems."""
    edges: Ints
    """Three rows: a node, a column, and the node that they lead to."""
    moves: Ints

    def children(self, nodes: Ints, columns: Ints) -> Ints:
        """The next node for each pair, or 0. A table of every node would take 4 MB."""
        is_used = np.zeros(len(self.moves) // 2, np.bool_)
        is_used[nodes] = True
        width = np.int32(len(self.columns) + 1)
        row_starts = is_used.cumsum(dtype=np.int32) * is_used * width
        table = np.zeros(row_starts.max() + width, np.int16)
        table[row_starts[self.edges[0]] + self.edges[1]] = self.edges[2]
        children: Ints = table.take(row_starts.take(nodes) + columns)
        return children


def _matches(
    lexicon: Lexicon, words: Words, usage: Usage, places: Ints
) -> Iterator[tuple[Ints, Ints]]:
    """For each length in turn: the last words of the phrases found, and their cues."""
    tree, columns = _tree(), np.zeros(len(lexicon.counts), np.int32)
    for stem, column in tree.columns.items():
        columns[lexicon.numbers.get(stem, 0)] = column
    columns = columns[usage.modern]
    nodes: Ints = np.full(len(places), _ROOT, np.int16)
    while len(places):
        nodes = tree.children(nodes, columns.take(words.stems.take(places)))
        alive = np.flatnonzero(nodes > 0)
        places, nodes = places.take(alive), nodes.take(alive)
        ends_clause = words.breaks.take(places) > 0
        cues = 2 * nodes + ends_clause
        found, going = np.flatnonzero(tree.moves.take(cues) > 0), np.flatnonzero(~ends_clause)
        yield places.take(found), cues.take(found)
        places, nodes = places.take(going) + 1, nodes.take(going)


@cache
def _tree() -> _Tree:
    phrases = [
        (p, text.endswith("."), bit) for bit, text in cue_patterns() for p in spelled_out(text)
    ]
    vocabulary = sorted({word for phrase, _, _ in phrases for word in phrase})
    columns: dict[str, int] = {}
    column_of = {
        word: columns.setdefault(stem, len(columns) + 1)
        for word, stem in zip(vocabulary, stem_words(vocabulary, "english"), strict=True)
    }
    edges: dict[tuple[int, int], int] = {}
    made: dict[int, int] = {}
    for phrase, must_end, bit in phrases:
        node = _ROOT
        for word in phrase:
            node = edges.setdefault((node, column_of[word]), len(edges) + 2)
        for cue in range(2 * node + must_end, 2 * node + 2):
            made[cue] = made.get(cue, 0) | bit
    moves = np.zeros(2 * (len(edges) + 2), np.uint64)
    moves[list(made)] = np.array(list(made.values()), np.uint64)
    return _Tree(columns, np.array([*zip(*edges, strict=True), [*edges.values()]]), moves)


def spelled_out(pattern: str) -> Iterator[list[str]]:
    """Every phrase that a pattern of `acts.toml` stands for, with and without contractions."""
    for choice in product(*(slot.split("/") for slot in pattern.rstrip(".").split())):
        phrase = " ".join(word for word in choice if word != "-")
        yield phrase.split()
        for found in _CONTRACTIBLE.finditer(phrase):
            for short in CONTRACTIONS[found[0]]:
                yield (phrase[: found.start()] + short + phrase[found.end() :]).split()
