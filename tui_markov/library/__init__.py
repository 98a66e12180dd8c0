"""The corpora: those built in, the user's own, and downloads. Importing this loads no NumPy."""

from tui_markov.library.changes import NameTakenError, append, forget, remove, rename, store
from tui_markov.library.exported_chats import chats_in
from tui_markov.library.fetching import fetch, suggest_name
from tui_markov.library.listing import Entry, entries, samples, summary
from tui_markov.library.origins import NotDownloadedError, NotFoundError, Origin, locate
from tui_markov.library.teaching import learn, learned_by, unlearn

__all__ = [
    "Entry",
    "NameTakenError",
    "NotDownloadedError",
    "NotFoundError",
    "Origin",
    "append",
    "chats_in",
    "entries",
    "fetch",
    "forget",
    "learn",
    "learned_by",
    "locate",
    "remove",
    "rename",
    "samples",
    "store",
    "suggest_name",
    "summary",
    "unlearn",
]
