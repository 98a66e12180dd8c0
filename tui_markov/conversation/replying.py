"""What the app asks of a model for one turn: a reply, a line of a scene, or a list of names."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import TYPE_CHECKING

from tui_markov.errors import LimitError
from tui_markov.settings import SEEDS, Settings

if TYPE_CHECKING:
    from tui_markov import Model, Reply

_SCENE_WORDS = 8
"""The least in a line of a scene. Short answers to short answers soon leave nothing to say."""
_NAMES, _MOST_NAMES = 10, 100
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def reply_to(
    prompt: str, before: Sequence[tuple[str, str]], model: "Model", settings: Settings, typed: bool
) -> "Reply":
    """`before` has the earlier prompts and replies. A prompt not `typed` is a scene's last line."""
    from tui_markov.chat import Turn

    traits, chosen, turns = model.corpus.traits, asdict(settings), [Turn(*t) for t in before]
    if traits.has_names and (settings.mode == "auto" or not typed):
        said = {name for turn in turns for name in turn.text.split("\n")}
        seed = None if settings.seed is None else (settings.seed + len(turns)) % SEEDS
        count = _names_wanted(prompt) if settings.mode == "auto" else 1
        return model.names(prompt, count, said, **chosen | {"seed": seed})
    if not typed:
        least = max(settings.min_words, _SCENE_WORDS // 2 if traits.has_messages else _SCENE_WORDS)
        with suppress(LimitError):
            return model.respond(prompt, turns, **chosen | {"min_words": least})
    return model.respond(prompt, turns, **chosen)


def _names_wanted(prompt: str) -> int:
    """The number in a prompt such as "five names" or "give me 20"."""
    for word in re.findall(r"\w+", prompt[:200].lower()):
        if word.isdecimal():
            return min(max(int(word), 1), _MOST_NAMES)
        if word in _NUMBERS:
            return _NUMBERS.index(word) + 1
    return _NAMES
