"""What the app remembers: chats in SQLite, and the last corpus, settings and theme."""

from tui_markov.history.chats import History
from tui_markov.history.database import ChatGoneError, HistoryError
from tui_markov.history.export import markdown
from tui_markov.history.records import (
    Blend,
    ChatInfo,
    Exchange,
    Message,
    Part,
    ReplyRecord,
    SavedReply,
    Version,
    messages,
    renamed,
)

__all__ = [
    "Blend",
    "ChatGoneError",
    "ChatInfo",
    "Exchange",
    "History",
    "HistoryError",
    "Message",
    "Part",
    "ReplyRecord",
    "SavedReply",
    "Version",
    "markdown",
    "messages",
    "renamed",
]
