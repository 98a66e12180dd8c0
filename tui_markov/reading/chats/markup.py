"""The little HTML or Markdown that one message may hold. A parser for each would be too slow."""

import re

_BREAK = re.compile(r"(?i)<(?:br|/p|/div|/li|/h\d|/blockquote|/pre)\s*+/?>")
_QUOTED_POST = re.compile(r'<(\w+) class="quote-inline">.{0,999}?</a></\1>')
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z\d]*+(?:\s[^<>]{0,2000}+|/)?>")
_SURE_TAG = re.compile(r"(?i)<br ?/?>|</(?:p|a|div|span|em|strong|[bi])>")
_MARKDOWN = re.compile(
    r"\n *+(?:```.*+(?:\n(?! *+```).*+)*+(?:\n.*+)?|[-|: ]{3,}+(?=\n))"  # code, or a rule
    r"|(?<=\n)(?:#{1,6} |> | *+[-*] )|\*\*|`"
)
_BLANK_LINES = re.compile(r" *\n\s*")


def is_html(texts: list[str]) -> bool:
    return 5 * sum(bool(_SURE_TAG.search(text)) for text in texts) > len(texts)


def from_html(text: str) -> str:
    """The entities stay, for `add_messages` to undo."""
    if "quote-inline" in text:
        text = _QUOTED_POST.sub("", text)
    text = _TAG.sub("", _BREAK.sub("\n", text)).strip()
    return _BLANK_LINES.sub("\n", text) if "\n" in text else text


def from_markdown(text: str) -> str:
    """The prose, without any block of code."""
    return _MARKDOWN.sub("", f"\n{text}")
