"""The model-labelled candidates in `labels.tsv`, each stored as its places in the corpus.

A row has the corpus, the prompt's line number, the kind of candidate, the byte offsets at which the
first and last word of each of its runs end, and a grade by RUBRIC.md: 0 is ungrammatical,
1 grammatical, 2 sensible too, and 3 specific too.
"""

import os
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from tui_markov import Model
from tui_markov.answering.candidates import Candidates
from tui_markov.answering.choose import Chooser
from tui_markov.answering.prepared import PreparedCorpus
from tui_markov.answering.understand import understand
from tui_markov.ngram.backoff import Backoff
from tui_markov.ngram.sampler import Sampler
from tui_markov.settings import Settings

HERE = Path(__file__).parent
LABELS = HERE / "labels.tsv"
JOINS = ("quote", "pair", "splice", "graft")  # as `candidates.py` numbers them
CORPORA = {
    "shakespeare": "shakespeare",
    "1984": os.environ.get("ORWELL_TEXT"),
    "big-brother": "big-brother",
    "family": HERE / "family-chat.txt",
}


class Label(NamedTuple):
    corpus: str
    prompt: int
    kind: str
    """`quote`, or how its runs are joined, such as `pair+graft`."""
    places: tuple[int, ...]
    grade: int

    def row(self):
        return "\t".join(map(str, [*self[:3], " ".join(map(str, self.places)), self.grade]))


def read(path=LABELS):
    rows = (line.split("\t") for line in path.read_text().splitlines()) if path.exists() else ()
    return [Label(c, int(p), k, tuple(map(int, at.split())), int(g)) for c, p, k, at, g in rows]


@cache
def prompts(corpus):
    name = "chat" if corpus == "family" else "fit"
    return (HERE / f"prompts-{name}.txt").read_text(encoding="utf-8").splitlines()


@cache
def prepared(corpus):
    if not CORPORA[corpus]:
        raise SystemExit("Set ORWELL_TEXT to the path of Project Gutenberg Australia's 1984.")
    return PreparedCorpus.of(Model.open(CORPORA[corpus])._index())


def predictor(corpus):
    return Backoff(prepared(corpus).index, 2, Sampler())


def chooser(corpus, prompt, seed=0):
    meaning = understand(prepared(corpus), prompts(corpus)[prompt])
    return Chooser(predictor(corpus), meaning, Settings(), [], Random(seed))


@cache
def _word_ends(corpus):
    return prepared(corpus).index.byte_stops[prepared(corpus).words.ends]


def describe(corpus, candidate):
    """A candidate's kind and places."""
    starts = np.flatnonzero(candidate.joins)
    edges = np.stack([starts, np.append(starts[1:], len(candidate.words)) - 1], axis=1).ravel()
    kind = "+".join(JOINS[join] for join in candidate.joins[starts[1:]]) or "quote"
    return kind, tuple(_word_ends(corpus)[candidate.words[edges]].tolist())


def candidate_of(label):
    ends = _word_ends(label.corpus)
    words = np.searchsorted(ends, np.array(label.places, ends.dtype))
    if tuple(ends.take(words, mode="clip")) != label.places:
        raise SystemExit(f"The text of {label.corpus} is not the one that was labelled.")
    joins = [JOINS.index(name) for name in label.kind.split("+") if name != "quote"]
    return Candidates.of(words[None] + np.arange(len(words)) % 2, joins)
