from contextlib import asynccontextmanager

import pytest
from textual.app import App

from tui_markov import Model

RHYMES = """the cat sat on the mat and the dog ran to the moon.
the dog sat on the log and the cat ran to the sea.
a fox ran by the sea and the owl sat on the moon.
the owl flew to the mat and a cat slept by the log."""


@pytest.fixture(scope="session")
def model():
    return Model.from_text(RHYMES, format="lines")


class Harness(App):
    """Holds some widgets, and keeps the messages that reach it."""

    def __init__(self, *widgets):
        super().__init__()
        self.widgets, self.heard = widgets, {}

    def compose(self):
        yield from self.widgets

    def posted(self, kind):
        return [message for message in self.heard.values() if isinstance(message, kind)]

    async def settle(self, pilot):
        """Wait for the threads that work out what is to be drawn."""
        await pilot.pause()
        while any(not worker.is_finished for worker in self.workers):
            await pilot.pause(0.005)

    def lines(self, widget):
        strips = widget.render_lines(widget.outer_size.region)
        return [strip.text.rstrip() for strip in strips]

    def text(self, widget):
        return "\n".join(self.lines(widget))


@pytest.fixture
def mounted():
    @asynccontextmanager
    async def run(*widgets, size=(60, 20)):
        app = Harness(*widgets)

        def hear(message):
            app.heard[id(message)] = message

        async with app.run_test(size=size, message_hook=hear) as pilot:
            await pilot.pause()
            yield app, pilot

    return run
