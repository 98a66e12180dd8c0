"""Continue a text: walk on from its last tokens, and decide where to stop."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from random import Random

import numpy as np

from tui_markov.index.arrays import Bools, Floats, Ints
from tui_markov.index.index import SENTENCE_END, UNSPOKEN, Index
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.copying import is_new
from tui_markov.ngram.predictor import Predictor
from tui_markov.ngram.sampler import Sampler
from tui_markov.ngram.steps import Steps
from tui_markov.replies.ban import walk_with_ban
from tui_markov.replies.mending import unmatched
from tui_markov.replies.spelling import spelled_text
from tui_markov.settings import Settings

OLD_NAME = 2
"""The penalty for a name that is in the list."""

_RUN_ON_TOKENS = 1000  # with `sentences=0` and no `max_tokens`
_MOST_SENTENCE_WORDS = 150  # for a corpus in which sentences never end
_TOO_MANY_WORDS = 110
_TRIES_AT_PROSE = 16
_TRIES_AT_A_NAME = 200
_PROMPT_TOKENS = 256
_ELLIPSIS = re.compile(r"(?<![ .])[ ]*(?:\.{3,}|…)\s*\Z")
_FINISHED = re.compile(r"[.!?。！？][\"'”’)\s]*\Z")


def trails_off(prompt: str) -> bool:
    return _ELLIPSIS.search(prompt[-100:]) is not None


def is_finished(prompt: str) -> bool:
    return _FINISHED.search(prompt[-20:]) is not None and not trails_off(prompt)


def has_sentences(index: Index) -> bool:
    """False for a text with hardly any full stops or line ends, such as a bare transcript."""
    words = len(index.ids) / index.tokens_per_word
    return words <= _MOST_SENTENCE_WORDS * len(index.sentence_starts)


def context_after(predictor: Predictor, prompt: str) -> list[int]:
    """The context from which a continuation of this prompt starts."""
    index, text = predictor.index, prompt[-50 * _PROMPT_TOKENS :]
    if not index.corpus.traits.has_syntax:
        text = _ELLIPSIS.sub("", text)
    ids = index.ids_of(text, _PROMPT_TOKENS)
    starts_a_name = index.corpus.traits.has_names and ids
    return predictor.first_context([BOUNDARY_ID, *ids] if starts_a_name else ids)


def continuation(
    predictor: Predictor, prompt: str, settings: Settings, rng: Random
) -> tuple[Iterable[Steps], int, bool | None]:
    """Return the steps, the number of tries that it took, and whether they are a quotation.

    If the settings give a length, this is one walk, drawn as it is read. Otherwise several walks
    are tried, and the one with the least penalty is kept.
    """
    index, opening = predictor.index, context_after(predictor, prompt)
    attempts = (walk_to_end(predictor, opening, settings, rng) for _ in count())
    if settings.sentences is not None or settings.max_tokens or index.corpus.traits.has_syntax:
        return next(attempts), 1, None
    names = index.corpus.traits.has_names
    tried: list[tuple[int, Steps]] = []
    for attempt in islice(attempts, _TRIES_AT_A_NAME if names else _TRIES_AT_PROSE):
        steps = Steps.join(list(attempt))
        if names:
            penalty = name_penalty(index, opening, steps, settings.max_copy, rng)
        else:
            penalty = _prose_penalty(index, prompt, steps)
        tried.append((penalty, steps))
        if not penalty or Sampler.of(settings).is_greedy:  # another try would be the same
            break
    penalty, steps = min(tried, key=lambda pair: pair[0])
    return [steps], len(tried), penalty >= OLD_NAME if names else None


def _prose_penalty(index: Index, prompt: str, steps: Steps) -> int:
    """One for each unmatched quote or bracket, and one if the text is too long."""
    added = spelled_text(index, steps, prompt[-1:])
    strays = sum(len(unmatched(part)) for part in (prompt[-200:] + added).split("\n\n"))
    return strays + (len(added.split()) > _TOO_MANY_WORDS)


def name_penalty(index: Index, opening: list[int], steps: Steps, max_copy: int, rng: Random) -> int:
    typed = [token for token in opening if token != BOUNDARY_ID]
    name = np.array([*typed, *index.ids[steps.positions]], np.int32)
    if not is_new(index, name.tolist(), index.word_ends(name).tolist(), max_copy):
        return OLD_NAME
    return not is_likely_length(index, np.array([len(name)]), np.array([rng.random()]))[0]


def is_likely_length(index: Index, sizes: Ints, uniform: Floats) -> Bools:
    """Rejection sampling: accept a name as often as the list has one of about its length.

    A longer name is likelier to be new, so without this most would be two names run together.
    """
    lengths = np.convolve(np.bincount(np.diff(index.boundaries) - 1), [1, 8, 1, 0])[1:]
    accepted: Bools = uniform < lengths.take(sizes, mode="clip") / lengths.max()
    return accepted


def walk_to_end(
    predictor: Predictor,
    recent: list[int],
    settings: Settings,
    rng: Random,
    *,
    after: Steps | None = None,
    extending: bool = False,
) -> Iterator[Steps]:
    """Walk until the text has the length that the settings ask for.

    `after` is steps that the caller has already taken, which may themselves end the text.
    `extending` means that the text so far had ended, so a boundary next is not a second end.
    """
    ending = _Ending(predictor.index, settings, extending)
    if after is not None and ending.within(after) is not None:
        return
    for block in walk_with_ban(predictor, recent, settings, ending.tokens_left, rng):
        stop = ending.within(block) if len(block) else 0
        yield block[:stop]
        if stop is not None:
            return


def step_to(predictor: Predictor, recent: Sequence[int], token: int, rng: Random) -> Steps:
    """A step to this token, from the longest context that the corpus has before it."""
    contexts = predictor.index.contexts
    for length in range(min(predictor.order, len(recent)), -1, -1):
        match = contexts.longest(recent[len(recent) - length :])
        positions = contexts.occurrences(match)[contexts.followers(match) == token] + 1
        if len(positions):
            break
    return Steps.of([positions[rng.randrange(len(positions))]], [match.length], [0])


class _Ending:
    """Counts the sentences and tokens of a walk, block by block, to find where it should stop."""

    def __init__(self, index: Index, settings: Settings, extending: bool) -> None:
        self._index = index
        traits, sentences = index.corpus.traits, settings.sentences
        self._least_words = 0
        if sentences is None:
            sentences, corpus_words = traits.usual_sentences, len(index.ids) / index.tokens_per_word
            usual = min(traits.usual_words, int(corpus_words) // 2)
            self._least_words = usual if traits.has_names else max(usual, settings.min_words)
        self._sentences = sentences
        longest = self._least_words + _MOST_SENTENCE_WORDS * sentences
        longest = int(longest * index.tokens_per_word)
        run_on = _RUN_ON_TOKENS + int(2 * settings.min_words * index.tokens_per_word)
        self.tokens_left = settings.max_tokens or longest or run_on
        # A boundary as the very first step ends a name, which may be complete as it was typed.
        self._after_end = extending or not traits.has_names

    def within(self, block: Steps) -> int | None:
        """How many tokens of this block end the text, or None if it goes on past them."""
        stop = self._last_sentence(block[: self.tokens_left]) if self._sentences else None
        if stop is None and self.tokens_left <= len(block):
            stop = self.tokens_left
        self.tokens_left -= len(block)
        return stop

    def _last_sentence(self, block: Steps) -> int | None:
        ids, marks = self._index.ids[block.positions], self._index.marks[block.positions]
        is_end = marks & SENTENCE_END > 0
        words = np.cumsum(self._index.word_ends(ids))
        # A boundary ends a sentence only where no full stop has just done so.
        repeated = (ids == BOUNDARY_ID) & np.append(self._after_end, is_end[:-1])
        ends = np.flatnonzero(
            is_end & ~repeated & (marks & UNSPOKEN == 0) & (words >= self._least_words)
        )
        if len(ends) >= self._sentences:
            last = int(ends[self._sentences - 1])
            return last + int(ids[last] != BOUNDARY_ID)
        self._sentences -= len(ends)
        self._least_words -= int(words[-1])
        self._after_end = bool(is_end[-1])
        return None
