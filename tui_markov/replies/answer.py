"""Make a reply of the sentences that `answering` chooses, with the reasons for the choice."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from random import Random

import numpy as np

from tui_markov.answering.choose import Choice, Chooser
from tui_markov.answering.understand import Meaning
from tui_markov.answering.words import typed_words
from tui_markov.index.index import Index
from tui_markov.index.lexicon import NO_STEM
from tui_markov.ngram.predictor import Predictor
from tui_markov.ngram.steps import Steps
from tui_markov.replies.ban import Ban
from tui_markov.replies.continuation import continuation, walk_to_end
from tui_markov.replies.mending import mend_answer
from tui_markov.replies.reply import Reply, ReplyInfo, StandIn
from tui_markov.replies.spelling import spelled_text

_MOST_CHOSEN = 5  # sentences; any more are drawn as a continuation
_MOST_REASONS = 5
_LEAST_CLOSENESS = 0.3


def answer(
    predictor: Predictor, meaning: Meaning, info: ReplyInfo, said: Sequence[str], rng: Random
) -> Reply:
    """`said` is the bot's earlier replies, which this one is not to repeat."""
    settings, index = info.settings, predictor.index
    info = replace(info, mode="reply", keywords=tuple(k.word for k in meaning.keywords))
    choices = _choices(index, Chooser(predictor, meaning, settings, said, rng), info)
    if not choices:
        return Reply(predictor, info, continuation(predictor, "", settings, rng)[0])
    steps = Steps.join([choice.steps for choice in choices])
    info = replace(
        info,
        speaker=_speaker(index, info, steps),
        candidates=choices[0].candidate_count,
        quoted=choices[0].quoted if len(choices) == 1 else None,
        mended=mend_answer(index, steps),
        reasons=tuple(choices[0].reasons[:_MOST_REASONS]),
        stand_ins=_stand_ins(index, meaning, steps),
    )
    blocks: Iterable[Steps] = [steps[: settings.max_tokens]]
    left = None if settings.sentences is None else settings.sentences - _sentences(choices)
    room = settings.max_tokens and settings.max_tokens - len(steps)
    if left and (room is None or room > 0):
        rest = replace(settings, sentences=max(left, 0), max_tokens=room)
        recent = index.ids[steps.positions].tolist()
        blocks = chain(blocks, walk_to_end(predictor, recent, rest, rng))
    return Reply(predictor, info, blocks)


def _choices(index: Index, chooser: Chooser, info: ReplyInfo) -> list[Choice]:
    """One choice of one or two sentences, or as many as make the number asked for."""
    wanted, room = info.settings.sentences, info.settings.max_tokens
    choices: list[Choice] = []
    ban, most = Ban(info.settings.ban), room

    def is_banned(steps: Steps) -> bool:
        return ban.is_in_steps(index, Steps.join([*(c.steps for c in choices), steps])[:most])

    while choice := chooser.choose((wanted or 2) - _sentences(choices), room, is_banned):
        choices.append(choice)
        room = room and room - len(choice.steps)
        is_full = room is not None and room <= 0
        if is_full or _sentences(choices) >= min(wanted or 1, _MOST_CHOSEN):
            break
    return choices


def _sentences(choices: Sequence[Choice]) -> int:
    return sum(choice.sentences for choice in choices)


def _speaker(index: Index, info: ReplyInfo, steps: Steps) -> str:
    """In a group chat, whoever wrote most of the reply's tokens."""
    corpus = index.corpus
    if not corpus.traits.has_messages or info.settings.voice:
        return info.speaker
    tokens_by_speaker = np.bincount(corpus.speaker_ids[index.passages(steps.positions)])
    speaker = corpus.speakers[int(tokens_by_speaker.argmax())]
    return speaker.name if speaker else info.speaker


def _stand_ins(index: Index, meaning: Meaning, steps: Steps) -> tuple[StandIn, ...]:
    """For each keyword, the closest word of the reply."""
    words = typed_words(index, spelled_text(index, steps))
    stems, found = index.lexicon.find(words), []
    for keyword, closeness in zip(meaning.keywords, meaning.closeness, strict=True):
        is_used = closeness[stems].max(initial=0) >= _LEAST_CLOSENESS
        used = words[closeness[stems].argmax()] if is_used else None
        is_seen = keyword.stem != NO_STEM
        used = keyword.word if is_seen and keyword.stem in stems else used
        found.append(StandIn(keyword.word, is_seen, used))
    return tuple(found)
