"""Every layout in which a service exports messages: how to know it, and how to read it."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tui_markov.corpus import Corpus
from tui_markov.errors import CorpusError
from tui_markov.reading.chats import logs, services, whatsapp
from tui_markov.reading.chats.messages import Thread, add_messages, plain_name
from tui_markov.reading.chats.pages import Selectors
from tui_markov.reading.chats.records import Records
from tui_markov.reading.document import Document, EmptyError
from tui_markov.reading.formats import LABELS
from tui_markov.reading.json_values import expecting
from tui_markov.reading.passages import Passages

HEAD = 200_000
"""How much of a file it takes to know its layout. A page's styles come first."""
_JSON, _HTML, _TEXT = "[{", "<", ""


class Export(NamedTuple):
    """One layout of one service."""

    format: str
    opens_with: str
    """The characters that the file may start with. Empty for plain text."""
    signs: Callable[[str], object]
    """Takes the head of a file, and tells whether it has this layout."""
    file: str
    """The pattern of the file's path in a download. Its group `title` is the chat's."""
    chats: Callable[[Document], Iterable[Thread]]
    notices: str = ""
    """The pattern of the messages that the service wrote itself, where only words tell."""
    newest_first: bool = False
    """Of the numbered files of one chat, the first has the newest messages."""


def _has(*patterns: str) -> Callable[[str], bool]:
    return lambda head: all(re.search(pattern, head) for pattern in patterns)


def _starts(pattern: str) -> Callable[[str], object]:
    return lambda head: re.match(pattern, head)


def _mail(document: Document) -> Iterator[Thread]:
    from tui_markov.reading.chats import mail

    return mail.read(document)


def is_mail(head: str) -> bool:
    """Whether it opens with a mail's headers, after an mbox's `From ` line or without one."""
    headers = re.match(r"(From .*\n)?((?:[!-9;-~]++:.*+\n(?:[ \t].*\S.*+\n)*+)++)", head)
    names = set(re.findall(r"(?m)^[\w-]+(?=:)", headers[2].lower())) if headers else set()
    technical = names & {"message-id", "mime-version", "received", "return-path", "delivered-to"}
    return bool(headers and (headers[1] or technical))


_BY_SOMEONE = (
    r"(?!(?i:i|we|he|she|they|just|sorry)\b)\S++(?: (?!I )[^\sa-z]\S*+| user| contact){0,4}"
)
_META_NOTICES = (
    rf"(?:{_BY_SOMEONE} )?(?:[Ll]iked a message|[Rr]eacted \S+ to your message ?)"
    rf"|{_BY_SOMEONE} (?:sent an? (?:attachment|link|photo|video|sticker|GIF|voice message"
    r"|(?:live )?location)|(?:un)?(?:pinned|sent) a message|left the group|shared a story"
    r"|(?:added|removed) .{1,200} (?:to|from) the group|joined the (?:call|video (?:call|chat))"
    r"|started (?:an? (?:audio |video )?(?:call|chat)|sharing video)"
    r"|missed (?:your|an?) (?:audio |video )?(?:call|chat)(?: (?:from|with) .{1,60})?"
    r"|changed the (?:group photo|(?:chat )?(?:theme|colou?rs).*)|named the group .+"
    r"|(?:set|cleared) (?:the|your|(?:his|her|their) own) (?:nickname|emoji|quick reaction).*"
    r"|created (?:a poll: .+|the group)|(?:voted|(?:changed|removed) \w+ vote) .+ poll\b.*"
    r"|wasn't notified about this message.*)\.?"
    r"|The (?:video |audio )?(?:call|chat) ended\.|(?:Video|Audio) (?:call|chat) (?:end|start)ed"
    r"|.{1,60} is waving at you!"
    r"|This poll is no longer available\.|Say hi to your new Facebook friend.*"
    r"|You (?:are now connected on Messenger|can now (?:call|message) .*each other).*"
)
_DISCORD_NOTICES = (
    r"(?:Joined the server|Pinned a message|Started a thread|Left the group"
    r"|(?:Added|Removed) (?:a recipient|.{1,40} (?:to|from) the group)"
    r"|Started a call that lasted [\d,]+ minutes|Changed the channel (?:icon|name))\."
    r"|Changed the channel name: .*"
)
_DISCORD_FILE = r"[^/]* \[\d+\](?: \([^/]*\)| \[part \d+\])*\."
_META_FILE = r"message(?:_\d+)?\."
_DISCORD_PACKAGE = Records(
    "Contents|contents", chats=services.discord_channel, title="title", time="Timestamp|timestamp"
)

