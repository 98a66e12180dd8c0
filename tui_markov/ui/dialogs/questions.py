"""The small dialogs: yes or no, a line of text, one of a list, and waiting for work."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Button, Input, OptionList, Static

from tui_markov.conversation.events import OneOf, TextWanted, Working, YesOrNo
from tui_markov.ui.bars import progress_line
from tui_markov.ui.dialogs.dialog import Dialog, button, plain
from tui_markov.ui.field import Field


class Confirm(Dialog[YesOrNo]):
    """Enter alone never does something risky."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "agree"),
        Binding("n", "close"),
        Binding("left,right", "app.focus_next"),
    ]

    def contents(self) -> ComposeResult:
        yield Static(plain(self.question.text))
        agree = button(f"{self.question.verb} (y)", "yes")
        yield Horizontal(agree, button("Cancel", "no"), classes="buttons")

    def on_mount(self) -> None:
        self.query_one("#no" if self.question.risky else "#yes").focus()

    def action_agree(self) -> None:
        self.close(True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.close(event.button.id == "yes")


class Ask(Dialog[TextWanted]):
    """Asks for a line of text."""

    def contents(self) -> ComposeResult:
        if self.question.help:
            yield Static(plain(self.question.help), classes="remark")
        yield from (Field(self.question.value), self.problem)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.post_message(self.Answered(self.question, event.value.strip()))


class Pick(Dialog[OneOf]):
    """Asks for one of a list."""

    DEFAULT_CSS = "Pick #frame { width: 40; }"

    def contents(self) -> ComposeResult:
        if self.question.help:
            yield Static(plain(self.question.help), classes="remark")
        options = OptionList(*(plain(f" {each}") for each in self.question.options), compact=True)
        options.highlighted = self.question.start
        yield options

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(event.option_index)


class Wait(Dialog[Working]):
    """Shows the progress of slow work, which closing cancels."""

    def contents(self) -> ComposeResult:
        yield Static(progress_line(*self.question.progress), id="progress")
        yield Horizontal(button("Cancel", "cancel"), classes="buttons")

    def update(self) -> None:
        line = progress_line(*self.question.progress)
        self.query_one("#progress", Static).update(line, layout=False)

    def on_button_pressed(self) -> None:
        self.close(None)
