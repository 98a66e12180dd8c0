"""Many different replies: to one prompt, or with no prompt, new sentences or names."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from random import Random

from tui_markov.errors import LimitError
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.backoff import Backoff
from tui_markov.ngram.copying import is_new
from tui_markov.ngram.predictor import Predictor
from tui_markov.ngram.steps import CHOSEN, FRESH, Steps
from tui_markov.replies.continuation import walk_to_end
from tui_markov.replies.limits import Limits, has_limits
from tui_markov.replies.mending import sentence_stops
from tui_markov.replies.reply import Reply, ReplyInfo
from tui_markov.replies.respond import respond
from tui_markov.replies.sentences import new_sentences, spare_sentences
from tui_markov.settings import SEEDS

_TRIES_AT_ANOTHER = 20  # repeats in a row, after which no more replies are sought
_TRIES_WITH_LIMITS = 500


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


def many_sentences(predictor: Predictor, info: ReplyInfo, n: int, is_seeded: bool) -> list[str]:
    """If limits are given and no sentence meets them, that is an error."""
    settings = info.settings
    if not isinstance(predictor, Backoff):
        texts = [reply.text for reply in _sentence_replies(predictor, info, n)]
    else:
        spares = None if is_seeded else spare_sentences(predictor, n, settings)
        texts = spares or [sentence.text for sentence in new_sentences(predictor, n, settings)]
    if n and not texts and has_limits(settings):
        raise Limits(predictor, settings).unmet("new sentence")
    return texts


def _sentence_replies(predictor: Predictor, info: ReplyInfo, n: int) -> Iterator[Reply]:
    """Backoff draws sentences in batches. Kneser-Ney walks one at a time, but not to a phrase."""
    info = replace(info, mode="continue", quoted=False)
    if not isinstance(predictor, Backoff) and not info.settings.contains:
        return islice(_walked_sentences(predictor, info), n)
    sentences = new_sentences(Backoff.like(predictor), n, info.settings)
    return (Reply(predictor, replace(info, mended=m), [steps]) for _, steps, m in sentences)


def _walked_sentences(predictor: Predictor, info: ReplyInfo) -> Iterator[Reply]:
    """New sentences, each walked from the first token of one of the corpus's sentences."""
    index, settings = predictor.index, replace(info.settings, sentences=1)
    rng, seen, failures = Random(settings.seed), set(), 0
    limits = Limits(predictor, settings)
    while failures < (_TRIES_WITH_LIMITS if limits else _TRIES_AT_ANOTHER):
        first = Steps.of([rng.choice(index.sentence_starts)], [0], [FRESH | CHOSEN])
        recent = predictor.first_context(index.ids[first.positions].tolist())
        steps = Steps.join([first, *walk_to_end(predictor, recent, settings, rng, after=first)])
        ids, reply = index.ids[steps.positions], Reply(predictor, info, [steps])
        failures += 1
        if reply.text in seen or BOUNDARY_ID in ids or limits.ban.is_in(reply.text):
            continue
        if limits and not (limits.are_met(reply.text) and len(ids) in sentence_stops(index, steps)):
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
        try:
            reply = respond(predictor, replace(info, settings=settings), (), list(seen))
        except LimitError:
            if seen:
                return
            raise
        failures += 1
        if reply.text not in seen:
            failures = 0
            seen[reply.text] = None
            yield reply
        if failures == _TRIES_AT_ANOTHER:
            return
