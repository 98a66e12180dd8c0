"""Refuse a text that no reader fits, if the model would learn mostly markup, records or times."""

import re

from tui_markov.corpus import BOUNDARY, Corpus
from tui_markov.errors import CorpusError

_DATE = r"\d{1,4}(?:[-/.] ?(?:\d\d?|[A-Z][a-z]{2})[-/.] ?|[年년] ?\d\d?[月월] ?)\d{1,4}"
_CLOCK = r"(?<![\d:])[0-2]?\d:[0-5]\d"
_STAMPED = re.compile(
    r"(?=\D*+\d)"  # which rules out most lines of prose quickly
    rf".{{0,100}}?(?:{_DATE}\D{{1,12}}\d\d?[:.]\d\d"
    rf"|\[\d\d:\d\d\]|{_CLOCK}(?::[0-5]\d| ?[AaPp]\.?[Mm]\b)"
    rf"|\d{{4}},? (?:at )?{_CLOCK})|{_CLOCK}\t|\W?1\d{{9}}(?:\d{{3}})?\b"
)
_MARKUP = re.compile(r"<[/?!]?[a-zA-Z][^<>]*+>|\\[a-zA-Z]++(?:-?\d++|\{[^{}]{0,80}+\})?")
_RECORD = re.compile(
    r"[\s\"']*+[\w.\-/\[\]]{1,60}+[\"']?"  # a field
    r"(?: ?= ?|;[A-Z]|(?<!\d):(?=\S)|: (?=\S*+$|[\"'{\[]))"
    r"|[\s{}\[\](),;]++$|\[++[\w. -]{1,60}+\]++$|\s++\"\S*\",$"  # a line of a settings file
    r"|[-+\d.eE]*+(?:(?:[,;|\t]| ++)\s*+[-+]?\.?\d[\d.eE:+-]*+){2,}+"  # numbers
    r"|\S*?[\w+/=]{40}(?<![a-zA-Z]{20})(?<!\d{20})"  # a hash or encoded bytes
    r"|[\[{(]++[\"'].*[\"'][:,] "  # a list or an object as a program prints it
)
_SMALLEST = 200
"""Fewer bytes than this are no misread file, but an example that someone typed."""
_STRETCHES, _STRETCH = 8, 3000


def check(corpus: Corpus, name: str) -> None:
    if len(corpus.data) > _SMALLEST and not corpus.traits.has_names and (what := _mostly(corpus)):
        raise CorpusError(
            f"{name} is in no format that can be read, and is mostly {what}, which replies would "
            "repeat.\nExport just its text. To learn it all the same, give "
            f"--format {corpus.format}."
        )


def _mostly(corpus: Corpus) -> str | None:
    size = len(corpus.data)
    starts = range(0, size, max(size // _STRETCHES, _STRETCH))
    sample = "\n".join(corpus.text(at, at + _STRETCH) for at in starts).replace(BOUNDARY, "\n")
    lines = list(filter(None, sample.split("\n")))

    def share(pattern: re.Pattern[str]) -> float:
        """The share of the lines, but less if those lines are much shorter than the rest."""
        found = [line for line in lines if pattern.match(line[:300])]
        return min(len(found) / len(lines), 2.5 * sum(map(len, found)) / len(sample))

    tagged = sum(bool(_MARKUP.match(line.lstrip())) for line in lines) / len(lines)
    markup = sum(map(len, _MARKUP.findall(sample))) / len(sample)
    if markup > 0.5 or (tagged > 0.6 and markup > 0.05):
        return "markup"
    if share(_STAMPED) > 0.3:
        return "lines with timestamps"
    return "records" if share(_RECORD) > 0.6 else None
