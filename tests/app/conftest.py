import asyncio
import time
from contextlib import asynccontextmanager, closing
from random import Random

import pytest

from tui_markov import library
from tui_markov.history import History, messages
from tui_markov.reading import read_text
from tui_markov.ui.app import create_app


def invented_chat(speakers, nouns, lines=150):
    """A dialogue with enough variety for replies to differ."""
    rng = Random(0)
    verbs = ["likes", "fears", "hides", "follows", "paints", "feeds"]

    def clause():
        return f"the {rng.choice(nouns)} {rng.choice(verbs)} the {rng.choice(nouns)}"

    return "\n\n".join(
        f"{rng.choice(speakers)}: Today {clause()} and {clause()}." for _ in range(lines)
    )


@pytest.fixture(autouse=True)
def corpora(home, tmp_path, monkeypatch):
    """Two small corpora, `farm` and `sea`, and a working folder with nothing in it."""
    farm = invented_chat(["ANA", "BEN"], ["cow", "goat", "hen", "barn", "farmer", "dog"])
    sea = invented_chat(["CLEO", "DAN"], ["whale", "ship", "gull", "wave", "sailor", "reef"])
    for name, text in {"farm": farm, "sea": sea}.items():
        library.store(name, read_text(text, title=name))
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


class User:
    """Drives the app, and reads its state."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.press = pilot.press

    def __getattr__(self, name):
        return getattr(self.app.chat_screen.workspace, name)

    async def until(self, condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline, f"timed out; the notice says {self.notice!r}"
            await asyncio.sleep(0.005)

    async def idle(self):
        await self.pilot.pause(0.005)
        await self.until(lambda: not self.responder.busy and not self.stage.progress)
        await self.pilot.pause(0.005)

    async def enter(self, text):
        self.prompt.draft = text
        await self.press("enter")

    async def say(self, *texts):
        for text in texts:
            await self.enter(text)
            await self.idle()

    async def start_endless_reply(self):
        self.stage.change(mode="continue", sentences=0, max_tokens=100_000, speed=100)
        await self.enter("Today the")
        await self.until(lambda: (entry := self.chat.transcript.streaming) and entry.shown > 2)

    async def dialog(self, kind):
        await self.until(lambda: type(self.app.screen).__name__ == kind)
        await self.pilot.pause(0.005)
        return self.app.screen

    async def click_row(self, panel, index, x=4, **how):
        y = panel.gutter.top + index - panel.scroll_offset.y
        await self.pilot.click(panel, (x, y), **how)

    @property
    def notice(self):
        return self.chat.notice.text

    @property
    def shown(self):
        return [(entry.who, entry.text) for entry in self.chat.transcript.entries]

    @property
    def saved(self):
        """This chat, as another process would read it."""
        if self.conversation.id is None:
            return []
        with closing(History.open()) as history:
            return [(m.speaker, m.text) for m in messages(history.load(self.conversation.id)[1])]

    @property
    def picture(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())


@pytest.fixture
def launch():
    @asynccontextmanager
    async def launch(
        corpus="farm", *, size=(100, 30), resume=False, keep_secrets=False, **settings
    ):
        app = create_app(
            corpus and {corpus: 1.0},
            {"speed": 0, **settings},
            resume=resume,
            keep_secrets=keep_secrets,
        )
        async with app.run_test(size=size) as pilot:
            user = User(pilot)
            await user.until(lambda: app.chat_screen.workspace)
            await user.idle()
            yield user
            await user.responder.settle()

    return launch
