import asyncio
from contextlib import asynccontextmanager, closing

import pytest

from tui_markov.conversation import commands, events
from tui_markov.conversation.session import Launch, Session
from tui_markov.history import History, Part, messages


@pytest.fixture(autouse=True)
def corpora(farm_and_sea):
    """Every test here has the two small corpora."""


class User:
    """Gives a session commands, and keeps what a screen would show of its events."""

    def __init__(self):
        self.events, self.messages, self.notice = [], [], ""

    def __getattr__(self, name):
        return getattr(self.session, name)

    def hear(self, event):
        self.events.append(event)
        match event:
            case events.Notice(text, kind) if not (kind == "hint" and self.notice):
                self.notice = text
            case events.ChatOpened(shown):
                self.messages = list(shown)
            case events.ExchangesRemoved(gone):
                self.messages = [each for each in self.messages if each.exchange not in gone]
            case events.ExchangeShown(shown, exchange):
                places = [n for n, each in enumerate(self.messages) if each.exchange is exchange]
                start = places[0] if places else len(self.messages)
                self.messages[start : start + len(places)] = shown

    def heard(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def do(self, command, *arguments):
        self.channel.do(lambda: command(*arguments))

    def enter(self, text):
        self.do(commands.submit, self.session, text)

    async def until(self, condition):
        async with asyncio.timeout(20):
            while not condition():
                await asyncio.sleep(0.001)

    async def idle(self):
        await self.until(lambda: not (self.channel.tasks or self.choices.progress))

    async def say(self, *texts):
        for text in texts:
            self.enter(text)
            await self.idle()

    async def question(self, kind):
        """The question of this kind that is waiting for an answer."""

        def waiting():
            return [each for each in self.heard(kind) if not (each.closed or each.pending.done())]

        await self.until(waiting)
        return waiting()[-1]

    async def start_endless_reply(self):
        self.choices.change(mode="continue", sentences=0, max_tokens=100_000, speed=300)
        self.events.clear()
        self.enter("Today the")
        await self.until(lambda: sum(len(e.tokens) for e in self.heard(events.TokensSaid)) > 5)

    @property
    def chat(self):
        return self.chats.current

    @property
    def model(self):
        return self.choices.ready.model

    @property
    def titles(self):
        return [chat.title for chat in self.chats.history.chats()]

    @property
    def shown(self):
        return [(message.speaker, message.text) for message in self.messages]

    @property
    def saved(self):
        """This chat, as another process would read it."""
        if self.chat.id is None:
            return []
        with closing(History.open()) as history:
            return [(m.speaker, m.text) for m in messages(history.load(self.chat.id)[1])]


@pytest.fixture
def launch():
    @asynccontextmanager
    async def launch(corpus="farm", *, resume=False, keep_secrets=False, **settings):
        user, blend = User(), (Part(corpus),) if corpus else ()
        asked = Launch(blend, {"speed": 0, **settings}, resume, keep_secrets)
        user.session = await Session.start(asked, user.hear, {"dark": True, "light": False})
        await user.until(lambda: not user.choices.progress)
        try:
            yield user
        finally:
            await user.close()

    return launch
