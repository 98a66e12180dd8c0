"""Tell line breaks that only fit a margin from those that the writer meant, and undo the first."""

import re
from itertools import pairwise
from typing import NamedTuple

from tui_markov.text import UNSPACED, is_unspaced

_UNSPACED_BREAK = re.compile(f"\n(?:(?<=[{UNSPACED}]\n)|(?=[{UNSPACED}]))")
_HYPHEN_BREAK = re.compile(r"-\n(?<=\S-\n)")
_TRAILING_SPACE = re.compile("\n(?<=[ \t\u3000]\n)")
_INDENT = re.compile("\n[ \t\u3000]")
_SENTENCE_MARK = re.compile("[.!?。！？।؟]")
SENTENCE_ENDS = tuple(".!?…\"'”’»)]。！？」』।؟")
_RULE = "*-_=~#·•— \t\n"
_SAMPLE = 24_000


def sample_lines(text: str) -> list[str]:
    """All the lines of a short text, or stretches from all through a long one."""
    if len(text) <= _SAMPLE:
        return [line.rstrip() for line in text.strip().split("\n")]
    stretches = (text[at : at + _SAMPLE // 8] for at in range(0, len(text), len(text) // 8 + 1))
    lines = [line.rstrip() for part in stretches for line in part.split("\n")[1:-1]]
    return lines or [text[:_SAMPLE].replace("\n", " ")]


def plainly_spaced(text: str) -> str:
    """Without a typesetter's hints on where to break: no-break spaces, soft hyphens, joiners."""
    return text.replace("\xa0", " ").replace("\xad", "").replace("\u2060", "")


def without_trailing_space(text: str) -> str:
    if _TRAILING_SPACE.search(text):
        return "\n".join(map(str.rstrip, text.split("\n")))
    return text


def is_rule(block: str) -> bool:
    """Whether it is only a divider, such as `* * *`."""
    return block[0] in _RULE and len(block) > 2 and not block.strip(_RULE)


def dedent(block: str) -> str:
    if _INDENT.search(block):
        return "\n".join(map(str.strip, block.split("\n")))
    return block


def unwrap(block: str) -> str:
    """Join lines with a space, but with none after a hyphen or in a script without spaces."""
    block = dedent(block)
    if "-\n" in block:
        block = _HYPHEN_BREAK.sub("-", block)
    if is_unspaced(block):
        block = _UNSPACED_BREAK.sub("", block)
    return block.replace("\n", " ")


def runs_on(block: str) -> bool:
    """Whether lines go on in lower case, as those of verse do not."""
    lines = block.split("\n")[1:]
    return 3 * sum([line.lstrip()[:1].islower() for line in lines]) >= len(lines) > 0


class Margin(NamedTuple):
    """How wide a text is, and whether it was wrapped to that width."""

    width: int
    """How long the long lines are."""
    wrapped: bool
    """Whether the text is mostly prose that was broken at that width."""

    @classmethod
    def of(cls, lines: list[str]) -> "Margin":
        lengths = sorted(map(len, filter(None, lines))) or [0]
        width = lengths[min(len(lengths) * 9 // 10, max(len(lengths) - 2, 2))]
        text = "".join(lines)
        unspaced = is_unspaced(text)
        breaks = [(line, after.lstrip()) for line, after in pairwise(lines) if line and after]
        midway = [(line, after) for line, after in breaks if not line.endswith(SENTENCE_ENDS)]
        # A wrapper breaks a line only where the next word would not fit.
        full = sum(
            len(line) + (1 if unspaced else len(after.partition(" ")[0]) + 1) >= 0.88 * width
            for line, after in midway
        )
        capitals = sum(after.lstrip("'\"“‘(")[:1].isupper() for _, after in midway)
        wrapped = (
            (12 if unspaced else 28) <= width <= 135
            and 4 * len(midway) >= len(breaks) > 0
            and full >= 0.7 * len(midway)
            and (
                capitals <= 0.7 * len(midway) or (len(midway) < 3 and len(max(lines, key=len)) > 60)
            )
            and bool(_SENTENCE_MARK.search(text))
        )
        return cls(width, wrapped)

    def broke(self, block: str) -> bool:
        """Whether the line breaks of a block come from this margin."""
        mean = block.rfind("\n") / block.count("\n")
        if self.wrapped and mean >= 0.85 * self.width:
            return True
        is_wide = mean >= (0.6 * self.width if self.wrapped else 40)
        return is_wide and mean <= 135 and runs_on(block)
