"""The small dialogs: yes or no, a line of text, one of a list, and waiting for work."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Button, Input, OptionList, Static

from tui_markov.conversation.threads import in_thread
from tui_markov.errors import MarkovError
from tui_markov.progress import Progress
from tui_markov.ui.bars import progress_line
from tui_markov.ui.dialogs.dialog import Dialog, Result, button, plain
from tui_markov.ui.field import Field


class Confirm(Dialog[bool]):
    """Enter alone never does something `risky`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "agree"),
        Binding("n", "close"),
        Binding("left,right", "app.focus_next"),
    ]

    def __init__(self, title: str, text: str, verb: str, *, risky: bool = False) -> None:
        super().__init__(title)
        self._text, self._verb, self._risky = text, verb, risky

    def contents(self) -> ComposeResult:
        yield Static(plain(self._text))
        yield Horizontal(
            button(f"{self._verb} (y)", "yes"), button("Cancel", "no"), classes="buttons"
        )

    def on_mount(self) -> None:
        self.query_one("#no" if self._risky else "#yes").focus()

    def action_agree(self) -> None:
        self.close(True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.close(event.button.id == "yes")


class Ask(Dialog[Result]):
    """Closes with what `take` makes of the answer, or stays open to show why it was refused."""

    def __init__(
        self, title: str, value: str, take: Callable[[str], Result], help: str = ""
    ) -> None:
        super().__init__(title)
        self._value, self._take, self._help = value, take, help

    def contents(self) -> ComposeResult:
        if self._help:
            yield Static(plain(self._help), classes="remark")
        yield Field(self._value)
        yield self.problem

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.close(self._take(event.value.strip()))
        except MarkovError as error:
            self.show_problem(error)


class Pick(Dialog[int]):
    """Asks for one of a list, and returns its number."""

    DEFAULT_CSS = "Pick #frame { width: 40; }"

    def __init__(self, title: str, choices: Sequence[str], start: int = 0, help: str = "") -> None:
        super().__init__(title)
        self._choices, self._start, self._help = choices, start, help

    def contents(self) -> ComposeResult:
        if self._help:
            yield Static(plain(self._help), classes="remark")
        options = OptionList(*(plain(f" {choice}") for choice in self._choices), compact=True)
        options.highlighted = self._start
        yield options

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(event.option_index)


class Working(Dialog[Result | Exception]):
    """Runs blocking work and closes with its result or its error. Closing cancels the work."""

    def __init__(self, title: str, work: Callable[[Progress], Result]) -> None:
        super().__init__(title)
        self._work, self._line = work, Static("Starting…")

    def contents(self) -> ComposeResult:
        yield self._line
        yield Horizontal(button("Cancel", "cancel"), classes="buttons")

    def on_mount(self) -> None:
        self.run_worker(self._run())

    async def _run(self) -> None:
        try:
            self.close(await in_thread(self._work, self._advance))
        except Exception as error:
            self.close(error)

    def _advance(self, stage: str, done: float | None) -> None:
        self._line.update(progress_line(stage, done), layout=False)

    def on_button_pressed(self) -> None:
        self.close(None)
