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
from tui_markov.ngram.batch import Sentences, draw_sentences
from tui_markov.ngram.copying import is_new
from tui_markov.ngram.predictor import Predictor
from tui_markov.ngram.steps import CHOSEN, FRESH, Steps
from tui_markov.replies.ban import Ban
from tui_markov.replies.continuation import is_likely_length, walk_to_end
from tui_markov.replies.mending import balanced, is_clean
from tui_markov.replies.reply import Reply, ReplyInfo
from tui_markov.replies.respond import respond
from tui_markov.replies.spelling import spell
from tui_markov.settings import SEEDS, Settings

_TRIES_AT_ANOTHER = 20  # repeats in a row, after which no more replies are sought
_LONGEST_WORDS = 60
_LARGEST_BATCH = 8192
_MOST_POOR_BATCHES = 3

_Sentence = tuple[str, Steps, dict[int, str]]
"""Its text, its steps and its mended tokens."""


def many_replies(predictor: Predictor, info: ReplyInfo, n: int) -> Iterator[Reply]:
    """With no prompt these are new sentences, unless the corpus has none to give."""
    settings, found = info.settings, False
    whole = settings.mode != "continue" and settings.sentences in (None, 1)
    if whole and not info.prompt and not predictor.index.corpus.traits.has_syntax:
        for reply in _sentence_replies(predictor, info, n):
            found = True
            yield reply
    if not found:
        yield from islice(_different(predictor, info), n)


def many_sentences(predictor: Predictor, info: ReplyInfo, n: int) -> list[str]:
    if isinstance(predictor, Backoff):
        return [text for text, _, _ in _batched_sentences(predictor, n, info.settings)]
    return [reply.text for reply in _sentence_replies(predictor, info, n)]


def _sentence_replies(predictor: Predictor, info: ReplyInfo, n: int) -> Iterator[Reply]:
    """Backoff draws sentences in batches. Kneser-Ney walks one at a time."""
    info = replace(info, mode="continue", quoted=False)
    if not isinstance(predictor, Backoff):
        return islice(_walked_sentences(predictor, info), n)
    sentences = _batched_sentences(predictor, n, info.settings)
    return (Reply(predictor, replace(info, mended=m), [steps]) for _, steps, m in sentences)


def _walked_sentences(predictor: Predictor, info: ReplyInfo) -> Iterator[Reply]:
    """New sentences, each walked from the first token of one of the corpus's sentences."""
    index, settings = predictor.index, replace(info.settings, sentences=1)
    rng, seen, failures = Random(settings.seed), set(), 0
    while failures < _TRIES_AT_ANOTHER:
        first = Steps.of([rng.choice(index.sentence_starts)], [0], [FRESH | CHOSEN])
        recent = predictor.first_context(index.ids[first.positions].tolist())
        steps = Steps.join([first, *walk_to_end(predictor, recent, settings, rng, after=first)])
        ids, reply = index.ids[steps.positions], Reply(predictor, info, [steps])
        failures += 1
        if reply.text in seen or BOUNDARY_ID in ids or Ban(settings.ban).is_in(reply.text):
            continue
        if is_new(index, ids.tolist(), index.word_ends(ids).tolist(), settings.max_copy):
            failures = 0
            seen.add(reply.text)
            yield reply


def _different(predictor: Predictor, info: ReplyInfo) -> Iterator[Reply]:
    """The different replies from consecutive seeds, until too many in a row are repeats."""
    seen: dict[str, None] = {}
    failures = 0
    for seed in count(info.settings.seed or 0):
        settings = replace(info.settings, seed=seed % SEEDS)
        reply = respond(predictor, replace(info, settings=settings), (), list(seen))
        failures += 1
        if reply.text not in seen:
            failures = 0
            seen[reply.text] = None
            yield reply
        if failures == _TRIES_AT_ANOTHER:
            return


def _batched_sentences(predictor: Backoff, count: int, settings: Settings) -> Iterator[_Sentence]:
    """Up to `count` different new sentences.

    After a poor batch, in which under 1% were new, the order is lowered. At the lowest order, a
    few poor batches end the search.
    """
    index, rng, ban = predictor.index, np.random.default_rng(settings.seed), Ban(settings.ban)
    longest = int(_LONGEST_WORDS * index.tokens_per_word)
    seen: set[str] = set()
    poor_batches = 0
    while len(seen) < count and poor_batches < _MOST_POOR_BATCHES:
        size, found = min(2 * (count - len(seen)) + 200, _LARGEST_BATCH), len(seen)
        batch = draw_sentences(predictor, size, longest, rng)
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
            shorter = predictor.shorter()
            poor_batches += shorter is None
            predictor = shorter or predictor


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
