"""The box that the user types in, with recall, ghost text and a list of completions."""

import asyncio
import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from rich.cells import cell_len
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import OptionList, TextArea

from tui_markov.conversation.background import in_thread
from tui_markov.conversation.commands import Completion
from tui_markov.conversation.dropped_paths import dropped_paths
from tui_markov.errors import MarkovError
from tui_markov.text import one_line, printable

_APP_KEYS = re.compile(r"f\d+|ctrl\+y.*")
_GHOST_DELAY = 0.08
_MOST_COMPLETIONS = 6
_PLACEHOLDER = Content("Say something, @ a speaker, or / for commands")


class CompletionList(OptionList, can_focus=False):
    """Floats above the prompt, which keeps the focus."""

    DEFAULT_CSS = """
    CompletionList {
        display: none;
        layer: completions;
        overlay: screen;
        position: absolute;
        padding: 0 1;
        border: round $primary;
        border-subtitle-color: $text-muted;
        background: $background;
        scrollbar-size-vertical: 1;
        scrollbar-background: $background;
        text-wrap: nowrap;
        text-overflow: ellipsis;
        & > .option-list--option-highlighted { background: $primary 30%; text-style: bold; }
        &:nocolor > .option-list--option-highlighted { text-style: bold reverse; }
    }
    """

    def __init__(self, prompt: Widget, accept: Callable[[], None]) -> None:
        super().__init__()
        self.border_subtitle = "tab"
        self.completions: Sequence[Completion] = ()
        self._prompt, self._accept = prompt, accept

    def show(self, completions: Sequence[Completion]) -> None:
        if completions != self.completions and completions:
            labels = [one_line(each.label) for each in completions]
            width = max(map(cell_len, labels)) + 2
            self.set_options(
                Content.assemble(label, " " * (width - cell_len(label)), (one_line(c.help), "dim"))
                for label, c in zip(labels, completions, strict=True)
            )
            self.highlighted = 0
        self.completions, self.display = completions, bool(completions)
        if completions:
            below = self._prompt.region
            height = min(len(completions) + 2, _MOST_COMPLETIONS + 2, max(below.y, 3))
            self.styles.width, self.styles.height = below.width, height
            self.styles.offset = below.x, below.y - height

    @property
    def chosen(self) -> str:
        return self.completions[self.highlighted or 0].draft

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self._accept()


