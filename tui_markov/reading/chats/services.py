"""What is irregular in the services' JSON: the functions that `exports.py` names as fields."""

import posixpath
import re
from datetime import datetime
from typing import Any

from tui_markov.reading.chats import markup
from tui_markov.reading.document import Document

_Record = dict[str, Any]
_PUBLIC = "https://www.w3.org/ns/activitystreams#Public"
_SLACK_MENTION = r"<@(\w+)>"
_CITATION = r"\ue200(?:entity\ue202\[\"[^\"]*+\", ?\"([^\"]*+)\")?[^\ue200\ue201]*+\ue201"
_CHATGPT_MARKS = rf" ?【[^【】]*†[^【】]*+】|{_CITATION}|[\ue203\ue204]"


def telegram_chats(export: _Record, _: Document) -> list[_Record]:
    if "chats" not in export:
        return [export]
    chats = [*export["chats"]["list"], *export.get("left_chats", {}).get("list", [])]
    return [chat for chat in chats if chat.get("type") != "verification_codes"]


def telegram_text(message: _Record) -> str:
    """Telegram knows `example.com` for a link. With a scheme, it goes as all links do."""
    if isinstance(text := message.get("text") or "", str):
        return text
    pieces = ({"text": piece} if isinstance(piece, str) else piece for piece in text)
    return "".join(
        "https://" * (piece.get("type") == "link" and "://" not in piece["text"]) + piece["text"]
        for piece in pieces
    )


def discord_title(export: _Record) -> str:
    names = (export.get(key, {}).get("name") for key in ("guild", "channel"))
    return " #".join(filter(None, names))


def discord_channel(messages: list[_Record], document: Document) -> list[_Record]:
    """In Discord's own package, an index beside the channels' folders has their names."""
    channel = posixpath.basename(posixpath.dirname(document.name)).removeprefix("c")
    return [{"title": (document.beside("../index.json") or {}).get(channel), "messages": messages}]


def meta_text(text: str | None) -> str:
    """Meta writes each byte of UTF-8 as a character, so that `é` arrives as `Ã©`."""
    try:
        return (text or "").encode("latin-1").decode()
    except UnicodeError:
        return text or ""


def slack_channel(messages: list[_Record], document: Document) -> list[_Record]:
    """Put names in place of the ids of speakers and of those who are mentioned."""
    mentioning = [message for message in messages if "<@" in (message.get("text") or "")]
    wanted = {message.get("user") for message in messages}
    wanted.update(*(re.findall(_SLACK_MENTION, message["text"]) for message in mentioning))
    listed = [user for user in document.beside("../users.json") or [] if user["id"] in wanted]
    profiles = {m.get("user"): m["user_profile"] for m in messages if "user_profile" in m}
    profiles |= {user["id"]: user | (user.get("profile") or {}) for user in listed}
    names = {id: user.get("real_name") or user.get("name") for id, user in profiles.items()}

    def mention(found: re.Match[str]) -> str:
        return f"@{name}" if (name := names.get(found[1])) else found[0]

    for message in messages:
        message["name"] = names.get(message.get("user"))
    for message in mentioning:
        message["text"] = re.sub(_SLACK_MENTION, mention, message["text"])
    return [{"messages": messages}]


def chatgpt_thread(conversation: _Record) -> list[_Record]:
    """The messages of the branch that was last shown. Each node names its parent."""
    nodes, thread = dict(conversation["mapping"]), []
    at = conversation.get("current_node") or next(reversed(nodes), None)
    while node := nodes.pop(at, None):
        thread.append(node.get("message"))
        at = node.get("parent")
    return [message for message in reversed(thread) if message]


def chatgpt_text(message: _Record) -> str:
    parts = message["content"].get("parts") or []
    text = "\n".join(
        part if isinstance(part, str) else (part or {}).get("text", "") for part in parts
    )
    return markup.from_markdown(text if text.isascii() else re.sub(_CHATGPT_MARKS, r"\1", text))


def x_posts(entries: list[_Record], document: Document) -> list[_Record]:
    """A long post is cut short here, and whole in a side file that gives it the same time."""
    notes = [entry["noteTweet"] for entry in document.beside("note-tweet.js") or []]
    whole = {f"{datetime.fromisoformat(n['createdAt']):%b %d %X +0000 %Y}": n for n in notes}
    posts = [entry.get("tweet", entry) for entry in entries]
    for post in posts if whole else ():
        if note := whole.get(post.get("created_at", "")[4:]):
            post["full_text"] = note["core"]["text"]
    return [{"messages": posts}]


def is_replaced_on_x(post: _Record) -> bool:
    """Whether it is a repost, or a version of a post that was edited afterwards."""
    if edits := post.get("edit_info"):
        first = edits.get("initial") or edits.get("edit", {}).get("editControlInitial", {})
        if (versions := first.get("editTweetIds")) and post.get("id_str") in versions[:-1]:
            return True
    return "retweeted_status" in post


def mastodon_text(activity: _Record) -> str:
    """Nothing, unless anyone may read the post."""
    post = activity["object"]
    audiences = activity.get("to"), post.get("to"), activity.get("cc"), post.get("cc")
    is_public = any(_PUBLIC in each or "as:Public" in each for each in filter(None, audiences))
    return markup.from_html(post.get("content") or "") if is_public else ""
