"""Tokens, numbers and bars, written to fit a few cells."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.content import Content

from tui_markov.text import printable
from tui_markov.ui.themes import MUTED
from tui_markov.ui.transcript.wrapping import characters_within

if TYPE_CHECKING:
    from tui_markov.replies.token import Candidate

DRAWN = "bold $text-accent"
_EIGHTHS = " ▏▎▍▌▋▊▉"


def token_name(token: str) -> str:
    r"""A token with its white space made visible.

    >>> token_name("\n"), token_name(" "), token_name("\n    ")
    ('↵', '␣', '↵␣␣␣␣')
    """
    return context_name(token).replace(" ", "␣")


def context_name(context: str) -> str:
    """A context on one line. Spaces at its ends are tokens too, and are made visible."""
    name = printable(context).replace("\n", "↵").replace("\t", "→")
    return re.sub("^ | $", "␣", name)


def head(text: str, width: int) -> str:
    """The start of the text, in at most so many cells."""
    return text if cell_len(text) <= width else text[: characters_within(text, width - 1)] + "…"


def tail(text: str, width: int) -> str:
    """The end of the text, in at most so many cells."""
    excess = cell_len(text) - width
    if excess <= 0:
        return text
    rest = text[characters_within(text, excess + 1) :]
    return "…" + (rest if cell_len(rest) < width else text[characters_within(text, excess + 2) :])


def padded(text: str, width: int) -> str:
    text = head(text, width)
    return text + " " * (width - cell_len(text))


def percent(share: float) -> str:
    """At most four cells. Only never is 0% and only always is 100%.

    >>> [percent(share) for share in (0, 0.0001, 0.004, 0.05, 0.999, 1)]
    ['0%', '<.1%', '0.4%', '5%', '>99%', '100%']
    """
    if 0 < share < 0.0095:
        return "<.1%" if share < 0.0005 else f"{share:.1%}"
    return ">99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"


def odds(candidate: Candidate) -> str:
    """The share after the sampler, which may have ruled the candidate out."""
    return percent(candidate.after) if candidate.after else "cut"


def emphasis(candidate: Candidate) -> str:
    return DRAWN if candidate.drawn else "" if candidate.after else MUTED


def blocks(share: float, width: int) -> str:
    """A bar to an eighth of a cell, which a share of 1 fills. Any share at all shows."""
    eighths = max(round(share * width * 8), share > 0)
    return ("█" * (eighths // 8) + _EIGHTHS[eighths % 8]).ljust(width)[: max(width, 0)]


def bar(candidate: Candidate, tallest: float, width: int) -> Content:
    style = "$accent" if candidate.drawn else "$primary"
    return Content.styled(blocks(candidate.after / tallest, width), style)


def muted(text: str) -> Content:
    return Content.styled(text, MUTED)
