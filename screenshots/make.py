"""Draw the pictures in this folder from the real app: `python screenshots/make.py`.

It needs the DejaVu Sans Mono font.
"""

import asyncio
import os
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from camera import photograph, save
from PIL import Image
from textual.pilot import Pilot

from tui_markov.conversation.session import Launch
from tui_markov.history import Part
from tui_markov.ui.app import MarkovApp

FOLDER = Path(__file__).parent
SIZE = 112, 38
FRAME_SECONDS = 0.1


class Studio:
    """Drives the app and takes its picture."""

    def __init__(self, app: MarkovApp, pilot: Pilot) -> None:
        assert app.session
        self.app, self.pilot, self.session = app, pilot, app.session
        self.frames: list[Image.Image] = []

    @property
    def busy(self) -> bool:
        return bool(self.session.turns.busy or self.session.choices.progress)

    async def say(self, *texts: str) -> None:
        for text in texts:
            self.app.chat_screen.prompt.draft = text
            await self.pilot.press("enter")
            await self.pilot.pause(0.05)
            while self.busy:
                await self.pilot.pause(0.05)

    async def shoot(self, name: str) -> None:
        self.app.chat_screen.notice.clear()
        await self.pilot.pause(0.5)
        save([photograph(self.app, scale=2)], FOLDER / name)

    async def film(self, text: str, until: int | None = None) -> None:
        """Type a line, and film until all is still, or until the chat has so many replies."""
        for end in range(2, len(text) + 2, 2):
            self.app.chat_screen.prompt.draft = text[:end]
            await self._frame()
        await self.pilot.press("enter")
        await self._frame()
        exchanges = self.session.chats.current.exchanges
        while until and sum(bool(each.version.reply) for each in exchanges) < until:
            await self._frame()
        if until:
            self.session.turns.stop()
        while self.busy:
            await self._frame()
        await self.pilot.pause(0.3)
        self.frames += [photograph(self.app)] * 10

    async def _frame(self) -> None:
        await self.pilot.pause(FRAME_SECONDS / 2)
        self.frames.append(photograph(self.app))


@asynccontextmanager
async def studio(
    corpus: str, size: tuple[int, int] = SIZE, **settings: object
) -> AsyncIterator[Studio]:
    app = MarkovApp(Launch((Part(corpus),), settings))
    async with app.run_test(size=size) as pilot:
        while not app.session or app.session.choices.progress:
            await pilot.pause(0.05)
        yield Studio(app, pilot)


async def main() -> None:
    async with studio("shakespeare", (90, 26), seed=1, speed=14) as s:
        s.frames += [photograph(s.app)] * 12
        await s.film("@falstaff is there any sack?")
        await s.film("/corpus big-brother")
        await s.film("/duet hamlet", until=5)
        save(s.frames + s.frames[-1:] * 15, FOLDER / "streaming.gif", FRAME_SECONDS)

    async with studio("big-brother", seed=1) as s:
        await s.say("I have a confession to make", "My bicycle was stolen")
        await s.pilot.press("f3", "f2", *["right"] * 5)
        await s.shoot("inspector.png")

    async with studio("shakespeare", seed=3) as s:
        await s.say("My dog died yesterday", "@Falstaff can you lend me some money?")
        await s.film("/scene falstaff, prince henry, mistress quickly", until=7)
        await s.shoot("chat.png")
        await s.say("/new", "/theme light")
        await s.shoot("light.png")

    async with studio("shakespeare", (80, 24), seed=1) as s:
        await s.say("/theme dark", "/tour")
        await s.shoot("lesson.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TUI_MARKOV_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        asyncio.run(main())
