"""Make any text safe to print, word a count, and tell whether a script has spaces in it."""

import re

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
"""Thai, Lao, Burmese, Khmer, Japanese and Chinese, as ranges for a pattern."""
LETTER = rf"[^\W_{UNSPACED}]"
"""A pattern for a letter or a digit of a script that has spaces between its words."""

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_LINE_ENDS = re.compile("[\x0b\x0c\x85\u2028\u2029]")
_ESCAPES = re.compile(
    r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))"
    r"|\x03\d\d?(?:,\d\d?)?"  # a colour in IRC
)
_ORDINARY_BYTES = bytes([9, 10, *range(32, 127)])


def printable(text: str) -> str:
    r"""Return the text with `\n` line ends, and no escape sequence or control character but tab.

    >>> printable("one\r\n\x1b[31mtwo\x00")
    'one\ntwo'
    """
    # A byte table removes plain ASCII far faster than a pattern can pass over it.
    unusual = text.encode(errors="surrogatepass").translate(None, _ORDINARY_BYTES)
    sample = unusual.decode(errors="surrogatepass")
    if "\r" in sample:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        sample = sample.replace("\r", "")
    if _LINE_ENDS.search(sample) or _CONTROLS.search(sample):
        return _CONTROLS.sub("", _ESCAPES.sub("", _LINE_ENDS.sub("\n", text)))
    return text


def one_line(text: str) -> str:
    """Return printable text on one line, for a name or a title."""
    return " ".join(printable(text).split())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def is_unspaced(text: str) -> bool:
    """Whether it is mostly in a script such as Japanese, which takes three bytes a character."""
    head = text[:500]
    return len(head.encode()) > 1.7 * len(head) and bool(re.search(f"[{UNSPACED}]", head))
