"""The frame that every dialog shares."""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from tui_markov.conversation.events import Question
from tui_markov.text import one_line, printable

Asked = TypeVar("Asked", bound=Question[Any])


class Dialog(ModalScreen[Any], Generic[Asked]):
    """Shows a question, and closes with the answer. Esc or a click outside gives None."""

    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        background: $background 60%;
        #frame {
            width: 60;
            max-width: 100%;
            height: auto;
            max-height: 100%;
            padding: 1 2;
            border: round $primary;
            border-title-color: $text-primary;
            border-title-style: bold;
            border-subtitle-color: $foreground 60%;
            background: $background;
            scrollbar-size-vertical: 1;
        }
        .remark { color: $foreground 70%; margin-bottom: 1; }
        .problem { color: $text-error; display: none; margin-top: 1; }
        .buttons { height: 1; margin-top: 1; align-horizontal: right; }
        Button { margin-left: 2; min-width: 10; background: $panel; }
        Button:focus { color: $primary; background: $background; text-style: bold reverse; }
        Input { background: $surface; padding: 0 1; }
        Input:focus { background: $panel; }
        OptionList { background: $background; scrollbar-size-vertical: 1; }
        &.-short #frame { padding: 0 1; }
        &.-short .remark, &.-short .problem { margin: 0; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    @dataclass
    class Answered(Message):
        """An answer that may be refused, so the dialog stays open."""

        question: Question[Any]
        answer: Any

    def __init__(self, question: Asked) -> None:
        super().__init__()
        self.question = question
        self._outcome: list[Any] | None = None
        """None while open; then the result, until it has been handed over."""
        self.problem = Static(classes="problem")

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="frame", can_focus=False) as frame:
            frame.border_title = Content(one_line(self.question.title))
            frame.border_subtitle = "esc"
            yield from self.contents()

    def close(self, result: object) -> None:
        """Safe to call twice, as a quick second key does, and from under another screen."""
        if self._outcome is None:
            self._outcome = [result]
            self.on_screen_resume()

    def on_screen_resume(self) -> None:
        if self._outcome and self.is_active:
            self.dismiss(self._outcome.pop())

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.height < 22, "-short")

    def action_close(self) -> None:
        self.close(None)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.close(None)

    def update(self) -> None:
        """Show the question as it now stands."""
        self.problem.display = bool(self.question.problem)
        self.problem.update(plain(self.question.problem))
        self.problem.scroll_visible(animate=False)


class ScrollingDialog(Dialog[Question[None]]):
    """Only has a text to read, which the arrow keys scroll."""

    DEFAULT_CSS = "ScrollingDialog #frame { scrollbar-gutter: stable; }"
    KEYS = "↑↓ scroll · esc"

    def __init__(self, title: str) -> None:
        super().__init__(Question(title))
        self.text = Static()

    def contents(self) -> ComposeResult:
        yield self.text

    def on_mount(self) -> None:
        frame = self.query_one("#frame")
        frame.can_focus, frame.border_subtitle = True, self.KEYS
        frame.focus()


def plain(text: str) -> Content:
    """Outside text, which must not be read as markup."""
    return Content(printable(text))


def button(label: str, id: str) -> Button:
    return Button(label, id=id, compact=True)
