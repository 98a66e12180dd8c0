"""Many different replies: to one prompt, or with no prompt, new sentences or names."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from random import Random

import numpy as np

from tui_markov.index.arrays import SEPARATOR
from tui_markov.index.index import Index
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.backoff import Backoff
from tui_markov.ngram.batch import Sentences, grow
from tui_markov.ngram.copying import is_new
from tui_markov.ngram.predictor import Predictor
from tui_markov.ngram.steps import CHOSEN, FRESH, Steps
from tui_markov.replies.ban import Ban
from tui_markov.replies.continuation import carry_on, is_likely_length
from tui_markov.replies.mending import balanced, is_clean
from tui_markov.replies.reply import Occasion, Reply
from tui_markov.replies.respond import respond
from tui_markov.replies.spelling import spell
from tui_markov.settings import SEEDS, Settings

_TRIES_AT_ANOTHER = 20  # repeats in a row, after which no more replies are sought
_LONGEST_WORDS = 60
_LARGEST_BATCH = 8192
_MOST_POOR_BATCHES = 3

_Sentence = tuple[str, Steps, dict[int, str]]
"""Its text, its steps and its mended tokens."""


def many_replies(model: Predictor, occasion: Occasion, n: int) -> Iterator[Reply]:
    """With no prompt these are new sentences, unless the corpus has none to give."""
    settings, found = occasion.settings, False
    whole = settings.mode != "continue" and settings.sentences in (None, 1)
    if whole and not occasion.prompt and not model.index.corpus.traits.has_syntax:
        for reply in _sentence_replies(model, occasion, n):
            found = True
            yield reply
    if not found:
        yield from islice(_different(model, occasion), n)


def many_sentences(model: Predictor, occasion: Occasion, n: int) -> list[str]:
    if isinstance(model, Backoff):
        return [text for text, _, _ in _batched_sentences(model, n, occasion.settings)]
    return [reply.text for reply in _sentence_replies(model, occasion, n)]


def _sentence_replies(model: Predictor, occasion: Occasion, n: int) -> Iterator[Reply]:
    """Backoff draws sentences in batches. Kneser-Ney walks one at a time."""
    occasion = replace(occasion, mode="continue", quoted=False)
    if not isinstance(model, Backoff):
        return islice(_walked_sentences(model, occasion), n)
    sentences = _batched_sentences(model, n, occasion.settings)
    return (Reply(model, replace(occasion, mended=m), [steps]) for _, steps, m in sentences)


def _walked_sentences(model: Predictor, occasion: Occasion) -> Iterator[Reply]:
    """New sentences, each walked from the first token of one of the corpus's sentences."""
    index, settings = model.index, replace(occasion.settings, sentences=1)
    rng, seen, failures = Random(settings.seed), set(), 0
    while failures < _TRIES_AT_ANOTHER:
        first = Steps.of([rng.choice(index.sentence_starts)], [0], [FRESH | CHOSEN])
        recent = model.opening(index.ids[first.positions].tolist())
        steps = Steps.join([first, *carry_on(model, recent, settings, rng, after=first)])
        ids, reply = index.ids[steps.positions], Reply(model, occasion, [steps])
        failures += 1
        if reply.text in seen or BOUNDARY_ID in ids or Ban(settings.ban).is_in(reply.text):
            continue
        if is_new(index, ids.tolist(), index.word_ends(ids).tolist(), settings.max_copy):
            failures = 0
            seen.add(reply.text)
            yield reply


def _different(model: Predictor, occasion: Occasion) -> Iterator[Reply]:
    """The different replies from consecutive seeds, until too many in a row are repeats."""
    seen: dict[str, None] = {}
    failures = 0
    for seed in count(occasion.settings.seed or 0):
        settings = replace(occasion.settings, seed=seed % SEEDS)
        reply = respond(model, replace(occasion, settings=settings), (), list(seen))
        failures += 1
        if reply.text not in seen:
            failures = 0
            seen[reply.text] = None
            yield reply
        if failures == _TRIES_AT_ANOTHER:
            return


def _batched_sentences(model: Backoff, count: int, settings: Settings) -> Iterator[_Sentence]:
    """Up to `count` different new sentences.

    After a poor batch, in which under 1% were new, the order is lowered. At the lowest order, a
    few poor batches end the search.
    """
    index, rng, ban = model.index, np.random.default_rng(settings.seed), Ban(settings.ban)
    longest = int(_LONGEST_WORDS * index.tokens_per_word)
    seen: set[str] = set()
    poor_batches = 0
    while len(seen) < count and poor_batches < _MOST_POOR_BATCHES:
        size, found = min(2 * (count - len(seen)) + 200, _LARGEST_BATCH), len(seen)
        batch = grow(model, size, longest, rng)
        fit = is_clean(index, batch) & (batch.sizes <= (settings.max_tokens or longest))
        if index.corpus.traits.has_names:
            fit &= is_likely_length(index, batch.sizes, rng.random(len(batch)))
        for sentence in _new_among(index, batch.take(np.flatnonzero(fit)), settings.max_copy):
            if (text := " ".join(sentence[0].split())) not in seen and not ban.is_in(text):
                seen.add(text)
                yield sentence
                if len(seen) == count:
                    return
        if len(seen) - found < size / 100:
            shorter = model.shorter()
            poor_batches += shorter is None
            model = shorter or model


def _new_among(index: Index, batch: Sentences, max_copy: int) -> Iterator[_Sentence]:
    """The sentences that are not copies, without their unmatched quotes and brackets."""
    if not len(batch):
        return
    steps, has_syntax = batch.steps(), index.corpus.traits.has_syntax
    pieces = spell(index, steps, "").split(SEPARATOR)
    ids, word_ends = index.ids.take(steps.positions).tolist(), batch.word_ends(index).tolist()
    for span in map(slice, batch.starts.tolist(), batch.stops.tolist()):
        if is_new(index, ids[span], word_ends[span], max_copy):
            drawn = pieces[span]
            kept = drawn if has_syntax else balanced(drawn)
            changes = () if kept is drawn else enumerate(kept)
            mended = {n: piece.lstrip() for n, piece in changes if piece != drawn[n]}
            yield "".join(kept).strip(), steps[span], mended
