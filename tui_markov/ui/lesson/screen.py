"""The lesson's screen: a header, the page's words, the text to edit, its figure, and its keys."""

from itertools import pairwise
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Input, Static, TextArea

from tui_markov.conversation.lesson.running import OpenPage
from tui_markov.conversation.lesson.views import END, Action, Graph
from tui_markov.ui.bars import KeyBar, progress_line, spread
from tui_markov.ui.dialogs.dialog import Dialog, plain
from tui_markov.ui.field import Field
from tui_markov.ui.inspector.figures import DRAWN
from tui_markov.ui.inspector.panes import CONTEXT, HEADING
from tui_markov.ui.lesson.figure import FigureBox
from tui_markov.ui.themes import MUTED

_LINES_SHOWN = 5


class _Header(Widget):
    """The page's title, and the text and settings that it uses. A dot opens its page."""

    def __init__(self, page: OpenPage) -> None:
        super().__init__()
        self._page, self.auto_links = page, False

    def render(self) -> Content:
        page, width = self._page, self.size.width
        dots = (
            Content.styled(
                "●" if n == page.number else "○", DRAWN if n == page.number else MUTED
            ).stylize(Style.from_meta({"page": n}))
            for n in range(page.pages)
        )
        title = Content.styled(page.title, HEADING)
        if page.pages > 1:
            title = Content.assemble(
                Content(" " * (width > 90)).join(dots), (f" {page.number + 1} ", HEADING), title
            )
        facts = page.view.facts.split(" · ") if page.view else []
        room = width - title.cell_length - 2
        if (excess := Content(" · ".join(facts)).cell_length - room) > 0 and facts:
            longest = max(map(Content, facts), key=lambda fact: fact.cell_length)
            cut = longest.truncate(max(longest.cell_length - excess, 6), ellipsis=True)
            facts[facts.index(longest.plain)] = cut.plain
        right = Content.styled(" · ".join(facts), "$foreground 80%")
        return spread(title, right.truncate(max(room, 0), ellipsis=True), width)


