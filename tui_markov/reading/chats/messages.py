"""Turn messages into passages. Every message of every format is cleaned here."""

import re
from collections.abc import Iterable
from functools import cache
from html import unescape

from tui_markov.corpus import Speaker
from tui_markov.reading.passages import Passages
from tui_markov.reading.wrapping import without_trailing_space
from tui_markov.text import one_line, printable

Utterance = tuple[str | None, str]
"""The speaker's name, if the format has one, and the text."""
Thread = tuple[str, Iterable[Utterance]]
"""A title, which may be empty, and the messages."""

_URL = r"(?i:https?://|www\.|pic\.(?:twitter|x)\.com/)"
_NAMED_LINK = re.compile(rf"\[([^\[\]\n]{{1,200}}+)\]\(<?{_URL}[^\s)]{{1,2000}}+\)")
_GAP = r"\s\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"  # Chinese and Japanese put no space by a link
_LINK = re.compile(
    rf" ?(?:[(<]{_URL}[^\s()<>]++[)>]|(?:(?<![a-zA-Z\d])|(?=h)){_URL}[^{_GAP}]*[^{_GAP}.,!?;:])"
)
_TAG = re.compile(
    r"<a?(:\w+:)\d+>"  # an emoji of a Discord server
    r"|<(?:https?|mailto|tel):[^\s<>|]++\|([^<>]{1,500}+)>"  # a link with a label
    r"|<([@#])[A-Z\d]{3,25}+\|([^<>]{1,80}+)>"  # a mention with a name
    r"|<(?:(?:@[!&]?|#)[A-Z\d]{3,25}+|!(?:here|channel|everyone|group|subteam|date)[^<>]*+"
    r"|t:\d+(?::\w)?)>[:,]? ?"  # a mention with none, or a time
)
_NUMBER_MENTION = re.compile(r"(?<!\S)@\+?\d{7,}\b ?")
_ADDRESSEES = re.compile(r"\A\.?(?:@\w[\w.@-]*+[\s,:]*+)++")
_HANDLE = re.compile(r"(?<![\w@])@(\w++)(?:@[\w.-]+\w)?")
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}+|#\d{1,7}+|#x[\da-fA-F]{1,6}+);")
_DISCRIMINATOR = re.compile(r"(?<=\S)#\d{4}$")
"""Discord once put a number after every name."""
_EDITED = " (edited)"


def add_messages(passages: Passages, messages: Iterable[Utterance], notices: str = "") -> None:
    """`notices` is the pattern of the messages that the service wrote itself."""
    speaker = cache(_speaker)
    is_notice = re.compile(notices).fullmatch if notices else None
    for name, text in messages:
        if not (text.startswith("RT @") or (is_notice and is_notice(text))):
            passages.add(_cleaned(text, is_post=name is None), speaker(name))


def _cleaned(text: str, is_post: bool) -> str:
    """A post loses its `@` signs too, so that a bot that learns it calls on no stranger."""
    if "<" in text:
        text = _TAG.sub(r"\1\2\3\4", text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: unescape(entity[0]), text)
    if "://" in text or "ww." in text or "WW." in text or ".com/" in text:
        lines = _LINK.sub("", _NAMED_LINK.sub(r"\1", text)).split("\n")
        text = "\n".join(filter(None, map(str.strip, lines)))
    if "@" in text:
        text = _NUMBER_MENTION.sub("", text)
        if is_post:
            text = _HANDLE.sub(r"\1", _ADDRESSEES.sub("", text))
    text = text.removesuffix(_EDITED)
    return text if text.isprintable() else without_trailing_space(printable(text))


def plain_name(name: str) -> str:
    """Without marks of direction, or the `~` that WhatsApp puts before a stranger."""
    return one_line(name).strip("\u200e\u200f~ ")


def _speaker(name: str | None) -> Speaker | None:
    name = _DISCRIMINATOR.sub("", plain_name(name or ""))
    return Speaker(name) if name else None
