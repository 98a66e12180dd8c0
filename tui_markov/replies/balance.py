"""Find the quotes and brackets that nothing matches. `'Tis` and `boys'` are apostrophes."""

import re
from itertools import accumulate

_PAIRS = {
    "(": ")",
    "[": "]",
    "{": "}",
    "“": "”",
    "‘": "’",
    "«": "»",
    "「": "」",
    "『": "』",
    "（": "）",
}
_PAIRS |= {'"': '"', "'": "'", "„": "“"}
MARKS = "".join({*_PAIRS, *_PAIRS.values()})
_MARK = re.compile(f"[{re.escape(MARKS)}]")
_ELISION = re.compile(
    r"(?:t(?:is|was|were|will|would|ween|wixt|il|ill)?|em|gainst|mongst|cause|s|n|\d\ds?)\b", re.I
)
_EMOTICON = re.compile(r"(?<![^\s])[:;=]'?-?[()]+|(?<=\w):-?[()]+(?!\S)")


def balanced(pieces: list[str]) -> list[str]:
    """The pieces of a text without its unmatched marks. If it has none, the same list."""
    if not (strays := unmatched("".join(pieces))):
        return pieces
    return [
        "".join(mark for at, mark in enumerate(piece, start) if at not in strays)
        for start, piece in zip(accumulate(map(len, pieces), initial=0), pieces, strict=False)
    ]


def unmatched(text: str) -> list[int]:
    """The offsets of the marks to drop so that the rest balance.

    >>> unmatched("'Tis the boys' (own) tune.' (")
    [26, 28]
    """
    text = _EMOTICON.sub(lambda face: " " * len(face[0]), text)
    strays: list[int] = []
    opened: list[int] = []
    for found in _MARK.finditer(text):
        at, mark = found.start(), found[0]
        before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
        starts_word = not after.isspace() and (before.isspace() or before in "([-—\"'“‘")
        if mark in "'’‘" and (
            (before.isalnum() and after.isalnum()) or (starts_word and _ELISION.match(text, at + 1))
        ):
            continue
        closes = [start for start in opened if _PAIRS[text[start]] == mark]
        if mark in "\"'" and starts_word and after not in ",.;:!?":
            opened.append(at)
        elif closes:
            strays += [start for start in opened if start > closes[-1]]
            opened = [start for start in opened if start < closes[-1]]
        elif mark in _PAIRS and mark not in "\"'":
            opened.append(at)
        elif not (mark in "'’" and (before.isalpha() or after.isalpha())):
            strays.append(at)
    return sorted(strays + opened)
