"""Take secrets out so that no stump is left.

A message or an entry of a list goes whole. Code loses the line. Prose, a speech or a long message
loses the sentence.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from tui_markov.corpus import Corpus
from tui_markov.errors import CorpusError
from tui_markov.redaction.lines import Lines
from tui_markov.redaction.rule import Secret, compiled

_Label = TypeVar("_Label")

_LONG = 400  # bytes, above which a message is treated as prose
_SENTENCE_END = (
    r"(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St|Rd|No))(?<!\b(?:Mrs|Ave|Apt|Tel))"
    r"[.!?][\"'”’)]? +(?=[^a-z\d+( ])|[。！？]"
)


def without(secrets: list[Secret], corpus: Corpus, lines: Lines) -> Corpus:
    first_lines = np.flatnonzero(corpus.data[lines.breaks] == 0)  # of each passage, then the end
    boundaries = lines.breaks[first_lines].data
    passages = np.searchsorted(first_lines, [secret.line for secret in secrets], "right") - 1
    by_passage: dict[int, dict[int, list[Secret]]] = defaultdict(lambda: defaultdict(list))
    for passage, secret in zip(passages.tolist(), secrets, strict=True):
        by_passage[passage][secret.line].append(secret)

    data, copied = bytearray(), 0
    is_kept = np.ones(len(corpus), bool)
    for passage, by_line in by_passage.items():
        start, stop = boundaries[passage] + 1, boundaries[passage + 1] + 1
        data += lines.bytes[copied:start]
        copied, text = stop, ""
        if corpus.kind in ("prose", "play", "code") or stop - start > _LONG:
            numbers = range(first_lines[passage], first_lines[passage + 1])
            text = _rest_of_passage(lines, numbers, by_line, corpus.kind == "code")
        if text:
            data += f"{text}\0".encode()
        else:
            is_kept[passage] = False
    data += lines.bytes[copied:]

    if not is_kept.any():
        raise CorpusError(
            "Nothing is left to learn: every passage holds a secret, such as a phone number or a "
            "password. Use --keep-secrets to learn them anyway."
        )
    speakers, speaker_ids = _in_use(corpus.speakers, corpus.speaker_ids[is_kept])
    places, place_ids = _in_use(corpus.places, corpus.place_ids[is_kept])
    return replace(
        corpus,
        data=np.frombuffer(data, np.uint8),
        roles=corpus.roles[is_kept],
        speakers=speakers,
        speaker_ids=speaker_ids,
        places=places,
        place_ids=place_ids,
    )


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
    cut: set[int] = set()
    for secret in secrets:
        cut.update(range(bisect_right(edges, secret.start) - 1, bisect_left(edges, secret.stop)))
    return "".join(
        text[edges[n] : edges[n + 1]] for n in range(len(edges) - 1) if n not in cut
    ).rstrip()


def _in_use(
    labels: Sequence[_Label], ids: NDArray[np.int32]
) -> tuple[list[_Label], NDArray[np.int32]]:
    is_used = np.bincount(ids) > 0
    return [labels[n] for n in np.flatnonzero(is_used).tolist()], (
        is_used.cumsum(dtype=np.int32) - 1
    )[ids]
