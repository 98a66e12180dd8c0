"""A list of names: which prompts are the start of a name, and one reply of several new names."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import islice
from random import Random

from tui_markov.errors import MarkovError
from tui_markov.index.index import Index
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.predictor import Predictor
from tui_markov.ngram.steps import CHOSEN, Steps
from tui_markov.replies.continuation import step_to
from tui_markov.replies.reply import Reply, ReplyInfo

_SHORT_START = 3


def name_start(index: Index, prompt: str) -> str:
    """The prompt, if it is the start of a name. Nothing for a request such as "ten names"."""
    start = prompt.strip().rstrip(".…")
    listed = index.corpus.data.data if 0 < len(start) < 50 else memoryview(b"")
    for spelling in (start, start.capitalize(), start.lower(), start.upper()):
        if re.search(re.escape(f"\0{spelling}".encode()), listed):
            return spelling
    is_one_word = start.isalpha() and (len(start) <= _SHORT_START or start.istitle())
    return start if is_one_word else ""


def as_one_reply(
    predictor: Predictor, info: ReplyInfo, names: Iterable[Reply], n: int, said: Collection[str]
) -> Reply:
    """The first `n` of these names that were not `said`, a line each. Their start is `chosen`."""
    index, rng, blocks = predictor.index, Random(info.settings.seed), []
    start = index.ids_of(info.prompt, len(info.prompt)) if info.prompt else []
    if min(start, default=0) < 0:
        raise MarkovError(
            f"No name can start with {info.prompt!r}: the list lacks one of its letters."
        )
    for name in islice((name for name in names if name.text not in said), n):
        recent = [BOUNDARY_ID]
        for token in start:
            step = step_to(predictor, recent, token, rng)
            blocks.append(Steps.of(step.positions.tolist(), step.orders.tolist(), [CHOSEN]))
            recent.append(token)
        recent += index.ids[name.steps.positions].tolist()
        blocks += [name.steps, step_to(predictor, recent, BOUNDARY_ID, rng)]
    info = replace(info, prompt="", mode="continue", quoted=False)
    return Reply(predictor, info, [Steps.join(blocks[:-1])])
