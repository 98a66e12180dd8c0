"""Make a reply out of chosen sentences: put them together, tidy their ends, and say why."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from random import Random

import numpy as np

from tui_markov.answering.choose import Choice, Chooser
from tui_markov.answering.understand import Meaning
from tui_markov.answering.words import typed_words
from tui_markov.index.arrays import SEPARATOR
from tui_markov.index.index import Index
from tui_markov.index.lexicon import NO_STEM
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.predictor import Predictor
from tui_markov.ngram.steps import FRESH, Steps
from tui_markov.replies.balance import balanced
from tui_markov.replies.ban import Ban
from tui_markov.replies.continuation import carry_on, continuation
from tui_markov.replies.drafts import habits
from tui_markov.replies.reply import Occasion, Reply, StandIn
from tui_markov.replies.spelling import spell

_MOST_CHOSEN = 5  # sentences; the model draws any more by itself
_MOST_REASONS = 5
_LEAST_CLOSENESS = 0.3
_OPEN_END = re.compile(r"[,;:]$|(?<=\w)$")


def answer(
    model: Predictor, meaning: Meaning, occasion: Occasion, said: Sequence[str], rng: Random
) -> Reply:
    """`said` is the bot's earlier replies, which this one is not to repeat."""
    settings, index = occasion.settings, model.index
    occasion = replace(occasion, mode="reply", keywords=tuple(k.word for k in meaning.keywords))
    choices = _choices(index, Chooser(model, meaning, settings, said, rng), occasion)
    if not choices:
        return Reply(model, occasion, continuation(model, "", settings, rng)[0])
    steps = Steps.join([choice.steps for choice in choices])
    occasion = replace(
        occasion,
        speaker=_speaker(index, occasion, steps),
        candidates=choices[0].rivals,
        quoted=choices[0].quoted if len(choices) == 1 else None,
        mended=tidied(index, steps),
        reasons=tuple(choices[0].reasons[:_MOST_REASONS]),
        stand_ins=_stand_ins(index, meaning, steps),
    )
    blocks: Iterable[Steps] = [steps[: settings.max_tokens]]
    left = None if settings.sentences is None else settings.sentences - _sentences(choices)
    room = settings.max_tokens and settings.max_tokens - len(steps)
    if left and (room is None or room > 0):
        rest = replace(settings, sentences=max(left, 0), max_tokens=room)
        blocks = chain(blocks, carry_on(model, index.ids[steps.positions].tolist(), rest, rng))
    return Reply(model, occasion, blocks)


def _choices(index: Index, chooser: Chooser, occasion: Occasion) -> list[Choice]:
    """One choice of one or two sentences, or as many as make the number asked for."""
    wanted, room = occasion.settings.sentences, occasion.settings.max_tokens
    choices: list[Choice] = []
    ban, most = Ban(occasion.settings.ban), occasion.settings.max_tokens

    def is_banned(steps: Steps) -> bool:
        return ban.is_in_steps(index, Steps.join([*(c.steps for c in choices), steps])[:most])

    while choice := chooser.choose((wanted or 2) - _sentences(choices), room, is_banned):
        choices.append(choice)
        room = room and room - len(choice.steps)
        if _sentences(choices) >= min(wanted or 1, _MOST_CHOSEN) or (
            room is not None and room <= 0
        ):
            break
    return choices


def _sentences(choices: Sequence[Choice]) -> int:
    return sum(choice.sentences for choice in choices)


def _speaker(index: Index, occasion: Occasion, steps: Steps) -> str:
    """In a group chat, whoever wrote most of the reply's tokens."""
    corpus = index.corpus
    if not corpus.traits.has_messages or occasion.settings.voice:
        return occasion.speaker
    tokens_by_speaker = np.bincount(corpus.speaker_ids[index.passages(steps.positions)])
    speaker = corpus.speakers[int(tokens_by_speaker.argmax())]
    return speaker.name if speaker else occasion.speaker


def _stand_ins(index: Index, meaning: Meaning, steps: Steps) -> tuple[StandIn, ...]:
    """For each keyword, the closest word of the reply."""
    words = typed_words(index, spell(index, steps, "").replace(SEPARATOR, ""))
    stems, found = index.lexicon.find(words), []
    for keyword, closeness in zip(meaning.keywords, meaning.closeness, strict=True):
        is_used = closeness[stems].max(initial=0) >= _LEAST_CLOSENESS
        used = words[closeness[stems].argmax()] if is_used else None
        is_itself = keyword.stem != NO_STEM and keyword.stem in stems
        found.append(
            StandIn(keyword.word, keyword.stem != NO_STEM, keyword.word if is_itself else used)
        )
    return tuple(found)


def tidied(index: Index, steps: Steps) -> dict[int, str]:
    """New spellings by token number, so that a clause cut from its sentence stands as one.

    It loses a novel's quotation marks, and gains a capital and a full stop if its source has them.
    """
    if index.corpus.traits.has_syntax:
        return {}
    spelled = spell(index, steps, "").split(SEPARATOR)
    gaps = [piece.removesuffix(piece.lstrip()) for piece in spelled]
    pieces = _within_speech(index, steps, [piece.lstrip() for piece in spelled])
    has_capitals, has_stops = habits(index)
    for start, stop in pairwise([*np.flatnonzero(steps.flags & FRESH).tolist(), len(steps)]):
        whole = balanced([gaps[n] + pieces[n] for n in range(start, stop)])
        pieces[start:stop] = [piece.lstrip() for piece in whole]
        if solid := [n for n in range(start, stop) if pieces[n]]:
            first, last = solid[0], solid[-1]
            if has_capitals:
                pieces[first] = re.sub(r"\w", lambda m: m[0].upper(), pieces[first], count=1)
            if index.ids[steps.positions[last] + 1] != BOUNDARY_ID or pieces[last][-1] in ",;:":
                needs_stop = index.spaced and (has_stops or stop < len(steps))
                pieces[last] = _OPEN_END.sub("." * needs_stop, pieces[last], count=1)
    return {n: piece for n, piece in enumerate(pieces) if piece != spelled[n].lstrip()}


def _within_speech(index: Index, steps: Steps, spelled: list[str]) -> list[str]:
    """Each token, less what lies outside the quotation that it is in."""
    speech, pieces = index.speech, list(spelled)
    starts, stops = index.starts(steps.positions), index.stops[steps.positions]
    for number, quotation in enumerate(np.searchsorted(speech.starts, stops, "right") - 1):
        if quotation >= 0 and starts[number] <= speech.stops[quotation] and pieces[number]:
            start = max(starts[number], speech.starts[quotation])
            pieces[number] = index.corpus.text(start, min(stops[number], speech.stops[quotation]))
    return pieces