EXPORTS = (
    Export(
        "x",
        "wG",
        _starts(r"window\.YTD\.(?:tweets?|community_tweet)\.part|Grailbird\.data\.tweets_"),
        r"(?:tweets?|community-tweet)(?:-part\d+)?\.js|\d{4}_\d\d\.js",
        Records(
            "full_text|text",
            chats=services.x_posts,
            time=lambda post: int(post.get("id_str") or 0),
            skip=services.is_replaced_on_x,
        ),
    ),
    Export(
        "mastodon",
        _JSON,
        _has(r'"orderedItems"', r'"type": ?"(?:Create|Announce)"'),
        r"outbox\.json",
        Records(services.mastodon_text, messages="orderedItems", type="type", types=["create"]),
    ),
    Export(
        "chatgpt",
        _JSON,
        _has(r'"mapping": ?\{', r'"parent"', r'"author"'),
        r"conversations(?:-\d+)?\.json",
        Records(
            services.chatgpt_text,
            lambda message: "User" if message["author"]["role"] == "user" else "ChatGPT",
            chats=lambda export, _: export if isinstance(export, list) else [export],
            title="title",
            messages=services.chatgpt_thread,
            type="content.content_type",
            types=["text", "multimodal_text"],
            skip=lambda message: (
                message["author"]["role"] not in ("user", "assistant")
                or message.get("recipient", "all") != "all"
                or (message.get("metadata") or {}).get("is_visually_hidden_from_conversation")
            ),
        ),
    ),
    Export(
        "discord",
        "{",
        _has(r'"guild":', r'"channel":', r'"messages": ?\['),
        rf"{_DISCORD_FILE}json",
        Records(
            "content",
            "author.nickname|author.name",
            title=services.discord_title,
            type="type",
            types=["default", "reply"],
            skip="author.isBot",
        ),
    ),
    Export(
        "discord",
        _TEXT,
        _starts(r'(?i)"?(?:author.?id\W+author\W+(?:date\W+)?content|author;date;content;attach)'),
        rf"(?P<title>{_DISCORD_FILE[:-2]})\.csv",
        Records("content", "author", chats=lambda rows, _: [{"messages": rows}]),
        _DISCORD_NOTICES,
    ),
    Export(
        "discord",
        _TEXT,
        _starts(r"={20,}\s+Guild: "),
        rf"{_DISCORD_FILE}txt",
        logs.discord,
        _DISCORD_NOTICES,
    ),
    Export(
        "discord",
        _HTML,
        _has(r"chatlog__(?:message|author)"),
        rf"{_DISCORD_FILE}html",
        Selectors(
            ".preamble__entry,.info__guild-name,.info__channel-name",
            ".chatlog__author,.chatlog__author-name",
            ".chatlog__content",
            ".chatlog__edited-timestamp,.chatlog__reference,.chatlog__reply,.chatlog__forwarded,"
            ".chatlog__markdown-timestamp,.chatlog__markdown-quote,.quote",
            bot=".chatlog__bot-tag,.chatlog__bot-label,.chatlog__author-tag",
            keeps_lines=True,
        ),
        _DISCORD_NOTICES,
    ),
    Export(
        "discord", "[", _has(r'"Timestamp"', r'"Contents"'), r"messages\.json", _DISCORD_PACKAGE
    ),
    Export("discord", _TEXT, _starts("ID,Timestamp,Contents"), r"messages\.csv", _DISCORD_PACKAGE),
    Export(
        "slack",
        "[",
        _has(r'"ts": ?"\d+\.\d', r'"(?:user|bot_id)":', r'"text":'),
        r"(?:(?P<title>[^/]+)/)?\d{4}-\d\d-\d\d\.json",
        Records(
            "text",
            "name|user",
            chats=services.slack_channel,
            type="subtype",
            types=["thread_broadcast", "reply_broadcast", "me_message", "file_share"],
            skip=lambda message: message.get("bot_id") or message.get("user") == "USLACKBOT",
        ),
        r"(?s)\S+(?: \S+){0,3} (?:uploaded|shared) a file: <.*",
    ),
    Export(
        "telegram",
        "{",
        lambda head: (
            _has(r'"messages": ?\[', r'"type": ?"(?:message|service)"', r'"(?:from|actor)":')(head)
            or _has(r'"about":', r'"personal_information":|"(?:chats|contacts)": ?\{')(head)
            or _has(r'"chats": ?\{\s*"(?:about|list)"')(head)
        ),
        r"result\.json",
        Records(
            services.telegram_text,
            "from",
            chats=services.telegram_chats,
            title="name",
            type="type",
            types=["message"],
            skip=lambda message: "forwarded_from" in message or "via_bot" in message,
        ),
    ),
    Export(
        "telegram",
        _HTML,
        _has(r'class="message (?:default|service)', r'class="(?:from_name|history)"'),
        r"messages\d*\.html",
        Selectors(
            ".page_header .text",
            ".message .from_name",
            ".message .text",
            ".service,.forwarded,.media_wrap,.reply_to,.from_name .details,.bot_buttons_table",
        ),
    ),
    Export(
        "facebook",
        "{",
        _has(r'"messages": ?\[', r'"sender_name"', r'"timestamp(?:_ms)?"'),
        rf"{_META_FILE}json",
        Records(
            lambda message: services.meta_text(message.get("content")),
            lambda message: services.meta_text(message.get("sender_name")),
            title=lambda chat: services.meta_text(chat.get("title")),
            time="timestamp_ms|timestamp",
            type="type",
            types=["generic", "share"],
            skip=lambda message: "call_duration" in message or message.get("is_unsent"),
        ),
        _META_NOTICES,
        newest_first=True,
    ),
    Export(
        "facebook",
        "{",
        _has(r'"threadName"|"participants"', r'"senderName"'),
        r"[^/]*_\d+\.json",
        Records(
            "text",
            "senderName",
            title=lambda chat: re.sub(r"_\d+$", "", chat.get("threadName") or ""),
            time="timestamp",
            skip=lambda message: message.get("isUnsent") or message.get("type") == "placeholder",
        ),
        _META_NOTICES,
    ),
    Export(
        "facebook",
        _HTML,
        _has(r"\b_(?:a6-p|2let)\b"),
        rf"{_META_FILE}html",
        Selectors(
            "head > title",
            "._a6-h,._2lel",
            "._a6-h ~ ._a6-p,._2lel ~ ._2let",
            "._a6-p > div > div:nth-child(n+3),._2let > div > div:nth-child(n+3),ul,._a6-o,._2lem",
            newest_first=True,
        ),
        _META_NOTICES,
        newest_first=True,
    ),
    Export(
        "facebook",
        _HTML,
        _has(r'class="thread"', r'class="message_header"'),
        r"messages\.htm|messages/\d+\.html",
        Selectors("head > title", ".message .user", ".thread > p", ".meta", newest_first=True),
        _META_NOTICES,
    ),
    Export(
        "markovify",
        "{",
        _has(r'"state_size": ?\d', r'"chain":'),
        "",
        Records(" ".join, messages="parsed_sentences"),
    ),
    Export(
        "whatsapp",
        _TEXT,
        whatsapp.matches,
        r"(?:(?P<title>[^/]+)/)?_chat\.txt|(?P<named>[^/]*WhatsApp[^/]*)\.txt",
        whatsapp.chats,
    ),
    Export("mbox", _TEXT, is_mail, r"(?P<title>[^/]*)\.mbox(?:/mbox)?", _mail),
    Export("irc", _TEXT, logs.is_irc, "", logs.irc),
)
FORMATS = frozenset(export.format for export in EXPORTS)

