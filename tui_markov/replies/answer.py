"""Make a reply of the sentences that `answering` chooses, with the reasons for the choice."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from random import Random

import numpy as np

from tui_markov.answering.choose import Choice, Chooser, Needs
from tui_markov.answering.understand import Meaning
from tui_markov.answering.words import typed_words
from tui_markov.errors import LimitError
from tui_markov.index.arrays import SEPARATOR
from tui_markov.index.index import Index
from tui_markov.index.lexicon import NO_STEM
from tui_markov.ngram.predictor import Predictor
from tui_markov.ngram.steps import Steps
from tui_markov.replies.continuation import context_after, continuation, walk_to_end
from tui_markov.replies.fitting import fitted
from tui_markov.replies.limits import Limits
from tui_markov.replies.mending import mend_answer, with_mends
from tui_markov.replies.reply import Reply, ReplyInfo, StandIn
from tui_markov.replies.spelling import spell, spelled_text
from tui_markov.settings import Settings

_MOST_CHOSEN = 5  # sentences; any more are drawn as a continuation
_MOST_FOR_WORDS = 12  # the same, to make up `min_words`
_USUAL_WORDS = 12  # `min_words` asks no more of one choice, since longer ones make less sense
_MOST_REASONS = 5
_LEAST_CLOSENESS = 0.3


def answer(
    predictor: Predictor, meaning: Meaning, info: ReplyInfo, said: Sequence[str], rng: Random
) -> Reply:
    """`said` is the bot's earlier replies, which this one is not to repeat."""
    settings, index, limits = info.settings, predictor.index, Limits(predictor, info.settings)
    info = replace(info, mode="reply", keywords=tuple(k.word for k in meaning.keywords))
    spans = limits.phrase.spans if limits.phrase else None
    chooser = Chooser(predictor, meaning, settings, said, rng, spans)
    if choices := _choices(index, chooser, settings, limits):
        with suppress(LimitError):
            return _reply_of(choices, predictor, meaning, info, limits, rng)
    if not limits:
        return Reply(predictor, info, continuation(predictor, "", settings, rng)[0])
    is_brief = settings.sentences is None
    drawn = fitted(predictor, "", context_after(predictor, ""), settings, rng, is_brief=is_brief)
    return Reply(predictor, replace(info, mended=drawn.mended, quoted=drawn.quoted), [drawn.steps])


def _reply_of(
    choices: list[Choice],
    predictor: Predictor,
    meaning: Meaning,
    info: ReplyInfo,
    limits: Limits,
    rng: Random,
) -> Reply:
    """The choices, and a continuation of them if the settings ask for more."""
    settings, index = info.settings, predictor.index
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
    rest = replace(settings, sentences=left and max(left, 0), max_tokens=room)
    recent, may_go_on = steps.context(index.ids), left != 0 and (room is None or room > 0)
    if not limits:
        more = walk_to_end(predictor, recent, rest, rng) if left and may_go_on else ()
        return Reply(predictor, info, chain(blocks, more))
    text = _text(index, steps)
    if may_go_on and (left or not limits.are_met(text)):
        with suppress(LimitError):
            added = fitted(predictor, text, recent, rest, rng, is_brief=left is None)
            mended = info.mended | {len(steps) + n: piece for n, piece in added.mended.items()}
            info = replace(info, mended=mended, quoted=None)
            return Reply(predictor, info, [Steps.join([steps, added.steps])])
    if not limits.are_met(text):
        raise limits.unmet()
    return Reply(predictor, info, blocks)


def _choices(index: Index, chooser: Chooser, settings: Settings, limits: Limits) -> list[Choice]:
    """One choice of one or two sentences, or as many as make the sentences and words asked for."""
    wanted, most = settings.sentences, settings.max_tokens
    choices: list[Choice] = []
    said, text = Steps.join([]), ""

    def is_refused(steps: Steps) -> bool:
        steps = Steps.join([said, steps])
        if not limits:
            return limits.ban.is_in_steps(index, steps[:most])
        text = _text(index, steps)
        is_too_long = limits.chars_left(text) < 0 or len(steps) > (most or len(steps))
        return is_too_long or limits.lacks(text) or limits.ban.is_in(text)

    while _sentences(choices) < (min(wanted, _MOST_CHOSEN) if wanted else _MOST_FOR_WORDS):
        sentences, words = wanted - _sentences(choices) if wanted else 2, limits.words_lacking(text)
        needs = Needs(
            most_sentences=sentences,
            most_tokens=most and most - len(said),
            most_chars=limits.chars_left(text),
            least_words=words if sentences == 1 else min(words, _USUAL_WORDS),
            has_phrase=limits.lacks(text),
        )
        if not (choice := chooser.choose(needs, is_refused)):
            break
        choices.append(choice)
        said = Steps.join([said, choice.steps])
        text = _text(index, said) if limits else ""
        if (most and len(said) >= most) or not (wanted or limits.words_lacking(text)):
            break
    return choices


def _text(index: Index, steps: Steps) -> str:
    return with_mends(spell(index, steps, ""), mend_answer(index, steps)).replace(SEPARATOR, "")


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
