"""Read an export that is a web page, from the CSS selectors of its parts."""

from collections.abc import Iterator
from dataclasses import dataclass

from tui_markov.reading.chats.messages import Thread, Utterance
from tui_markov.reading.document import Document

_LINE = "\x02"
"""Marks a line break in the tree. The text can hold no control character."""


@dataclass(frozen=True, eq=False)
class Selectors:
    """A message with no name above it has the speaker of the one before."""

    title: str
    speaker: str
    text: str
    unwanted: str
    """Taken out first: quotations, forwards, previews, reactions."""
    bot: str = "bot"
    """Follows the name of a speaker whose messages are left out."""
    newest_first: bool = False
    keeps_lines: bool = False
    """Whether a line end in the markup is one in the message."""

    def __call__(self, document: Document) -> Iterator[Thread]:
        from tui_markov.reading.books.html import parse

        page = parse(document.text, document.name)
        document.progress("Reading", None)
        title = " #".join(node.text().strip() for node in page.css(self.title)[:2])
        for node in {node.mem_id: node for node in page.css(self.unwanted)}.values():
            node.decompose(recursive=False)
        for node in page.css("br,blockquote,pre,img[class*=emoji]"):
            node.insert_after((node.attrs.get("alt") or "") if node.tag == "img" else _LINE)
        names, bots = (
            {node.mem_id for node in page.css(part)} for part in (self.speaker, self.bot)
        )
        messages: list[Utterance] = []
        name, is_bot = "", False
        for node in document.watch(page.css(f"{self.speaker},{self.bot},{self.text}")):
            if node.mem_id in names:
                name, is_bot = node.text(), False
            elif node.mem_id in bots:
                is_bot = True
            elif not is_bot:
                text = node.text().strip()
                text = text if self.keeps_lines else text.replace("\n", " ")
                messages.append((name, text.replace(_LINE, "\n").strip()))
        yield title, messages[::-1] if self.newest_first else messages
