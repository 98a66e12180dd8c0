import asyncio
import time
from contextlib import asynccontextmanager, closing

import pytest

from tui_markov.conversation.session import Launch
from tui_markov.history import History, Part, messages
from tui_markov.ui.app import MarkovApp


@pytest.fixture(autouse=True)
def corpora(farm_and_sea):
    """Every test here has the two small corpora."""


class User:
    """Drives the app, and reads its state."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.press, self.screen = pilot.press, pilot.app.chat_screen

    def __getattr__(self, name):
        """A widget of the screen, or else a part of the session."""
        return getattr(self.screen if name in vars(self.screen) else self.app.session, name)

    async def until(self, condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline, f"timed out; the notice says {self.notice!r}"
            await asyncio.sleep(0.005)

    async def idle(self):
        await self.pilot.pause(0.005)
        await self.until(lambda: not (self.turns.busy or self.choices.progress))
        await self.app.session.chats.flush()
        await self.pilot.pause(0.005)

    async def enter(self, text):
        self.prompt.draft = text
        await self.press("enter")

    async def say(self, *texts):
        for text in texts:
            await self.enter(text)
            await self.idle()

    async def start_endless_reply(self):
        self.choices.change(mode="continue", sentences=0, max_tokens=100_000, speed=100)
        await self.enter("Today the")
        await self.until(lambda: (block := self.transcript.streaming) and block.token_count > 2)

    async def dialog(self, kind):
        await self.until(lambda: type(self.app.screen).__name__ == kind)
        await self.pilot.pause(0.005)
        return self.app.screen

    async def click_row(self, panel, index, x=4, **how):
        y = panel.gutter.top + index - panel.scroll_offset.y
        await self.pilot.click(panel, (x, y), **how)

    @property
    def notice(self):
        return self.screen.notice.text

    @property
    def shown(self):
        return [(block.message.speaker, block.text) for block in self.transcript.blocks]

    @property
    def saved(self):
        """This chat, as another process would read it."""
        if self.turns.chat.id is None:
            return []
        with closing(History.open()) as history:
            return [(m.speaker, m.text) for m in messages(history.load(self.turns.chat.id)[1])]

    @property
    def picture(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())


@pytest.fixture
def launch():
    @asynccontextmanager
    async def launch(corpus="farm", *, size=(100, 30), resume=False, **settings):
        app = MarkovApp(Launch((Part(corpus),) if corpus else (), {"speed": 0, **settings}, resume))
        async with app.run_test(size=size) as pilot:
            user = User(pilot)
            await user.until(lambda: app.session)
            await user.idle()
            yield user

    return launch
