"""Add a text: ask for its source, show what was found in it, and ask for its name."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tui_markov import library
from tui_markov.conversation.background import in_process
from tui_markov.conversation.channel import Channel
from tui_markov.conversation.dropped_paths import dropped_paths
from tui_markov.conversation.events import OneOf, Question
from tui_markov.conversation.session import Session
from tui_markov.errors import MarkovError
from tui_markov.history import Part
from tui_markov.library import storage
from tui_markov.library.exported_chats import only_chat
from tui_markov.library.fetching import book_for
from tui_markov.progress import Progress

if TYPE_CHECKING:
    from tui_markov.corpus import Corpus

_TITLE = "Add a text"
_PREVIEW_SPEAKERS = 6


class Preview(NamedTuple):
    """What was found in a text. It shows none of the text's secrets."""

    suggested_name: str
    summary: str
    secrets: str
    speakers: list[str]
    passages: list[str]
    skipped: Sequence[str]


class AddForm(NamedTuple):
    """What the user has filled in. The name counts only once there is a preview."""

    source: str
    format: str = ""
    column: str = ""
    name: str = ""
    append: bool = False


@dataclass(eq=False)
class TextToAdd(Question[AddForm]):
    """Asks for a source, and once there is a `preview`, for a name."""

    sources: Sequence[str]
    books: Sequence[library.Entry] = ()
    """Those of the catalogue that can be downloaded."""
    preview: Preview | None = None
    can_append: bool = False


async def add_text(session: Session, *sources: str) -> None:
    books = [entry for entry in session.corpora.entries if entry.state == "download"]
    name = await _ask_and_store(session, TextToAdd(_TITLE, list(filter(None, sources)), books))
    await session.corpora.update()
    if name and await session.corpora.download(blend := (Part(name),)):
        session.choices.choose(blend)
        stored = storage.find(name)
        if stored and (session.choices.models.keep_secrets or stored.label().keep_secrets):
            session.channel.tell("Its secrets are learned after all, by --keep-secrets.")


async def _ask_and_store(session: Session, question: TextToAdd) -> str | None:
    """Return the name of the corpus to open."""
    wait_for, corpus = session.channel.wait_for, None
    with session.channel.asking(question) as next_answer:
        while form := await next_answer():
            question.problem, question.can_append = "", False
            try:
                if corpus is not None:
                    if entry := await wait_for(question.title, partial(_store, form, corpus)):
                        return entry.name
                elif book := book_for(form.source):  # Its download has a question of its own.
                    return book.name
                elif form.source not in ("", "-"):
                    found = await _read(session.channel, form)
                    corpus, question.preview = found or (None, None)
            except MarkovError as error:
                question.problem = str(error)
                question.can_append = isinstance(error, library.NameTakenError)
    return None


async def _read(channel: Channel, form: AddForm) -> tuple["Corpus", Preview] | None:
    """Read the source, and if it holds several chats, ask which is wanted. None if called off."""
    sources = [str(path) for path in dropped_paths(form.source)] or [form.source]
    fetch = partial(
        library.fetch, sources, format=form.format.lower() or None, column=form.column or None
    )
    if (corpus := await channel.wait_for(_TITLE, partial(in_process, fetch))) is None:
        return None
    chat = None
    if chats := library.chats_in(corpus):
        options = [f"All {len(chats):,} chats", *(f"{name} ({n:,})" for name, n in chats.items())]
        if (picked := await channel.ask(OneOf("Which chat?", options))) is None:
            return None
        chat = [None, *chats][picked]
    return await channel.wait_for(_TITLE, partial(_previewed, corpus, chat, sources))


def _previewed(
    whole: "Corpus", chat: str | None, sources: list[str], progress: Progress
) -> tuple["Corpus", Preview]:
    import numpy as np

    from tui_markov.redaction import redact, report

    progress("Looking for secrets", None)
    whole = whole if chat is None else only_chat(whole, chat)
    corpus, counts = redact(whole)
    busiest = np.argsort(-np.bincount(corpus.speaker_ids), kind="stable")[:_PREVIEW_SPEAKERS]
    return whole, Preview(
        library.suggest_name(sources, whole, one_chat=chat is not None),
        library.summary(whole),
        report(counts),
        [speaker.name for n in busiest.tolist() if (speaker := corpus.speakers[n])],
        library.samples(corpus),
        whole.skipped,
    )


def _store(form: AddForm, corpus: "Corpus", progress: Progress) -> library.Entry:
    progress("Saving", None)
    return library.append(form.name, corpus)[0] if form.append else library.store(form.name, corpus)
