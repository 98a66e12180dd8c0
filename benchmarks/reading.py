"""How long each format takes to read, beside splitting the same text into words."""

import io
import json
import random
import zipfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from textwrap import fill

from benchmarks.measure import Row, best_time
from tui_markov.reading import read_bytes, read_text

SIZE = 5_000_000
_WORDS = "the of and to a in that he was it his river with morning for had lantern not at café"
_PUBLIC = "https://www.w3.org/ns/activitystreams#Public"

Message = tuple[str, str]


def _messages(words_each: int) -> list[Message]:
    """Invented sentences, `SIZE` bytes in all, each with a speaker."""
    rng, words = random.Random(0), _WORDS.split()
    few = [
        (
            rng.choice(["Ana", "Ben Ito", "Cleo"]),
            " ".join(rng.choices(words, k=k)).capitalize() + ".",
        )
        for k in rng.choices(range(words_each // 2, words_each * 3 // 2), k=500)
    ]
    return few * (SIZE // sum(len(text) + 1 for _, text in few))


def _each(template: str, words_each: int, width: int = 0) -> str:
    wrap = cache(partial(fill, width=width)) if width else str
    return "".join(template.format(name, wrap(text)) for name, text in _messages(words_each))


def _listed(entry: Callable[[str, str], object]) -> str:
    return json.dumps([entry(*message) for message in _messages(15)])


def _export(entry: Callable[[str, str], object], key: str = "messages", **wrapper: object) -> str:
    return json.dumps({**wrapper, key: [entry(*message) for message in _messages(15)]})


def _chatgpt() -> str:
    def node(number: int, text: str) -> object:
        content = {"content_type": "text", "parts": [text]}
        return {
            "parent": str(number - 1),
            "message": {"author": {"role": "user"}, "content": content},
        }

    return json.dumps({"mapping": {n: node(n, text) for n, (_, text) in enumerate(_messages(80))}})


def _epub() -> bytes:
    packed, messages = io.BytesIO(), _messages(50)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("META-INF/container.xml", '<c><rootfile full-path="book.opf"/></c>')
        items = "".join(
            f'<item id="{n}" href="{n}.html"/><itemref idref="{n}"/>' for n in range(50)
        )
        book.writestr("book.opf", f"<package>{items}</package>")
        page = "".join(f"<p>{text}</p>\n" for _, text in messages[: len(messages) // 50])
        for number in range(50):
            book.writestr(f"{number}.html", f"<html><body>{page}</body></html>")
    return packed.getvalue()


_FILES: dict[str, Callable[[], str | bytes]] = {
    "book.txt": lambda: _each("{1}\n\n", 80, width=72),
    "gutenberg.txt": lambda: (
        "*** START OF THE PROJECT GUTENBERG EBOOK X ***\n\n" + _each("{1}\n\n", 80, width=72)
    ),
    "lines.txt": lambda: _each("{1}\n", 8),
    "play.txt": lambda: _each("{0}:\n{1}\n\n", 40, width=50),
    "screenplay.txt": lambda: "INT. MILL\n\n" + _each("ANA\n{1}\n\n", 20, width=35),
    "wikipedia.txt": lambda: _each("== {0} ==\n{1}\n\n", 120),
    "code.py": lambda: _each("    print({1!r})\n", 8),
    "page.html": lambda: _each("<p><b>{0}</b> {1}</p>\n", 50),
    "notes.md": lambda: _each("**{0}** [said](a.md) {1}\n\n", 50, width=80),
    "book.epub": _epub,
    "whatsapp.txt": lambda: _each("1/4/23, 7:02 PM - {0}: {1}\n", 15),
    "telegram.json": lambda: _export(lambda n, t: {"type": "message", "from": n, "text": t}),
    "discord.json": lambda: _export(
        lambda n, t: {"type": "Default", "content": t, "author": {"name": n}}, guild={}, channel={}
    ),
    "facebook.json": lambda: _export(
        lambda n, t: {"sender_name": n, "timestamp_ms": 1, "content": t}
    ),
    "posts.csv": lambda: "id,author,text\n" + _each('7,{0},"{1}"\n', 15),
    "posts.json": lambda: _export(lambda name, text: {"author": name, "text": text}),
    "posts.jsonl": lambda: _each('{{"author": "{0}", "text": "{1}"}}\n', 15),
    "tweets.js": lambda: (
        "window.YTD.tweets.part0 = " + _listed(lambda _, t: {"tweet": {"full_text": t}})
    ),
    "outbox.json": lambda: _export(
        lambda _, t: {"type": "Create", "to": [_PUBLIC], "object": {"content": f"<p>{t}</p>"}},
        "orderedItems",
    ),
    "slack.json": lambda: _listed(
        lambda n, t: {"type": "message", "ts": "1", "user": n, "text": t}
    ),
    "conversations.json": _chatgpt,
    "discord.txt": lambda: (
        "=" * 62 + "\nGuild: A\n\n" + _each("[1/4/2023 7:02 PM] {0}\n{1}\n\n\n", 15)
    ),
    "telegram.html": lambda: (
        '<div class="history">'
        + _each(
            '<div class="message default"><div class="from_name">{0}</div>'
            '<div class="text">{1}</div></div>\n',
            15,
        )
    ),
    "irc.log": lambda: _each("[19:02] <ana> {1}\n", 15),
    "mail.mbox": lambda: _each(
        "From a Wed Mar  2 18:00:00 2022\nFrom: {0} <a@b.c>\n\n{1}\n\n", 200, width=72
    ),
    "book.fb2": lambda: f"<FictionBook>{_each('<p>{1}</p>', 50)}</FictionBook>",
    "film.srt": lambda: _each("1\n00:00:01,000 --> 00:00:03,000\n{1}\n\n", 15, width=42),
}


def run() -> Iterator[Row]:
    lines = _each("{1}\n", 8)
    seconds = best_time(lambda: read_text(lines, format="lines"))
    yield _row('read_text(format="lines"), 5 MB', seconds, lines.encode(), "")
    for name, write in _FILES.items():
        data = content.encode() if isinstance(content := write(), str) else content
        seconds = best_time(partial(read_bytes, data, name=name))
        yield _row(f"read {name}, 5 MB of text", seconds, lines.encode(), "500 ms")
    for megabytes in (5, 50):
        data = lines.replace("\n", " ").encode() * (megabytes // 5)
        seconds = best_time(partial(read_bytes, data, name="line.txt"))
        yield _row(f"read one line of {megabytes} MB", seconds, data[:SIZE], "linear")


def _row(job: str, seconds: float, data: bytes, target: str) -> Row:
    peer = best_time(lambda: data.decode(errors="ignore").split())
    return Row(job, 1000 * seconds, "ms", "str.split of 5 MB", 1000 * peer, target)
