"""Run a lesson: turn its pages, pass on what the student does, and give out each new view."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from tui_markov.conversation.background import in_thread
from tui_markov.conversation.channel import Channel
from tui_markov.conversation.choices import Choices
from tui_markov.conversation.events import ProgressReport, Question
from tui_markov.conversation.lesson.counting import Counting, Temperature
from tui_markov.conversation.lesson.ideas import Answering, BackingOff, LanguageModels, Order
from tui_markov.conversation.lesson.letters import Letters
from tui_markov.conversation.lesson.page import FiveLines, Page
from tui_markov.conversation.lesson.stepping import Drawing, Stepping
from tui_markov.conversation.lesson.views import Action, Controls, View
from tui_markov.errors import MarkovError
from tui_markov.settings import Settings


@dataclass(eq=False)
class OpenPage(Question[Action]):
    """The page that is open. It takes every action in turn, until None closes the lesson."""

    number: int = 0
    pages: int = 1
    controls: Controls = field(default_factory=Controls)
    view: View | None = None
    """None until the page has been worked out."""
    opening: View = field(default_factory=View)
    progress: ProgressReport = ("", None)
    actions: asyncio.Queue[Action | None] = field(default_factory=asyncio.Queue)

    def answer(self, value: Action | None) -> None:
        self.closed |= value is None
        self.actions.put_nowait(value)


def _tour(settings: Settings, prompt: str) -> list[Page]:
    """Of the user's settings, only the ban and the seed apply."""
    plain, lines = Settings(ban=settings.ban, seed=settings.seed), FiveLines()
    return [
        Counting(plain, lines),
        Drawing(plain, lines),
        Letters(plain),
        Order(plain, prompt),
        BackingOff(plain, prompt),
        Temperature(plain, lines),
        Answering(plain, lines, prompt),
        LanguageModels(plain, FiveLines()),
    ]


async def teach(channel: Channel, choices: Choices, name: str, text: str = "") -> None:
    """Show the `tour`, `step` or `heatmap` until it is closed. A tour's text opens its page."""
    await choices.reload_if_changed()
    makers: dict[str, Callable[[], Sequence[Page]]] = {
        "tour": partial(_tour, choices.settings, text),
        "step": lambda: [Stepping(choices.settings, text)],
        "heatmap": lambda: [Letters(choices.settings)],
    }
    pages = await in_thread(makers[name])
    first = next((n for n, page in enumerate(pages) if text and page.text), 0)
    await _Lesson(channel, choices, pages).run(first)


class _Lesson:
    """Turning a page never waits. Other actions are carried out in order, off the event loop."""

    def __init__(self, channel: Channel, choices: Choices, pages: Sequence[Page]) -> None:
        self._channel, self._choices, self._pages = channel, choices, pages
        self._open = OpenPage("", pages=len(pages))
        self._views: dict[Page, View] = {}
        self._opening: dict[Page, asyncio.Task[None]] = {}
        self._waiting = Counter[Page]()
        self._working = asyncio.Lock()

    async def run(self, first: int) -> None:
        shown, tasks = self._open, set[asyncio.Task[None]]()
        action: Action | None = Action("open", first)
        with self._channel.asking(shown):
            try:
                while action:
                    if action.kind in ("turn", "open"):
                        self._turn_to(action.number + shown.number * (action.kind == "turn"))
                    page = self._pages[shown.number]
                    self._waiting[page] += 1
                    tasks.add(task := self._channel.start(self._carry_out(page, action)))
                    task.add_done_callback(tasks.discard)
                    action = await shown.actions.get()
            finally:
                for task in (*tasks, *self._opening.values()):
                    task.cancel()

    def _turn_to(self, number: int) -> None:
        shown = self._open
        shown.number = min(max(number, 0), len(self._pages) - 1)
        page = self._pages[shown.number]
        shown.title, shown.controls, shown.view = page.title, page.controls, self._views.get(page)
        shown.opening, shown.progress = page.opening, ("", None)
        self._channel.emit(shown)

    async def _carry_out(self, page: Page, action: Action) -> None:
        try:
            try:
                if page.uses_corpus:
                    if page not in self._opening:
                        self._opening[page] = asyncio.create_task(self._open_corpus(page))
                    await self._opening[page]
                async with self._working:
                    await in_thread(page.act, action)
                    if self._waiting[page] > 1:  # A later action will give a newer view.
                        return
                    view = await in_thread(page.view)
            finally:
                self._waiting[page] -= 1
        except Exception as error:
            known = isinstance(error, MarkovError)
            view = View(caption=str(error) if known else f"Something went wrong: {error!r}")
            if not known:
                self._channel.report(error)
        self._views[page] = view
        if page is self._pages[self._open.number]:
            self._open.view = view
            self._channel.emit(self._open)

    async def _open_corpus(self, page: Page) -> None:
        def advance(stage: str, done: float | None) -> None:
            if page is self._pages[self._open.number]:
                self._open.progress = stage, done
                self._channel.emit(self._open)

        if (ready := await self._choices.wait()) is None:
            raise MarkovError("No corpus is open. Press Esc, and choose one.")
        page.model = (await self._choices.prepare(ready.blend, page.settings, advance)).model
