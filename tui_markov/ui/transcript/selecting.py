"""The part of the transcript that follows the mouse. A selection names text, not lines."""

import sys
from dataclasses import dataclass

from textual import events
from textual.message import Message

from tui_markov.ui.transcript.layout import Spot
from tui_markov.ui.transcript.view import MARGIN, EntryView


class SelectableView(EntryView):
    """A view of entries whose text can be selected with the mouse."""

    ALLOW_SELECT = False

    @dataclass
    class Selected(Message, namespace="transcript"):
        """Text was selected with the mouse, and is to be copied."""

        text: str

    _pressed: Spot | None = None
    _selection: tuple[Spot, Spot] | None = None

    @property
    def selected_text(self) -> str:
        return self._lines.text_between(*self._selection) if self._selection else ""

    def _spot_under(self, event: events.MouseEvent) -> Spot:
        x, y = event.screen_offset - self.content_region.offset
        return self._lines.spot_at(self.scroll_offset.y + y, x - MARGIN)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and self.entries:
            self._pressed, self._selection = self._spot_under(event), None
            self.capture_mouse()
            self.refresh()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._pressed is None:
            return
        region = self.content_region
        beyond = event.screen_y - min(max(event.screen_y, region.y), region.bottom - 1)
        spot = self._spot_under(event)
        if spot != self._pressed or self._selection:
            self._selection = min(spot, self._pressed), max(spot, self._pressed)
            self.scroll_to(y=self.scroll_offset.y + beyond)
            self.refresh()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        pressed, self._pressed = self._pressed, None
        if pressed is None:
            return
        if text := self.selected_text:
            self.post_message(self.Selected(text))
            return
        x, y = event.screen_offset - self.content_region.offset
        column = self._lines.block(pressed.entry).rows.column_of(pressed.offset)
        if self._lines.line_of(pressed) == self.scroll_offset.y + y and x - MARGIN <= column + 1:
            self._clicked(pressed)

    def _clicked(self, spot: Spot) -> None:
        """The text was clicked, with no drag."""

    def _selected_in(self, index: int) -> tuple[int, int]:
        start, stop = self._selection or (Spot(-1, 0), Spot(-1, 0))
        if not start.entry <= index <= stop.entry:
            return 0, 0
        first = start.offset if index == start.entry else 0
        return first, stop.offset if index == stop.entry else sys.maxsize

    def _spliced(self, index: int, growth: int) -> None:
        if growth:
            self._pressed = self._selection = None
