"""The widget that draws a page's figure, with its caption below."""

from typing import assert_never

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from tui_markov.conversation.background import in_thread
from tui_markov.conversation.lesson import views
from tui_markov.text import counted
from tui_markov.ui.inspector.figures import muted
from tui_markov.ui.lesson import diagrams, graph, odds
from tui_markov.ui.lesson.heat_map import heat_map

_LEAST_WIDTH, _LEAST_HEIGHT = 50, 7
_TOO_SMALL = "Enlarge the window to 80 by 24 to see it all."
_ROLL_SECONDS = 0.35


class FigureBox(Widget):
    """It draws for the room that it has. A graph is laid out off the event loop."""

    DEFAULT_CSS = "FigureBox { height: 1fr; text-wrap: nowrap; text-overflow: clip; }"

    travelled = reactive(1.0)
    """How much of its way a roll has come."""
    figure: views.Figure | None = None
    _caption = Content()
    _layout_of_graph: graph.GraphLayout | None = None
    _laid_out: tuple[object, object, str] = None, None, ""
    """The counts, the size and the chosen word that the layout is for."""
    _is_laying_out = False

    def show(self, figure: views.Figure | None, caption: Content) -> None:
        last, self.figure, self._caption = self.figure, figure, caption
        if isinstance(figure, views.Roll) and isinstance(last, views.Roll) and figure != last:
            is_new = bool(figure.drawn) and self.travelled >= 1  # A hurried roll lands at once.
            self.travelled = 0 if is_new else self.travelled
            seconds = _ROLL_SECONDS if is_new else 0.01
            self.animate("travelled", 1.0, duration=seconds, easing="out_cubic")
        self.on_resize()
        self.refresh()

    def on_resize(self) -> None:
        if isinstance(self.figure, views.Graph) and not self._is_laying_out:
            self._is_laying_out = True
            self.run_worker(self._lay_out)  # type: ignore[arg-type]

    @property
    def _has_room(self) -> bool:
        return self.size.width >= _LEAST_WIDTH and self.size.height >= _LEAST_HEIGHT

    async def _lay_out(self) -> None:
        while isinstance(figure := self.figure, views.Graph) and self._has_room:
            size, layout = self.size, self._layout_of_graph
            counts, old_size, chosen = self._laid_out
            has_word = layout and (chosen == figure.chosen or not layout.left_out)
            if has_word and (counts, old_size) == (figure.counts, size):
                break
            room = size.width, min(size.height - 2, 21)
            self._layout_of_graph = await in_thread(
                graph.lay_out, figure.counts, figure.chosen, *room
            )
            self._laid_out = figure.counts, size, figure.chosen
            self.refresh()
        self._is_laying_out = False

    def render(self) -> Content:
        width, height = self.size
        is_small = self.app.size.width < 80 or self.app.size.height < 24 or not self._has_room
        notice = [Content.styled(_TOO_SMALL, "$text-warning")] * is_small
        height = max(height - is_small, 0)
        caption = self._caption.wrap(width)[:2] if self._caption else []
        if self.figure is None or not self._has_room:
            lines = caption
        else:
            if isinstance(self.figure, views.Graph):
                caption = [self._caption.truncate(width, ellipsis=True)]
            room = height - len(caption) - bool(caption)
            lines = self._lines(self.figure, width, room)[: room + 1]
            if self.travelled >= 1 or not isinstance(self.figure, views.Roll):
                lines += [Content()] * (len(lines) <= room) + caption
        lines = notice + lines[:height]
        return Content("\n").join(line.truncate(width, ellipsis=True) for line in lines)

    def _lines(self, figure: views.Figure, width: int, height: int) -> list[Content]:
        match figure:
            case views.Graph():
                if (layout := self._layout_of_graph) is None:
                    return [Content()] * height
                lines = graph.paint(layout, figure.chosen)
                if layout.left_out:
                    more = counted(layout.left_out, "more arrow")
                    lines.append(muted(f"There is no room for {more}. ↑ and ↓ go to other words."))
                return lines
            case views.Roll():
                return odds.roll(figure, width, height, self.travelled)
            case views.HeatMap():
                return heat_map(figure, width, height, has_colour=not self.app.no_color)
            case views.Orders():
                return diagrams.orders(figure, width, height)
            case views.Ladder():
                return diagrams.ladder(figure, width, height)
            case views.Temperatures():
                return diagrams.temperatures(figure, width, height)
            case views.AnswerSteps():
                return diagrams.answer(figure, width, height)
            case views.Comparison():
                return diagrams.comparison(figure, width, height)
            case _:
                assert_never(figure)
