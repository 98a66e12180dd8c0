"""Where a reply's tokens lie in its text, and the shade that each gets when they are coloured."""

from __future__ import annotations

import threading
from bisect import bisect_right
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tui_markov import Reply, Token


class Colouring(NamedTuple):
    """One way to colour tokens. Each shade has a text style too, for plain terminals."""

    title: str
    legend: dict[str, str]
    """The name of each shade in the stylesheet, and what it means."""
    rank: Callable[[Reply, Token], int]
    """Which of the shades a token gets."""


def _scale(*meanings: str) -> dict[str, str]:
    return {f"level-{level}": meaning for level, meaning in enumerate(meanings)}


def _backed_off(reply: Reply, token: Token) -> int:
    missing = (reply.settings.order or 0) - token.order
    return 3 if token.order == 0 else min(max(missing, 0), 2)


COLOURINGS = {
    "source": Colouring(
        "Source",
        {f"run-{n}": words for n, words in enumerate(["one style", "for each", "copied", "piece"])},
        lambda _, token: token.run % 4,
    ),
    "surprise": Colouring(
        "Surprise, bits",
        _scale("<1 expected", "1–3", "3–6", "6+ rare"),
        lambda _, token: bisect_right((1, 3, 6), token.surprise),
    ),
    "order": Colouring("Order", _scale("full", "one less", "lower", "zero"), _backed_off),
}


class ReplyTokens:
    """The first `count` tokens of a reply, read only as far as they are inspected or coloured."""

    def __init__(self, reply: Reply, count: int | None = None) -> None:
        self.reply, self.count = reply, len(reply) if count is None else count
        self.shades: dict[tuple[str, int], str] = {}
        """By a colouring's title and a token's number, as far as they have been worked out."""
        self._unread = iter(reply)
        self._tokens: list[Token] = []
        self._starts = [len(reply.lead)]
        """Where each token that has been read starts in the text, and then the next."""
        self._reading = threading.Lock()

    @property
    def read(self) -> int:
        """How many tokens have been read. Reaching a later one reads all before it."""
        return len(self._starts) - 1

    def token(self, number: int) -> Token:
        while self.read <= number:
            with self._reading:
                if self.read <= number:
                    self._tokens.append(token := next(self._unread))
                    self._starts.append(self._starts[-1] + len(token.text))
        return self._tokens[number]

    def has_read(self, offset: int) -> bool:
        """Whether the token that holds this character has been read."""
        return self.read >= self.count or self._starts[-1] > offset

    def number_at(self, offset: int) -> int:
        """The number of the token that holds this character, or else of the nearest."""
        while not self.has_read(offset):
            self.token(self.read)
        return min(bisect_right(self._starts, offset, lo=1), self.count) - 1

    def read_between(self, start: int, stop: int) -> range:
        """The tokens already read that reach into a span of the text."""
        first, last = (bisect_right(self._starts, at, lo=1) - 1 for at in (start, stop - 1))
        return range(first, min(last + 1, self.read))

    def word_span(self, number: int) -> tuple[int, int]:
        """Where a token lies in the text, less the white space or speaker's name before it."""
        token, stop = self.token(number), self._starts[number + 1]
        if token.word.strip() and token.text.endswith(token.word):
            return stop - len(token.word), stop
        return stop - len(token.text.lstrip() or token.text), stop

    def shade(self, colouring: Colouring, start: int, stop: int) -> None:
        """Work out the shades in a span of the text. This blocks."""
        self.number_at(stop - 1)
        for number in self.read_between(start, stop):
            if (colouring.title, number) not in self.shades:
                try:
                    shade = list(colouring.legend)[colouring.rank(self.reply, self.token(number))]
                except (ValueError, LookupError):  # Today's model gives an old token no odds.
                    shade = ""
                self.shades[colouring.title, number] = shade
