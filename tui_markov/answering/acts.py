"""Read `acts.toml`: the types of prompt (acts), and the types of response (moves) to each.

"I failed my exam" is the *act* `complaint`, which calls for the *moves* `pity` and `comfort`.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

PADDING = "filler address"
"""Moves with no content, such as "well" and "my lord"."""
YES, NO = "yes surely agree consent insist", "no surely-not disagree refusal"
ECHOES = "i-do i-am i-have it-is"
"""Moves that say yes, or with a `not` say no."""
OPEN_ENDED = "name advice preference place reason"
"""Moves whose cues need more words after them. Unrelated sentences can start with them too."""


class Act(NamedTuple):
    """One table of `acts.toml`, whose comments explain the fields."""

    name: str
    pattern: str
    best: str = ""
    fair: str = ""
    small_talk: bool = False
    pointed: bool = False
    follows: bool = False

    @property
    def openers(self) -> np.uint64:
        """The moves with which an answer to it may open."""
        return moves(f"{self.best} {self.fair}")

    @property
    def all_moves(self) -> np.uint64:
        return self.openers | following(self.openers)


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("acts.toml").read_text(encoding="utf-8"))


@cache
def _lists() -> dict[str, frozenset[str]]:
    """The words and phrases of each list that a pattern may name."""
    lines = Path(__file__).with_name("signals.txt").read_text(encoding="utf-8").splitlines()
    pairs = (line.split(": ") for line in lines if not line.startswith("#"))
    return {name: frozenset(phrases.split(", ")) for name, phrases in pairs}


def act_of(words: list[str], asks: bool) -> tuple[Act, set[str]]:
    """The first act that fits a prompt's words, and the words that its pattern matched."""
    text = " ".join(words) + " ?" * asks
    phrases = {" ".join(words[at : at + size]) for at in range(len(words)) for size in (1, 2, 3)}
    typed = {name: "|".join(sorted(known & phrases)) or "\0" for name, known in _lists().items()}
    for name, table in _tables()["acts"].items():
        pattern = re.sub(r"\{([a-z]+)\}", lambda mood: f"({typed[mood[1]]})", table["pattern"])
        if found := re.search(pattern, text):
            return Act(name, **table), set(found[0].split())
    raise AssertionError("the last act fits anything")


@cache
def moves(names: str) -> np.uint64:
    """Some moves as one number, with a bit for each."""
    known = list(_tables()["moves"])
    return np.uint64(sum(1 << known.index(name) for name in set(names.split())))


@cache
def names_of(bits: np.uint64) -> list[str]:
    return [name for name in _tables()["moves"] if bits & moves(name)]


@cache
def following(bits: np.uint64) -> np.uint64:
    """The moves that may come after any of these."""
    return moves(" ".join(_tables()["then"].get(name, "") for name in names_of(bits)))


def cue_patterns() -> Iterator[tuple[int, str]]:
    """Pairs of a move's bit and one of its phrases, as `acts.toml` writes it."""
    for number, listed in enumerate(_tables()["moves"].values()):
        yield from ((1 << number, pattern) for pattern in listed.split(","))
