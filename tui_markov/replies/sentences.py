"""New sentences, or new names, drawn in batches."""

import os
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from tui_markov.index.arrays import SEPARATOR
from tui_markov.ngram.backoff import Backoff
from tui_markov.ngram.batch import draw_around, draw_sentences
from tui_markov.ngram.copying import is_new, is_plainly_copied
from tui_markov.ngram.steps import Steps
from tui_markov.replies.continuation import is_likely_length
from tui_markov.replies.limits import Limits, has_limits
from tui_markov.replies.mending import balanced, is_clean, respelled
from tui_markov.replies.spelling import spell
from tui_markov.settings import Settings

_LONGEST_WORDS = 60
_MOST_WORDS = 300  # however great `min_words` is
_LEAST_BATCH, _LARGEST_BATCH = 200, 8192
_MOST_POOR_BATCHES = 3
_LARGEST_SPARE_BATCH = 3200  # a larger one would save little, and make its caller wait
_MOST_FROM_SPARES = 20  # sentences in one call
_MOST_SPARE_SETTINGS = 16


class Sentence(NamedTuple):
    """One sentence or name."""

    text: str
    steps: Steps
    mended: dict[int, str]
    """As in `ReplyInfo`."""


def new_sentences(predictor: Backoff, count: int, settings: Settings) -> Iterator[Sentence]:
    """Up to `count` different new sentences.

    After a poor batch, in which under 1% were new, the order is lowered. At the lowest order, a
    few poor batches end the search. Limits may well rule out 99%, so with them a batch is poor
    only if it is of the largest size and gives nothing.
    """
    rng, is_limited = np.random.default_rng(settings.seed), has_limits(settings)
    seen: set[str] = set()
    poor_batches, least = 0, _LEAST_BATCH
    while len(seen) < count and poor_batches < _MOST_POOR_BATCHES:
        size, found = min(2 * (count - len(seen)) + least, _LARGEST_BATCH), len(seen)
        for sentence in sentence_batch(predictor, size, settings, rng):
            if (text := " ".join(sentence.text.split())) not in seen:
                seen.add(text)
                yield sentence
                if len(seen) == count:
                    return
        if is_limited and size < _LARGEST_BATCH:
            least *= 8
        elif len(seen) - found < (1 if is_limited else size / 100):
            shorter = predictor.shorter()
            poor_batches += shorter is None
            predictor = shorter or predictor


def sentence_batch(
    predictor: Backoff, size: int, settings: Settings, rng: np.random.Generator
) -> Iterator[Sentence]:
    """Draw `size` sentences, and give those that are new and keep to the settings."""
    index, limits = predictor.index, Limits(predictor, settings)
    words = min(max(2 * settings.min_words, _LONGEST_WORDS), _MOST_WORDS)
    longest, phrase = int(words * index.tokens_per_word), limits.phrase
    if phrase:
        batch = draw_around(predictor, rng.choice(phrase.spans, size), longest, rng)
    else:
        batch = draw_sentences(predictor, size, longest, rng)
    most = min(settings.max_tokens or longest, settings.max_chars or longest)
    fit = is_clean(index, batch) & (batch.sizes <= most) & (batch.sizes >= settings.min_words)
    if (traits := index.corpus.traits).has_names:
        fit &= is_likely_length(index, batch.sizes, rng.random(len(batch)))
    elif settings.max_copy and len(batch):
        fit &= ~is_plainly_copied(index, batch, settings.max_copy)
    if not len(batch := batch.take(np.flatnonzero(fit))):
        return
    # A sentence starts as one of the corpus's does, whatever the sampler would have said.
    steps = batch.steps(1 if predictor.sampler.is_neutral else max(predictor.order, 1))
    pieces = spell(index, steps, "").split(SEPARATOR)
    ids, word_ends = index.ids.take(steps.positions).tolist(), batch.word_ends(index).tolist()

    def checked(span: slice) -> Sentence | None:
        if not is_new(index, ids[span], word_ends[span], settings.max_copy):
            return None
        drawn = pieces[span]
        kept = drawn if traits.has_syntax else balanced(drawn)
        if not limits.are_met(text := "".join(kept).strip()) or limits.ban.is_in(text):
            return None
        own = phrase.chosen(steps[span], kept) if phrase else steps[span]
        return Sentence(text, own, respelled(drawn, kept))

    known: dict[tuple[int, ...], Sentence | None] = {}  # a small corpus repeats itself a lot
    for span in map(slice, batch.starts.tolist(), batch.stops.tolist()):
        if (tokens := tuple(ids[span])) not in known:
            known[tokens] = checked(span)
        if sentence := known[tokens]:
            yield sentence


@dataclass
class _Spares:
    """Sentences that have been drawn and not yet handed out."""

    texts: list[str] = field(default_factory=list)
    batch_size: int = _LEAST_BATCH
    lock: threading.Lock = field(default_factory=threading.Lock)

    def take(self, count: int) -> list[str]:
        """Up to `count` different ones."""
        taken: dict[str, str] = {}
        while self.texts and len(taken) < count:
            text = self.texts.pop()
            taken[" ".join(text.split())] = text
        return list(taken.values())


_spares: WeakKeyDictionary[Backoff, dict[tuple[int, Settings], _Spares]] = WeakKeyDictionary()
"""They go with their predictor, and so with the text that it was made from."""


def spare_sentences(predictor: Backoff, count: int, settings: Settings) -> list[str] | None:
    """A few sentences from a batch that is kept between calls, for a caller who gave no seed.

    A batch costs nearly as much for one sentence as for a hundred. The result is None at the first
    call, which may be the only one, and if a batch gives too few.
    """
    by_settings = _spares.setdefault(predictor, {})
    key = os.getpid(), replace(settings, seed=None)  # a forked process must not repeat its parent
    if (spares := by_settings.get(key)) is None or count > _MOST_FROM_SPARES:
        if len(by_settings) >= _MOST_SPARE_SETTINGS:
            by_settings.clear()
        by_settings.setdefault(key, _Spares())
        return None
    with spares.lock:
        if len(texts := spares.take(count)) == count:
            return texts
        rng = np.random.default_rng(settings.seed)
        batch = sentence_batch(predictor, spares.batch_size, settings, rng)
        spares.texts = [sentence.text for sentence in batch]
        if len(texts := spares.take(count)) < count:
            spares.batch_size = _LEAST_BATCH
            return None
        spares.batch_size = min(2 * spares.batch_size, _LARGEST_SPARE_BATCH)
        return texts
