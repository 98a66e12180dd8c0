"""`Rule`, a pattern for one form of secret, and `Secret`, a match of one."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Literal, NamedTuple

Style = Literal["messages", "prose", "published", "code"]
"""What sort of text it is. The same words can be a secret in a chat and harmless in a novel."""

PRIVATE: tuple[Style, ...] = ("messages", "prose")
WRITING: tuple[Style, ...] = (*PRIVATE, "published")


class Secret(NamedTuple):
    """A span of characters in a line."""

    line: int
    start: int
    stop: int
    kind: str
    """It is empty for the further lines of a secret, which are not counted."""
    value: str = ""
    """A password or a code, to look for elsewhere."""


class Rule(NamedTuple):
    """A pattern, and the lines that it is tried on. Its group `value` is looked for elsewhere."""

    kind: str
    pattern: str
    digits: int = 0
    """The fewest digits that the line must have."""
    cues: tuple[str, ...] = ()
    """If there are any, the line must contain one of them."""
    long_word: bool = False
    """The line must have 20 bytes in a row with no space."""
    check: Callable[[re.Match[str]], object] = bool
    styles: tuple[Style, ...] = (*WRITING, "code")

    def search(self, lines: Iterable[tuple[int, str]]) -> Iterator[Secret]:
        for line, text in lines:
            if (pattern := compiled(self.pattern)).search(text):
                for match in filter(self.check, pattern.finditer(text)):
                    value = match.groupdict().get("value") or ""
                    yield Secret(line, *match.span(), self.kind, value)


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Compile on first use: most texts need few of the patterns."""
    return re.compile(pattern)


def follows(words: str, match: re.Match[str], reach: int = 40) -> bool:
    """Whether a pattern, in any case, is found shortly before a match."""
    start = match.start()
    return bool(compiled(f"(?i){words}").search(match.string, max(start - reach, 0), start))


def is_in_speech(match: re.Match[str]) -> bool:
    """Whether a quotation is open where the match starts, as in a novel's dialogue."""
    before = match.string[max(match.start() - 400, 0) : match.start()]
    marks = compiled(r"""(?<!\S)(["'“‘])(?=\w)|(?<=[^\w\s])["'”’]|(?<=\w)["”]""").findall(before)
    return bool(marks and marks[-1])
