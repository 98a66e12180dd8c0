"""List the chats of an export that holds several, and choose one."""

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING

from tui_markov.errors import CorpusError, suggestion

if TYPE_CHECKING:
    from tui_markov.corpus import Corpus, Place

_MOST_LISTED = 10


def chats_in(corpus: "Corpus") -> dict[str, int]:
    """The number of messages in each chat, largest first. Nothing, unless there are several."""
    import numpy as np

    from tui_markov.reading.chats.exports import FORMATS

    counts: Counter[str] = Counter()
    for place, count in zip(corpus.places, np.bincount(corpus.place_ids).tolist(), strict=False):
        counts[_title(place)] += count
    return dict(counts.most_common()) if len(counts) > 1 and corpus.format in FORMATS else {}


def listed(chats: dict[str, int], most: int | None = _MOST_LISTED) -> str:
    named = [f"{title} ({count:,})" for title, count in chats.items()]
    rest = len(named[most:]) if most else 0
    return ", ".join(named[:most]) + f" and {rest:,} more" * bool(rest)


def only_chat(corpus: "Corpus", name: str) -> "Corpus":
    """The chat with that title, or else the only one whose title holds it, in any letter case."""
    chats = chats_in(corpus) or {corpus.title: len(corpus)}
    found = (
        [title for title in chats if title == name]
        or [title for title in chats if title.casefold() == name.casefold()]
        or [title for title in chats if name.casefold() in title.casefold()]
    )
    if len(found) != 1:
        problem = f"several chats that match {name!r}." if found else f"no chat called {name!r}."
        hint = "" if found else suggestion(name, chats)
        choices = listed({title: chats[title] for title in found or chats}, most=None)
        raise CorpusError(f"{corpus.title} has {problem}{hint}\nGive --chat one of: {choices}.")
    if len(chats) == 1:
        return corpus
    is_other = [_title(place) != found[0] for place in corpus.places]
    others = (n for n, place in enumerate(corpus.place_ids.tolist()) if is_other[place])
    chat = corpus.edited(dict.fromkeys(others, ""))
    places = [place._replace(work=found[0], section="") for place in chat.places]
    return replace(chat, title=found[0], places=places)


def _title(place: "Place") -> str:
    return place.section or place.work
