"""Several different replies to one prompt, or several new sentences as replies."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from random import Random

from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.backoff import Backoff
from tui_markov.ngram.novelty import is_new
from tui_markov.ngram.predictor import Predictor
from tui_markov.ngram.steps import CHOSEN, FRESH, Steps
from tui_markov.replies.ban import Ban
from tui_markov.replies.batch import new_sentences
from tui_markov.replies.continuation import carry_on
from tui_markov.replies.reply import Occasion, Reply
from tui_markov.replies.respond import respond
from tui_markov.settings import SEEDS

_TRIES_AT_ANOTHER = 20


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
        return [draft.text for draft, _ in new_sentences(model, n, occasion.settings)]
    return [reply.text for reply in _sentence_replies(model, occasion, n)]


def _sentence_replies(model: Predictor, occasion: Occasion, n: int) -> Iterator[Reply]:
    """Backoff grows thousands at once. Kneser-Ney walks one at a time."""
    if isinstance(model, Backoff):
        occasion = replace(occasion, mode="continue", quoted=False)
        drafts = new_sentences(model, n, occasion.settings)
        return (Reply(model, replace(occasion, mended=m), [draft.steps]) for draft, m in drafts)
    return islice(_walked_sentences(model, replace(occasion, mode="continue", quoted=False)), n)


def _walked_sentences(model: Predictor, occasion: Occasion) -> Iterator[Reply]:
    """New sentences, each walked from the first token of one of the corpus's."""
    index, settings = model.index, replace(occasion.settings, sentences=1)
    rng, seen, failures = Random(settings.seed), set(), 0
    while failures < _TRIES_AT_ANOTHER:
        first = Steps.of([rng.choice(index.sentence_starts)], [0], [FRESH | CHOSEN])
        recent = model.opening(index.ids[first.positions].tolist())
        steps = Steps.join([first, *carry_on(model, recent, settings, rng, after=first)])
        ids, reply = index.ids[steps.positions], Reply(model, occasion, [steps])
        failures += 1
        is_fresh = reply.text not in seen and BOUNDARY_ID not in ids
        is_fresh &= not Ban(settings.ban).is_in(reply.text)
        if is_fresh and is_new(
            index, ids.tolist(), index.word_ends(ids).tolist(), settings.max_copy
        ):
            failures = 0
            seen.add(reply.text)
            yield reply


def _different(model: Predictor, occasion: Occasion) -> Iterator[Reply]:
    """Replies from one seed after another, until nothing but repeats comes."""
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
