"""A line for a path or a URL, over a list of the books and files that it may lead to."""

import os
from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.content import Content
from textual.widgets import Input, OptionList

from tui_markov.conversation.background import in_thread
from tui_markov.text import one_line
from tui_markov.ui.field import Field

_MOST = 200


class Picker(VerticalGroup):
    """The arrows walk the list; tab, enter or a click takes from it; `Input.Submitted` ends."""

    SCOPED_CSS = False
    DEFAULT_CSS = """
    Picker OptionList { height: 10; margin: 1 0; text-wrap: nowrap; text-overflow: ellipsis; }
    .-short Picker OptionList { height: 3; margin: 0; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "walk('down')"),
        Binding("up", "walk('up')"),
        Binding("tab", "complete"),
    ]

    def __init__(self, value: str, books: Mapping[str, str]) -> None:
        """`books` has a label for each name."""
        super().__init__()
        self._books = books
        self.box = Field(value, "A path, a URL or gutenberg:1342")
        self.box.select_on_focus = False
        self._list = OptionList(compact=True)
        self._list.can_focus = False
        self._paths: list[str] = []

    def compose(self) -> ComposeResult:
        yield self.box
        yield self._list

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        self._list.highlighted = None
        self.run_worker(self._list_paths, group="paths", exclusive=True)  # type: ignore[arg-type]

    async def _list_paths(self) -> None:
        typed = self.box.value
        books = [name for name in self._books if name.startswith(typed.casefold())]
        self._paths = [*books, *await in_thread(completions, typed)]
        self._list.set_options(map(self._label, self._paths))

    def _label(self, path: str) -> Content:
        if path in self._books:
            return Content.styled(f" {self._books[path]}", "$text-accent")
        is_folder, name = path.endswith(os.sep), os.path.split(path.rstrip(os.sep))[1]
        return Content.styled(f" {one_line(name)}{os.sep * is_folder}", "$text-primary" * is_folder)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """With nothing to complete, tab moves on."""
        return (
            action != "complete"
            or (bool(self.box.value) and self._completed() != self.box.value)
            or self._list.highlighted is not None
        )

    def _completed(self) -> str:
        matches = [path for path in self._paths if not path.endswith(os.pardir + os.sep)]
        return max(self.box.value, os.path.commonprefix(matches), key=len)  # noqa: RUF071

    async def action_walk(self, direction: str) -> None:
        await self._list.run_action(f"cursor_{direction}")

    def action_complete(self) -> None:
        at = self._list.highlighted
        self._put(self._completed() if at is None else self._paths[at])

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self._list.highlighted is not None:
            self.action_complete()
            if self.box.value.endswith(os.sep):
                event.stop()

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._put(self._paths[event.option_index])
        if not self.box.value.endswith(os.sep):
            await self.box.action_submit()

    def _put(self, path: str) -> None:
        if path.endswith(os.pardir + os.sep):
            path = os.path.join(os.path.abspath(os.path.expanduser(path)), "")  # noqa: PTH100, PTH111, PTH118
        self._list.highlighted, self.box.value = None, path
        self.box.cursor_position = len(path)


def completions(typed: str) -> list[str]:
    """The paths that start as typed, in any case. Folders come first, and end in a separator."""
    folder, start = os.path.split(typed)
    try:
        with os.scandir(os.path.expanduser(folder) or os.curdir) as entries:  # noqa: PTH111
            names = [
                entry.name + os.sep * entry.is_dir()
                for entry in entries
                if entry.name.casefold().startswith(start.casefold())
                and (start or not entry.name.startswith("."))
            ]
    except (OSError, ValueError):
        return []
    names.sort(key=lambda name: (not name.endswith(os.sep), name.casefold()))
    up = [] if start else [os.pardir + os.sep]
    return [typed.removesuffix(start) + name for name in (*up, *names[:_MOST])]
