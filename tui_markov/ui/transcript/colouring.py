"""The ways to colour tokens. Each shade also has a text style, so none needs colour to be read."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tui_markov import Reply, Token
    from tui_markov.ui.transcript.entry import Entry


class Colouring(NamedTuple):
    """One way to colour tokens, with its legend."""

    title: str
    legend: dict[str, str]
    """The name of each shade in the stylesheet, and what it means."""
    rank: Callable[[Reply, Token], int]
    """Which of the shades a token gets."""

    def shade(self, entry: Entry, index: int) -> None:
        """Work out a token's shade, into `entry.shades`. It can take a whole distribution."""
        if entry.reply is not None and (self.title, index) not in entry.shades:
            rank = self.rank(entry.reply, entry.token(index))
            entry.shades[self.title, index] = list(self.legend)[rank]


def _scale(*meanings: str) -> dict[str, str]:
    return {f"level-{level}": meaning for level, meaning in enumerate(meanings)}


def _backed_off(reply: Reply, token: Token) -> int:
    missing = (reply.settings.order or 0) - token.order
    return 3 if token.order == 0 else min(max(missing, 0), 2)


COLOURINGS = {
    "source": Colouring(
        "Source",
        {f"run-{n}": words for n, words in enumerate(["restyled", "at", "each", "seam"])},
        lambda _, token: token.run % 4,
    ),
    "surprise": Colouring(
        "Surprise, bits",
        _scale("<1", "1–3", "3–6", "6+"),
        lambda _, token: bisect_right((1, 3, 6), token.surprise),
    ),
    "order": Colouring("Order", _scale("full", "one less", "lower", "zero"), _backed_off),
}
