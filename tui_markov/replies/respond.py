"""Make a reply in whichever way the prompt and the settings call for."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from tui_markov.answering.material import Material
from tui_markov.answering.understand import understand
from tui_markov.ngram.predictor import Predictor
from tui_markov.replies.answer import answer
from tui_markov.replies.continuation import continuation
from tui_markov.replies.mode import is_unfinished
from tui_markov.replies.reply import Occasion, Reply

_REMEMBERED_TURNS = 100


class Turn(NamedTuple):
    """One exchange of a conversation."""

    prompt: str
    text: str


def respond(
    model: Predictor, occasion: Occasion, turns: Sequence[Turn], unlike: Sequence[str] = ()
) -> Reply:
    """`occasion.mode` may be `auto`; the reply's is what was done.

    An answer avoids repeating the replies of `turns`, and those in `unlike`.
    """
    prompt, settings, index = occasion.prompt, occasion.settings, model.index
    rng = Random(f"{settings.seed} {len(turns)} {prompt}")
    turns = turns[-_REMEMBERED_TURNS:]
    always_continues = not index.corpus.traits.answers_prompts or settings.sentences == 0
    if occasion.mode == "reply" or (occasion.mode == "auto" and prompt and not always_continues):
        material = Material.of(index)
        meaning = understand(material, prompt, turns)
        if len(material.words) and (
            occasion.mode == "reply" or not is_unfinished(material, meaning, prompt)
        ):
            said = [*(turn.text for turn in turns), *unlike[-_REMEMBERED_TURNS:]]
            return answer(model, meaning, occasion, said, rng)
    blocks, tries, quoted = continuation(model, prompt, settings, rng)
    return Reply(model, replace(occasion, mode="continue", candidates=tries, quoted=quoted), blocks)
