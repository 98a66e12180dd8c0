"""How the parts of a session reach the user: with events, questions and reports of failure."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from inspect import iscoroutine
from typing import Any, TypeVar

from tui_markov.conversation.background import with_progress
from tui_markov.conversation.events import Answer, Event, Listener, Notice, Question, Working
from tui_markov.errors import MarkovError
from tui_markov.progress import Progress

_Result = TypeVar("_Result")


class BusyError(MarkovError):
    """It cannot be done while a reply is being written."""


class Channel:
    """Gives out the stream of events, and runs commands so that no failure goes unreported."""

    def __init__(self, listener: Listener) -> None:
        self.listeners = [listener]
        self.tasks: set[asyncio.Task[None]] = set()

    def emit(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)

    def tell(self, news: str) -> None:
        self.emit(Notice(news))

    def report(self, error: Exception) -> None:
        text = str(error) if isinstance(error, MarkovError) else f"Something went wrong: {error!r}"
        self.emit(Notice(text, "news" if isinstance(error, BusyError) else "error"))

    def do(self, command: Callable[[], object]) -> None:
        """Run a command now. If it returns a coroutine, that goes on as a task."""
        try:
            if iscoroutine(work := command()):
                self.start(work)
        except Exception as error:
            self.report(error)

    def start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[None]:
        self.tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            self.report(error)

    @contextmanager
    def asking(
        self, question: Question[Answer]
    ) -> Iterator[Callable[[], Awaitable[Answer | None]]]:
        """Keep a question open. Each call of what this yields shows it, and awaits an answer."""

        async def next_answer() -> Answer | None:
            if question.closed:
                return None
            question.pending = asyncio.get_running_loop().create_future()
            self.emit(question)
            return await question.pending

        try:
            yield next_answer
        finally:
            question.closed = True
            self.emit(question)

    async def ask(self, question: Question[Answer]) -> Answer | None:
        with self.asking(question) as next_answer:
            return await next_answer()

    async def ask_until_taken(
        self, question: Question[Answer], take: Callable[[Answer], Awaitable[_Result]]
    ) -> _Result | None:
        """Ask again, showing the reason, for as long as `take` refuses the answer."""
        with self.asking(question) as next_answer:
            while (answer := await next_answer()) is not None:
                try:
                    return await take(answer)
                except MarkovError as error:
                    question.problem = str(error)
        return None

    async def wait_for(self, title: str, work: Callable[[Progress], _Result]) -> _Result | None:
        """Do blocking work while the user watches its progress. None if they cancel it."""
        question = Working(title)

        def advance(stage: str, done: float | None) -> None:
            question.progress = stage, done
            self.emit(question)

        with self.asking(question) as next_answer:
            working = asyncio.ensure_future(with_progress(work, advance))
            working.add_done_callback(lambda _: question.answer(None))
            try:
                await next_answer()
                return working.result() if working.done() else None
            finally:
                working.cancel()