_DOWNLOADS = {
    "X": (r"[\w-]+\.js", r"\A(?:window\.YTD\.|var tweet_index)"),
    "Meta": (r"(?:your_\w*activity\w*|personal_information)/.*\.(?:json|html)", ""),
    "Discord": (r"[Aa]ccount/user\.json", '"relationships"|"discriminator"'),
    "Mastodon": (r"outbox\.json", "activitystreams"),
    "Telegram": (r"export_results\.html", ""),
}
"""By service, a file that its download has even with no messages: its path, and a sign in it."""


def named(path: str) -> list[Export]:
    """The layouts whose files have such a name."""
    return [export for export in EXPORTS if _path_match(export.file, path)]


def recognise(head: str) -> Export | None:
    head = head[:HEAD].lstrip()
    return next(
        (export for export in EXPORTS if _may_be(export, head) and export.signs(head)), None
    )


def find(format: str | None, document: Document) -> Export | None:
    """The layout of a document. With a `format`, it is one of that service's."""
    export = recognise(document.text)
    if format is None and export is None and document.text.startswith("window.YTD."):
        raise CorpusError(
            f"{document.name} is a part of an X archive that has no public posts. "
            "Give the whole archive, or its tweets.js."
        )
    if format is None or (export and export.format == format):
        return export
    head = document.text[:HEAD].lstrip()
    layouts = [export for export in EXPORTS if export.format == format]
    return max(layouts, key=lambda each: (bool(each.signs(head)), head[0] in each.opens_with))


def service_of(path: str, head: Callable[[], str]) -> str | None:
    """The service whose download has this file."""
    for service, (file, sign) in _DOWNLOADS.items():
        if _path_match(file, path) and re.search(sign, head()):
            return service
    return None


def read(export: Export, document: Document) -> Corpus:
    """Where the file has several chats, each is a section. Posts have no speakers."""
    in_path = _path_match(export.file, document.name)
    title = (in_path and in_path.lastgroup and in_path[in_path.lastgroup]) or document.title
    with expecting(f"a {LABELS[export.format].split()[0]} export", document):
        chats = list(export.chats(document))
        passages = Passages(plain_name(chats[0][0] if len(chats) == 1 else "") or title)
        for name, messages in chats:
            passages.enter(plain_name(name) if len(chats) > 1 else "")
            add_messages(passages, messages, export.notices)
    if not passages:
        raise EmptyError(f"{document.name} has no message to learn. Check it, or try --format.")
    return passages.corpus("chat" if passages.has_speakers else "lines", export.format)


def _may_be(export: Export, head: str) -> bool:
    return not export.opens_with or (bool(head) and head[0] in export.opens_with)


def _path_match(pattern: str, path: str) -> re.Match[str] | None:
    return re.search(rf"(?:^|/)(?:{pattern})\Z", path) if pattern else None