class LessonScreen(Dialog[OpenPage]):
    """Shows the open page, and posts each key as an `Action`."""

    AUTO_FOCUS = ""
    ALLOW_SELECT = False
    DEFAULT_CSS = """
    LessonScreen {
        background: $background;
        _Header { height: 1; padding: 0 2; background: $surface; }
        #page { height: 1fr; padding: 1 2 0 2; align-horizontal: center; }
        #page > * { width: 100%; max-width: 112; }
        #top { height: auto; margin-bottom: 1; }
        #words { width: 1fr; height: auto; max-width: 84; }
        #lines, TextArea, TextArea:focus {
            width: 27;
            height: 5;
            margin-right: 2;
            padding: 0 1;
            border: none;
            background: $surface;
            text-wrap: nowrap;
            text-overflow: ellipsis;
            scrollbar-size: 0 0;
        }
        TextArea:focus { background: $panel; }
        #entry { height: 1; margin-bottom: 1; }
        #entry Static { width: auto; margin-right: 1; }
        Input { width: 1fr; max-width: 70; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,pagedown", "do('turn', 1)"),
        Binding("left,pageup", "do('turn', -1)"),
        Binding("enter", "go_on"),
        Binding("space", "do('try')"),
        Binding("up", "do('adjust', -1)"),
        Binding("down", "do('adjust', 1)"),
        Binding("backspace", "do('undo')"),
        Binding("e,tab", "edit"),
        *(Binding(str(n + 1), f"do('open', {n})") for n in range(9)),
        Binding("ctrl+t", "app.command('theme')"),
        Binding("ctrl+c", "close"),
    ]

    def __init__(self, question: OpenPage) -> None:
        super().__init__(question)
        self.header, self.key_bar, self.figure = _Header(question), KeyBar(), FigureBox()
        self.words, self.lines = Static(id="words"), Static(id="lines")
        self.editor = TextArea(soft_wrap=False, compact=True, highlight_cursor_line=False)
        self.field, self._label = Field(), Static()
        self._entry = Horizontal(self._label, self.field, id="entry")
        self._number = question.number
        self._text = ""
        """The text that the page was last known to have."""

    def compose(self) -> ComposeResult:
        top = Horizontal(self.lines, self.editor, self.words, id="top")
        yield from (self.header, Vertical(top, self._entry, self.figure, id="page"), self.key_bar)

    def on_mount(self) -> None:
        self.update()

    def update(self) -> None:
        page, view = self.question, self.question.view or self.question.opening
        if page.number != self._number:
            self._number = page.number
            self.set_focus(None)
        task = "\nTry it: " * bool(view.task), DRAWN
        self.words.update(Content.assemble(view.idea, task, view.task))
        waiting = progress_line(*page.progress)
        self.figure.show(view.figure, plain(view.caption) if page.view else waiting)
        if not self.focused:
            self._text = view.text
            with self.prevent(Input.Changed, TextArea.Changed):
                if not page.controls.has_lines:
                    self.field.value = view.text
                elif self.editor.text != view.text:
                    self.editor.text = view.text
        chosen = view.figure.chosen if isinstance(view.figure, Graph) else None
        self.lines.update(_with_pairs(view.text if page.controls.has_lines else "", chosen))
        self._label.update(Content.styled(f"{page.controls.text_name}:", MUTED))
        self.header.refresh()
        self._arrange()

    def _arrange(self) -> None:
        page, controls = self.question, self.question.controls
        is_editable = bool(controls.edit and page.view)
        self.editor.display = self.focused is self.editor
        self.lines.display = is_editable and controls.has_lines and not self.editor.display
        self._entry.display = is_editable and not controls.has_lines
        keys = [("space", controls.attempt), ("↑↓", controls.adjust), ("e", controls.edit)]
        keys += [("backspace", controls.undo)]
        turns = [("left", "Back")] * (page.number > 0)
        turns += [("right", "Next")] * (page.number < page.pages - 1)
        if self.focused:
            keys, turns = [("enter", "New line" if controls.has_lines else "Done")], []
        self.key_bar.last = [("escape", "Done" if self.focused else "Close")]
        self.key_bar.keys = [(key, label) for key, label in (*turns, *keys) if label]
        self.key_bar.refresh()

    def _post(self, action: Action) -> None:
        self.post_message(self.Answered(self.question, action))

    def action_do(self, kind: str, number: int = 0) -> None:
        if not self.focused:
            self._post(Action(kind, number))  # type: ignore[arg-type]

    def action_go_on(self) -> None:
        self.action_do("turn" if self.question.pages > 1 else "try", 1)

    def action_edit(self) -> None:
        controls = self.question.controls
        if self.focused:
            self.set_focus(None)
        elif controls.edit and self.question.view:
            self.editor.display = controls.has_lines
            self.editor.move_cursor(self.editor.document.end)
            self.set_focus(self.editor if controls.has_lines else self.field)
        self._arrange()

    def action_close(self) -> None:
        """Esc ends an edit first."""
        return self.action_edit() if self.focused else super().action_close()

    def on_input_submitted(self) -> None:
        self.action_edit()

    def on_input_changed(self, event: Input.Changed) -> None:
        self._edited(event.value)

    def on_text_area_changed(self) -> None:
        self._edited(self.editor.text)

    def _edited(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self._post(Action("edit", text=text))

    def on_descendant_focus(self) -> None:
        self._arrange()

    def on_descendant_blur(self) -> None:
        self._arrange()

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # A dialog would close.
        if "page" in event.style.meta:
            self.set_focus(None)
            self.action_do("open", event.style.meta["page"])
        elif event.widget is self.lines:
            self.action_edit()


def _with_pairs(text: str, chosen: str | None) -> Content:
    """The first lines, with the chosen word and each word that follows it marked."""
    lines = []
    for line in filter(str.strip, text.split("\n")):
        words = [
            Content.styled(word, DRAWN if word == chosen else CONTEXT if last == chosen else "")
            for last, word in pairwise([END, *line.split()])
        ]
        lines.append(Content(" ").join(words))
    if len(lines) > _LINES_SHOWN:
        more = f"and {len(lines) - _LINES_SHOWN + 1} more lines"
        lines[_LINES_SHOWN - 1 :] = [Content.styled(more, MUTED)]
    return Content("\n").join(lines)
