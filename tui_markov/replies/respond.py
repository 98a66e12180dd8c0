"""Decide whether to answer a prompt or to continue it, and do so."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from tui_markov.answering import english
from tui_markov.answering.english import Class
from tui_markov.answering.prepared import PreparedCorpus
from tui_markov.answering.understand import Meaning, understand
from tui_markov.answering.words import FULL_STOP
from tui_markov.corpus import Role
from tui_markov.errors import LimitError
from tui_markov.index.index import Index
from tui_markov.ngram.predictor import Predictor
from tui_markov.replies.answer import answer
from tui_markov.replies.continuation import context_after, continuation, is_finished, trails_off
from tui_markov.replies.fitting import fitted
from tui_markov.replies.limits import has_limits
from tui_markov.replies.names import name_start
from tui_markov.replies.reply import Reply, ReplyInfo

_REMEMBERED_TURNS = 100
_NUMBERED = re.compile(r"\w+ (\d+|[ivxlc]+|one|two|three|four|five)\b", re.I)
_PRONOUNS = english.CLASSES[Class.OBJECT] | english.CLASSES[Class.YOU_OR_IT]
_HARDLY_EVER = 0.2  # shares of a phrase's occurrences that end a clause
_NEVER = 0.01


class Turn(NamedTuple):
    """One exchange of a conversation."""

    prompt: str
    text: str


def respond(
    predictor: Predictor, info: ReplyInfo, turns: Sequence[Turn], unlike: Sequence[str] = ()
) -> Reply:
    """`info.mode` may be `auto`. The reply's own mode is always `reply` or `continue`.

    An answer avoids repeating the replies of `turns`, and those in `unlike`. If `auto` cannot
    continue a prompt within the limits, it answers it.
    """
    invents_name = info.mode == "auto" and predictor.index.corpus.traits.has_names
    if invents_name and not name_start(predictor.index, info.prompt):
        info = replace(info, prompt="")
    prompt, settings, index = info.prompt, info.settings, predictor.index
    rng = Random(f"{settings.seed} {len(turns)} {prompt}")
    turns = turns[-_REMEMBERED_TURNS:]
    always_continues = not index.corpus.traits.answers_prompts or settings.sentences == 0
    if info.mode == "reply" or (info.mode == "auto" and prompt and not always_continues):
        prepared = PreparedCorpus.of(index)
        meaning = understand(prepared, prompt, turns)
        if len(prepared.words):
            if info.mode == "auto" and is_unfinished(prepared, meaning, prompt):
                with suppress(LimitError):
                    return _continued(predictor, info, rng)
            said = [*(turn.text for turn in turns), *unlike[-_REMEMBERED_TURNS:]]
            return answer(predictor, meaning, info, said, rng)
    return _continued(predictor, info, rng)


def _continued(predictor: Predictor, info: ReplyInfo, rng: Random) -> Reply:
    prompt, settings, info = info.prompt, info.settings, replace(info, mode="continue")
    if has_limits(settings):
        recent = context_after(predictor, prompt)
        steps, mended, tries, quoted = fitted(predictor, prompt, recent, settings, rng)
        info = replace(info, candidates=tries, quoted=quoted, mended=mended)
        return Reply(predictor, info, [steps])
    blocks, tries, quoted = continuation(predictor, prompt, settings, rng)
    return Reply(predictor, replace(info, candidates=tries, quoted=quoted), blocks)


def is_unfinished(prepared: PreparedCorpus, meaning: Meaning, prompt: str) -> bool:
    """Whether `auto` should continue a prompt, because it plainly stops in mid-sentence."""
    words, stems, act = meaning.words, meaning.stems, meaning.act
    if not prompt.strip() or trails_off(prompt) or _is_heading(prepared.index, prompt.strip()):
        return True
    if not words or act.small_talk or is_finished(prompt):
        return False
    if english.STORY_OPENING.fullmatch(" ".join(words)):
        return True
    if meaning.asks or act.name in ("request", "advice", "invitation", "insult", "affection"):
        return False
    if prompt.rstrip()[-1] in ",;:":
        return _ending_share(prepared, stems) is not None
    if len(words) > 2 and words[-1] in _PRONOUNS:
        return False
    ends_in_grammar = not prepared.usage.is_open[stems[-1]]
    if (share := _ending_share(prepared, stems)) is None:
        # The corpus does not have the phrase, so go by its last word, such as "the" or "and".
        last = _ending_share(prepared, stems[-1:], at_least=100)
        return last is not None and last < _NEVER and ends_in_grammar
    return share < _HARDLY_EVER and (ends_in_grammar or (len(words) > 3 and act.name == "remark"))


def _ending_share(prepared: PreparedCorpus, stems: list[int], at_least: int = 1) -> float | None:
    """How often a phrase ends a clause, or None if it occurs too seldom to tell."""
    words = prepared.words
    starts = words.find(stems)
    opening = starts[words.breaks[starts - 1] == FULL_STOP]
    if len(opening) >= 20 * at_least:
        starts = opening  # a prompt starts a sentence, so prefer the occurrences that do too
    if len(starts) < at_least:
        return None
    return float(np.mean(words.breaks[starts + len(stems) - 1] > 0))


def _is_heading(index: Index, prompt: str) -> bool:
    """Whether a heading starts with the prompt. A bare title such as `Hamlet` does not count."""
    if len(prompt) > 100 or not (_NUMBERED.match(prompt) or prompt.isupper()):
        return False
    corpus, wanted = index.corpus, re.compile(re.escape(prompt) + r"(?!\w)", re.I)
    starts = index.byte_stops[index.boundaries[:-1][corpus.roles == Role.HEADING]].tolist()
    found = (wanted.match(corpus.text(start, start + 400)) for start in starts)
    if _NUMBERED.match(prompt):
        return any(found)
    return any(
        match and match[0] == prompt and match.string[match.end()] in ".\0" for match in found
    )
