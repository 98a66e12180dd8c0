"""Add a text: choose a source, see what was found in it, and name it."""

from textwrap import fill

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Button, Input, Static

from tui_markov.conversation.adding import AddForm, Preview, TextToAdd
from tui_markov.text import one_line
from tui_markov.ui.dialogs.dialog import Dialog, button
from tui_markov.ui.dialogs.picker import Picker
from tui_markov.ui.field import Field
from tui_markov.ui.themes import MUTED

_PREVIEW_WIDTH, _SKIPPED = 66, 4


class AddText(Dialog[TextToAdd]):
    """Has two pages: one to choose a source, and one to name what was found in it."""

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

    _previewing = False

    def contents(self) -> ComposeResult:
        about = "A book, a chat export, subtitles, a list, a folder of code, or wikipedia:TITLE."
        yield Static(about, classes="remark choosing")
        sources = self.question.sources
        typed = " ".join(f'"{each}"' for each in sources) if sources[1:] else "".join(sources)
        books = {book.name: f"↓ {book.title}" for book in self.question.books}
        yield Picker(typed, books).add_class("choosing")
        with Horizontal(classes="fields choosing"):
            for name in ("format", "column"):
                yield Static(name.capitalize())
                yield Field(placeholder="auto", id=name)
        yield Static(id="found", classes="naming")
        yield Horizontal(Static("Name"), Field(id="name"), classes="fields naming")
        yield self.problem
        with Horizontal(classes="buttons"):
            yield from map(button, ("Read", "Append", "Cancel"), ("go", "append", "cancel"))

    def on_mount(self) -> None:
        self.query(".naming, #append").set(display=False)
        if self.question.sources:
            self._proceed()

    def on_input_submitted(self) -> None:
        self._proceed()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "cancel":
            self.close(None)
        else:
            self._proceed(append=event.button.id == "append")

    def _proceed(self, *, append: bool = False) -> None:
        source, format, column, name = (box.value.strip() for box in self.query(Input))
        form = AddForm(source, format, column, name, append)
        self.post_message(self.Answered(self.question, form))

    def update(self) -> None:
        super().update()
        self.query_one("#append").display = self.question.can_append
        if (preview := self.question.preview) and not self._previewing:
            self._previewing = True
            self.query(".choosing").set(display=False)
            self.query(".naming").set(display=True)
            self.query_one("#found", Static).update(_described(preview))
            self.query_one("#go", Button).label = "Add"
            self.query_one("#name", Input).focus().value = preview.suggested_name


def _described(preview: Preview) -> Content:
    lines = [Content.styled(fill(one_line(preview.summary), _PREVIEW_WIDTH), "bold")]
    if preview.secrets:
        lines.append(Content.styled(fill(preview.secrets, _PREVIEW_WIDTH), "$text-warning"))
    lines += [Content.styled(sentence, "$text-warning") for sentence in preview.skipped[:_SKIPPED]]
    if more := len(preview.skipped[_SKIPPED:]):
        lines.append(Content.styled(f"and {more} more. `tui-markov cat` names them.", MUTED))
    if preview.speakers:
        lines.append(Content.assemble(("Speakers: ", MUTED), one_line(", ".join(preview.speakers))))
    lines += [
        Content.assemble(("│ ", "$primary"), (one_line(text[:200]), "$foreground 75%"))
        for text in preview.passages
    ]
    return Content("\n").join(lines)
