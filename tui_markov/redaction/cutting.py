"""Remove each secret with the text around it, so that no broken sentence is left.

A message or a list's entry is removed whole. Code loses the line. Prose, a speech or a long message
loses the sentence.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict

import numpy as np

from tui_markov.corpus import Corpus
from tui_markov.redaction.lines import Lines
from tui_markov.redaction.rule import Secret, compiled

_LONG = 400  # bytes, above which a message is treated as prose
_SENTENCE_END = (
    r"(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St|Rd|No))(?<!\b(?:Mrs|Ave|Apt|Tel))"
    r"[.!?][\"'”’)]? +(?=[^a-z\d+( ])|[。！？]"
)


def cut(secrets: list[Secret], corpus: Corpus, lines: Lines) -> dict[int, str]:
    """What is left of each passage that has a secret, by its number. That may be nothing."""
    first_lines = np.flatnonzero(corpus.data[lines.breaks] == 0)  # of each passage, then the end
    boundaries = lines.breaks[first_lines].data
    passages = np.searchsorted(first_lines, [secret.line for secret in secrets], "right") - 1
    by_passage: dict[int, dict[int, list[Secret]]] = defaultdict(lambda: defaultdict(list))
    for passage, secret in zip(passages.tolist(), secrets, strict=True):
        by_passage[passage][secret.line].append(secret)

    rests = dict.fromkeys(by_passage, "")
    for passage, by_line in by_passage.items():
        size = boundaries[passage + 1] - boundaries[passage]
        if not corpus.traits.has_short_passages or size > _LONG:
            numbers = range(first_lines[passage], first_lines[passage + 1])
            rests[passage] = _rest_of_passage(lines, numbers, by_line, corpus.traits.has_syntax)
    return rests


def _rest_of_passage(
    lines: Lines, numbers: range, by_line: dict[int, list[Secret]], is_code: bool
) -> str:
    kept: list[str] = []
    for number in numbers:
        text = lines[number]
        if number not in by_line:
            kept.append(text)
        elif (not is_code or len(text) > _LONG) and (rest := _rest_of_line(text, by_line[number])):
            kept.append(rest)
        elif kept and not is_code and kept[-1].endswith(":"):  # the secret's label
            kept.pop()
    return "\n".join(kept).lstrip("\n").rstrip()


def _rest_of_line(text: str, secrets: list[Secret]) -> str:
    """The sentences with no secret. A very long one counts as several, split at spaces."""
    edges = [0]
    for stop in [*(end.end() for end in compiled(_SENTENCE_END).finditer(text)), len(text)]:
        while (space := text.find(" ", edges[-1] + _LONG, max(stop - _LONG, 0))) >= 0:
            edges.append(space + 1)
        edges.append(stop)
    lost: set[int] = set()
    for secret in secrets:
        lost.update(range(bisect_right(edges, secret.start) - 1, bisect_left(edges, secret.stop)))
    return "".join(
        text[edges[n] : edges[n + 1]] for n in range(len(edges) - 1) if n not in lost
    ).rstrip()
