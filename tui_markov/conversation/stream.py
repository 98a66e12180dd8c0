"""Hand out a reply's tokens at reading pace, generating them off the event loop."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from dataclasses import asdict
from itertools import islice
from typing import TYPE_CHECKING

from tui_markov.conversation.background import in_thread
from tui_markov.history import Blend, ReplyRecord, SavedReply

if TYPE_CHECKING:
    from tui_markov import Reply, Token

_FRAME_SECONDS = 0.04
"""Tokens that fall due within one frame arrive together, which bounds the cost of drawing."""
_BATCH_TOKENS = 2000
_BATCH_SECONDS = 0.01
_MOST_AHEAD = 4000


class Stream:
    """A reply being shown. `texts` has each token so far, starting with `kept` old ones."""

    def __init__(self, reply: "Reply", kept: int = 0) -> None:
        self.reply = reply
        self._tokens = iter(reply)
        self.texts = [token.text for token in islice(self._tokens, kept)]
        self.finished = False
        self._waiting: deque[Token] = deque()
        self._generating: asyncio.Task[None] | None = None
        self._exhausted = False
        self._generate()

    @property
    def text(self) -> str:
        return self.reply.lead + "".join(self.texts)

    def outcome(self, blend: Blend) -> tuple["Reply", SavedReply, ReplyRecord]:
        """The reply as far as it was shown, and what to save of it. This blocks."""
        count, stopped = len(self.texts), not self.finished
        reply = self.reply.cut(count) if stopped else self.reply
        facts = count, reply.sources, reply.longest_copy, reply.quoted, stopped
        record = ReplyRecord(blend, asdict(reply.settings), reply.seed or 0, reply.record())
        return reply, SavedReply(self.text, reply.speaker, reply.mode, *facts), record

    async def play(self, speed: Callable[[], float], show: Callable[["list[Token]"], None]) -> None:
        """Call `show` with each frame's tokens. `speed` may change on the way."""
        due, then = 1.0, time.monotonic()
        try:
            while await self._more():
                count = min(int(due), len(self._waiting)) if speed() else len(self._waiting)
                if count:
                    fresh = [self._waiting.popleft() for _ in range(count)]
                    self.texts += [token.text for token in fresh]
                    show(fresh)
                if not await self._more():
                    break
                due = max(due - count, 0)
                wait = (1 - due) / speed() if speed() else 0
                await asyncio.sleep(min(max(wait, _FRAME_SECONDS), 0.25))
                now = time.monotonic()
                due, then = min(due + (now - then) * speed(), 1 + speed()), now
        finally:
            if self._generating:
                self._generating.cancel()
        self.finished = True

    async def _more(self) -> bool:
        """Whether a token is waiting. Later blocks are slower, so it generates further ahead."""
        while True:
            if self._generating and (self._generating.done() or not self._waiting):
                await self._generating
                self._generating = None
            low = len(self._waiting) <= min(len(self.texts), _MOST_AHEAD)
            if low and not (self._generating or self._exhausted):
                self._generating = asyncio.create_task(in_thread(self._generate))
            if self._waiting or not self._generating:
                return bool(self._waiting)

    def _generate(self) -> None:
        deadline = time.monotonic() + _BATCH_SECONDS
        for count, token in enumerate(self._tokens, 1):
            self._waiting.append(token)
            if count == _BATCH_TOKENS or time.monotonic() > deadline:
                return
        self._exhausted = True
