"""Chats that are saved as plain text: IRC logs, and DiscordChatExporter's TXT."""

import re
from collections.abc import Iterator

from tui_markov.reading.chats.messages import Thread
from tui_markov.reading.document import Document
from tui_markov.reading.wrapping import without_trailing_space

_STAMP = r"(?:[A-Z][a-z]{2} )?[\[(]?\d[\d\-:./,+TZ ]{3,30}(?:[AP]M)?[\])]?"
_NICK = r"[ ~&@%+!]?([^\W\d][^\s<>]{0,31}+|[\[_`^{|\\][^\s<>]{1,31}+)"
_IRC_MESSAGE = rf"\n(?:(?:{_STAMP})?[ \t]*+<{_NICK}>[ \t]|{_STAMP}(?<=:\d\d)\t{_NICK}\t)(.*)"
"""`<nick>` in most clients, and the nick between tabs in WeeChat."""
_IRC_NOTICE = rf"\n(?:{_STAMP}\s|[-=*]{{3}}|\*|Session )"
_IRC_OPENINGS = ("\n**** BEGIN LOGGING", "\n--- Log opened", "\nSession Start:")
_RELAYED = r"(?:\[[\w-]{1,20}\] )?<([^\s<>]{1,32}+)> (.*)"
_DISCORD_HEADER = r"\n\n\[(?=[^\]\n]{0,30}\d[:.]\d\d)[^\]\n]{8,40}+\] (.{1,80})(?=\n)"
_DISCORD_EXTRAS = r"(?s)(?:\A|\n)\{(?:Attachments|Embed|Stickers|Reactions|Forwarded Message)\}.*"


def is_irc(head: str) -> bool:
    """Whether it has messages, and most of its other lines are notices."""
    head = f"\n{head[:20_000].strip()}"
    messages = [found for found in re.finditer(_IRC_MESSAGE, head) if "</" not in found[3]]
    known = {found.start() for found in (*messages, *re.finditer(_IRC_NOTICE, head))}
    lines = head.count("\n") - head.count("\n\n")
    return (len(messages) > 1 or head.startswith(_IRC_OPENINGS)) and len(known) > 0.6 * lines


def irc(document: Document) -> Iterator[Thread]:
    """A bridge relays each message under its own nick, with the speaker's in the text."""
    relayed = re.compile(_RELAYED).fullmatch
    lines = document.watch(re.findall(_IRC_MESSAGE, f"\n{document.text}"))
    said = ((nick or tabbed, text, "> " in text and relayed(text)) for nick, tabbed, text in lines)
    yield "", ((inner[1], inner[2]) if inner else (nick, text) for nick, text, inner in said)


def discord(document: Document) -> Iterator[Thread]:
    text = without_trailing_space(document.text)
    text = re.sub(r"\n={20,}\s+Exported [\d,. ]+ message.*\s+=*\s*\Z", "", text)
    preamble, *pieces = re.split(_DISCORD_HEADER, text)
    extras = re.compile(_DISCORD_EXTRAS)
    names = (name.strip().removesuffix(" (pinned)") for name in pieces[::2])
    texts = (extras.sub("", text) if "{" in text else text for text in document.watch(pieces[1::2]))
    title = " #".join(re.findall(r"\n(?:Guild|Channel): (.*\S)", preamble))
    yield title, zip(names, map(str.strip, texts), strict=True)
