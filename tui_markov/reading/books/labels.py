"""Find out whether a text goes by speakers' labels throughout, and how they are written."""

import re
from itertools import pairwise

from tui_markov.reading.books.headings import is_heading

_WORD = r"[^\W\d_a-z][\w.'’-]{0,24}+"
_PERSON = "(?:wo)?man|girl|boy|guy|lady|kid|child|voice|driver|student|worker|friend"
_NEXT_WORD = rf"(?:{_WORD}|#?\d{{1,3}}|of|the|and|de|van|von|la|&|{_PERSON})"
_NAME = rf"{_WORD}(?: {_NEXT_WORD}){{0,5}}|[a-z][\w.-]{{0,24}}+"
_SHOUTED_NAME = r"(?:(?:MRS?|DR|ST)\. )?[A-ZÀ-Þ][A-ZÀ-Þ'’ -]{1,30}+"
_TIME = r"(?:\[[\d:.]{4,12}\] )?"
_MANNER = r"(?: ?[(\[](?:[\d:.]{4,12}+|([^\n)\]]{1,80}+))[)\]])?"
_STYLES = (
    rf"[ \t]{{0,40}}+{_TIME}({_NAME}){_MANNER} ?(?::(?: \([\d:]{{4,8}}\))?(?=\s|$)|：)",
    rf" {{0,40}}+({_SHOUTED_NAME}){_MANNER}\.(?=\s|$)",
    r" {2,8}+((?!Mrs?\.|Dr\.)[A-Z][a-z]{1,9}+)()\.(?= )",
    rf"({_NAME}){_MANNER}(?::?\t|  \d[\d:]{{3,7}}+(?=\n|$)| [-–—](?= ))",
)
"""`NAME:`, `NAME.`, an indented `Ham.`, and a name before a tab, a time or a dash.

The groups are the name and a direction, as in `NAME (aside):`.
"""

_NOT_PEOPLE = re.compile(
    r"notes?|n\.?b\.?|p\.?s\.?|warning|caution|important|tip|hint|todo|example|(?:step|day) \d+"
    r"|title|author|date|time|subject|from|to|re|source|summary|ingredients|method|directions"
    r"|name|address|phone|e?-?mail|description|info|debug|error|update|edit|pros|cons|chorus \d"
    r"|verse(?: \d)?|(?:mon|tues|wednes|thurs|fri|satur|sun)day|[ivxl]+",
    re.IGNORECASE,
)


def label_pattern(lines: list[str]) -> str | None:
    """The pattern of a label and the line ends before it, or None if this is not dialogue."""
    for style in _STYLES:
        match = re.compile(style).match
        labels = {line: label for line in lines if (label := match(line)) and is_person(label[1])}
        for before, line in pairwise(lines):
            if before in labels and labels[before].end() == len(before):
                labels.pop(line, None)  # what follows a label is speech, whatever it looks like
        labelled = [line for line in lines if line in labels]
        names = {label[1] for label in labels.values()}
        if len(labelled) < 2 or len(names) > max(3, 0.7 * len(labelled)):
            continue
        if len(names) == 1 and not (min(names).isupper() and len(labelled) > 2):
            continue
        openers = [line for before, line in pairwise(["", *lines]) if line and not before]
        opened = sum(line in labels for line in openers)
        strays = sum(line not in labels and not _is_aside(line) for line in openers)
        if opened >= 0.8 * len(labelled):
            if opened >= 1.5 * strays and 30 * opened >= len(lines):
                return rf"\n\n{style}"
        elif _fill(lines, labels):
            return rf"\n{style}(?:\n(?!\n))?"
    return None


def is_person(name: str) -> bool:
    return not (_NOT_PEOPLE.fullmatch(name) or is_heading(name))


def _is_aside(line: str) -> bool:
    return line.lstrip().startswith(("[", "(", "_", "Enter ", "Exit", "Exeunt")) or is_heading(line)


def _fill(lines: list[str], labels: dict[str, re.Match[str]]) -> bool:
    """Whether labels account for a text that has no blank lines between its speeches."""
    written = [line for line in lines if line and not _is_aside(line)]
    above = sum(line in labels and labels[line].end() == len(line) for line in written)
    labelled = sum(line in labels for line in written)
    strays = sum(line not in labels and line[0].isupper() for line in written)
    if labelled > 20 and 8 * labelled >= len(written):  # speeches of several lines
        return True
    return 10 * above >= len(written) or (labelled >= 1.5 * strays and 3 * labelled >= len(written))
