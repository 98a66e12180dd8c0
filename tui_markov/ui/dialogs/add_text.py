"""Add a text: choose a source, see what was found in it, and name it."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from textwrap import fill
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Button, Input, Static

from tui_markov import library
from tui_markov.conversation.processes import in_process
from tui_markov.library.fetching import book_for
from tui_markov.progress import Progress
from tui_markov.text import one_line
from tui_markov.ui.dialogs.dialog import Dialog, button
from tui_markov.ui.dialogs.picker import Picker
from tui_markov.ui.dialogs.questions import Working
from tui_markov.ui.field import Field
from tui_markov.ui.prompt import dropped_paths
from tui_markov.ui.themes import MUTED

if TYPE_CHECKING:
    from tui_markov.corpus import Corpus

_Result = TypeVar("_Result")
_PREVIEW_BYTES, _PREVIEW_PASSAGES, _PREVIEW_SPEAKERS = 20_000, 4, 6
_PREVIEW_WIDTH = 66


class Found(NamedTuple):
    """A text that has been read, with the name suggested for it."""

    corpus: "Corpus"
    name: str
    description: Content


class AddText(Dialog[str]):
    """Closes with the name of the corpus to open."""

    DEFAULT_CSS = """
    AddText {
        #frame { width: 72; }
        #found { margin-bottom: 1; text-wrap: nowrap; text-overflow: ellipsis; }
        .fields { height: 1; }
        .fields Static { width: auto; padding-right: 1; color: $foreground 70%; }
        .fields Input { width: 1fr; }
        #format { margin-right: 2; }
        &.-short #found { margin: 0; }
    }
    """

    def __init__(self, sources: Sequence[str]) -> None:
        super().__init__("Add a text")
        self._sources = sources
        self._picker = Picker(
            " ".join(f'"{s}"' for s in sources) if sources[1:] else "".join(sources)
        )
        self._found: Found | None = None

    def contents(self) -> ComposeResult:
        about = "A book, a chat export, subtitles, a list, a folder of code, or wikipedia:TITLE."
        yield Static(about, classes="remark choosing")
        yield self._picker.add_class("choosing")
        with Horizontal(classes="fields choosing"):
            for name in ("format", "column"):
                yield Static(name.capitalize())
                yield Field(placeholder="auto", id=name)
        yield Static(id="found", classes="naming")
        yield Horizontal(Static("Name"), Field(id="name"), classes="fields naming")
        yield self.problem
        with Horizontal(classes="buttons"):
            yield from (
                button("Read", "go"),
                button("Append", "append"),
                button("Cancel", "cancel"),
            )

    def on_mount(self) -> None:
        self.query(".naming, #append").set(display=False)
        if self._sources:
            self._proceed()

    def on_input_submitted(self) -> None:
        self._proceed()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "cancel":
            self.close(None)
        else:
            self._proceed(append=event.button.id == "append")

    def _proceed(self, *, append: bool = False) -> None:
        if not any(worker.node is self for worker in self.workers):
            self.run_worker(self._store(self._found, append) if self._found else self._read())

    def _field(self, name: str) -> str:
        return self.query_one(f"#{name}", Input).value.strip()

    async def _work(self, work: Callable[[Progress], _Result]) -> _Result | None:
        outcome = await self.app.push_screen_wait(Working("Add a text", work))
        self.show_problem(outcome if isinstance(outcome, Exception) else None)
        self.query_one("#append").display = isinstance(outcome, library.NameTakenError)
        return None if isinstance(outcome, Exception) else outcome

    async def _read(self) -> None:
        if not (typed := self._picker.box.value.strip()) or typed == "-":
            return
        if book := book_for(typed):  # It has a question of its own to ask first.
            self.close(book.name)
            return
        sources = [str(path) for path in dropped_paths(typed)] or [typed]
        options = self._field("format").lower() or None, self._field("column") or None
        self._found = await self._work(partial(_find, sources, *options))
        if self._found:
            self.query(".choosing").set(display=False)
            self.query(".naming").set(display=True)
            self.query_one("#found", Static).update(self._found.description)
            self.query_one("#go", Button).label = "Add"
            self.query_one("#name", Input).value = self._found.name
            self.query_one("#name").focus()

    async def _store(self, found: Found, append: bool) -> None:
        name = self._field("name")

        def store(progress: Progress) -> library.Entry:
            progress("Saving", None)
            if append:
                return library.append(name, found.corpus)[0]
            return library.store(name, found.corpus)

        if entry := await self._work(store):
            self.close(entry.name)


def _find(sources: list[str], format: str | None, column: str | None, progress: Progress) -> Found:
    import numpy as np

    from tui_markov.corpus import BOUNDARY
    from tui_markov.redaction import redact, report

    whole = in_process(partial(library.fetch, sources, format=format, column=column), progress)
    progress("Looking for secrets", None)
    corpus, counts = redact(whole)
    lines = [Content.styled(fill(one_line(library.summary(whole)), _PREVIEW_WIDTH), "bold")]
    if counts:
        lines.append(Content.styled(fill(report(counts), _PREVIEW_WIDTH), "$text-warning"))
    busiest = np.argsort(-np.bincount(corpus.speaker_ids), kind="stable")[:_PREVIEW_SPEAKERS]
    if names := [speaker.name for n in busiest.tolist() if (speaker := corpus.speakers[n])]:
        lines.append(Content.assemble(("Speakers: ", MUTED), one_line(", ".join(names))))
    passages = filter(None, corpus.text(0, _PREVIEW_BYTES).split(BOUNDARY))
    lines += [
        Content.assemble(("│ ", "$primary"), (one_line(text[:200]), "$foreground 75%"))
        for text in islice(passages, _PREVIEW_PASSAGES)
    ]
    return Found(whole, library.suggest_name(sources, whole), Content("\n").join(lines))