class Prompt(TextArea, inherit_bindings=False):
    """Read and set `draft`. Enter does not clear it: call `sent()` once the text is taken.

    `complete(draft)` lists the completions of a draft that starts with `/` or has `@`, quickly.
    `suggest(draft)` gives ghost text for any other draft, and is called in a thread.
    """

    DEFAULT_CSS = """
    Prompt {
        height: auto;
        max-height: 7;
        border: round $border-blurred;
        background: $background;
        scrollbar-size-vertical: 1;
        scrollbar-background: $background;
        &:focus { border: round $primary; }
        & .text-area--suggestion { color: $foreground 50%; text-style: italic; }
        & .text-area--placeholder { color: $foreground 50%; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(b for b in Binding.make_bindings(TextArea.BINDINGS) if not _APP_KEYS.fullmatch(b.key)),
        Binding("ctrl+j,shift+enter", "add_line", "New line", show=False),
        Binding("tab", "complete", "Complete", show=False),
    ]

    @dataclass
    class Submitted(Message):
        """Enter was pressed. The text may be empty, and keeps a space at its end."""

        text: str

    @dataclass
    class Paged(Message):
        """PageUp (-1) or PageDown (1) was pressed, and is meant for the transcript."""

        pages: int

    @dataclass
    class PathsDropped(Message):
        """Files or folders that exist were pasted or dropped into an empty prompt."""

        paths: list[Path]

    def __init__(
        self,
        *,
        complete: Callable[[str], Sequence[Completion]] = lambda _: (),
        suggest: Callable[[str], str] = lambda _: "",
    ) -> None:
        super().__init__(placeholder=_PLACEHOLDER, highlight_cursor_line=False)
        self.cursor_blink = self.match_cursor_bracket = False
        self.complete, self.suggest = complete, suggest
        self._list = CompletionList(self, self.action_complete)
        self._actions = {b.key: b.action for b in Binding.make_bindings(self.BINDINGS)}
        self._set_aside = self._submitted = ""
        self.remember([])

    @property
    def draft(self) -> str:
        return self.text

    @draft.setter
    def draft(self, text: str) -> None:
        self.replace(printable(text), (0, 0), self.document.end)
        self.move_cursor(self.document.end)

    def remember(self, prompts: Iterable[str]) -> None:
        """Set the earlier prompts that the up arrow recalls, oldest first."""
        newest_first = dict.fromkeys(text for text in reversed([*prompts]) if text.strip())
        self._recall = ["", *newest_first]
        """The draft, and then each step back in time."""
        self._steps_back = 0

    def sent(self, text: str | None = None) -> None:
        """Remember a prompt (the draft by default) for recall, and take it out of the box.

        What has been typed since it was submitted stays.
        """
        text = self.text if text is None else text
        unsent = self._recall[0] if self._steps_back else ""
        self.remember([*self._recall[:0:-1], unsent, text])
        self.draft = self.text.removeprefix(text)

    def untaken(self, submitted: str) -> str:
        """A submitted text, less the one before if that was still in the box when it was typed."""
        earlier, self._submitted = self._submitted, submitted
        return submitted if self.text.startswith(submitted) else submitted.removeprefix(earlier)

    def offer(self, draft: str) -> None:
        """Put a text in the box. The up arrow brings back what was there."""
        self.sent()
        self.draft = draft

    def start_editing(self, prompt: str) -> None:
        self._set_aside, self.border_title = self.text, "Editing · esc cancels"
        self.offer(prompt)

    def stop_editing(self) -> None:
        self.border_title = None
        self.offer(self._set_aside)

    def close_completions(self) -> bool:
        """For the app's escape key. False if none were showing."""
        showing = bool(self._list.completions)
        self._list.show(())
        return showing

    async def on_mount(self) -> None:
        await self.screen.mount(self._list)

    def on_blur(self) -> None:
        self.close_completions()

    def on_resize(self) -> None:
        self._list.show(self._list.completions)

    async def on_event(self, event: events.Event) -> None:
        """Run editing keys at once. Textual waits until a key has bubbled up to the app, so a
        backspace would act after the letters that were typed behind it."""
        action = self._actions.get(event.key) if isinstance(event, events.Key) else None
        if not (action and await self.app.run_action(action, self)):
            await super().on_event(event)

    def on_key(self, event: events.Key) -> None:
        typed = event.character or ""
        if event.key == "enter":
            event.stop().prevent_default()
            self._submit()
        elif not (typed.isascii() or event.is_printable):
            # Textual drops joiners and wide spaces, which emoji and many scripts need.
            event.stop()
            self._type(printable(typed))

    def _type(self, text: str) -> None:
        self.replace(text, *self.selection, maintain_selection_offset=False)

    def _submit(self) -> None:
        typed = self.text.strip()
        moved = bool(self._list.completions and self._list.highlighted)
        if moved or (self._list.completions and self._finishes(typed)):
            self.action_complete()
            if self.text.endswith((" ", os.sep)):
                return
        self.close_completions()
        self.post_message(self.Submitted(self.text))

    def _finishes(self, typed: str) -> bool:
        """Whether the list only offers to finish a half-typed command's name."""
        names = {completion.draft.strip() for completion in self._list.completions}
        return " " not in self.text and typed not in names

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.text = printable(event.text)
        if not self.text.strip() and (paths := dropped_paths(event.text)):
            event.prevent_default()
            self.post_message(self.PathsDropped(paths))

    def update_suggestion(self) -> None:
        """Textual calls this within each edit, so the completions always suit the draft."""
        if not self.is_mounted:
            return
        draft = self.text
        recalled = self._steps_back and draft == self._recall[self._steps_back]
        command = draft.startswith("/")
        self._list.show(self.complete(draft) if (command or "@" in draft) and not recalled else ())
        if draft.strip() and not (command or self._list.completions):
            self.run_worker(self._offer_ghost, group="ghost", exclusive=True)  # type: ignore[arg-type]

    def on_text_area_selection_changed(self) -> None:
        if not self.cursor_at_end_of_text:
            self.suggestion = ""

    async def _offer_ghost(self) -> None:
        await asyncio.sleep(_GHOST_DELAY)
        draft, ghost = self.text, ""
        with suppress(MarkovError):  # Sending the prompt reports a bad setting.
            ghost = await in_thread(self.suggest, draft)
        if draft == self.text and self.cursor_at_end_of_text:
            # The right arrow accepts no more than can be seen.
            room = self.wrap_width - self.wrapped_document.location_to_offset(self.selection.end).x
            ghost = printable(ghost).partition("\n")[0]
            while ghost and cell_len(ghost) > room:
                ghost = ghost.rpartition(" ")[0] if " " in ghost else ghost[:-1]
            self.suggestion = ghost

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "copy":
            return not self.selection.is_empty
        return action != "complete" or bool(self._list.completions)

    def action_add_line(self) -> None:
        self._type("\n")

    def action_complete(self) -> None:
        self.draft = self._list.chosen

    def action_cursor_up(self, select: bool = False) -> None:
        if self._list.completions:
            self._list.action_cursor_up()
        elif select or not self._recalled(1, self.navigator.is_first_wrapped_line):
            super().action_cursor_up(select)

    def action_cursor_down(self, select: bool = False) -> None:
        if self._list.completions:
            self._list.action_cursor_down()
        elif select or not self._recalled(-1, self.navigator.is_last_wrapped_line):
            super().action_cursor_down(select)

    def _recalled(self, step: int, at_edge: Callable[[tuple[int, int]], bool]) -> bool:
        if not (at_edge(self.cursor_location) and 0 <= self._steps_back + step < len(self._recall)):
            return False
        if self._steps_back == 0:
            self._recall[0] = self.text
        self._steps_back += step
        self.draft = self._recall[self._steps_back]
        return True

    def action_cursor_page_up(self) -> None:
        self.post_message(self.Paged(-1))

    def action_cursor_page_down(self) -> None:
        self.post_message(self.Paged(1))
