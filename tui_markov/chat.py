"""A conversation with a model, with no interface attached."""

from typing import Any

from tui_markov.model import Model
from tui_markov.replies.reply import Reply
from tui_markov.replies.respond import Turn

__all__ = ["Chat", "Turn"]


class Chat:
    """Remembers what was said, to stay on a topic and not to repeat itself."""

    def __init__(self, model: Model) -> None:
        self.model = model
        """May be replaced between turns."""
        self._turns: list[Turn] = []
        self._latest: Reply | None = None  # left unread, so that it can still stream

    @property
    def turns(self) -> list[Turn]:
        """Everything said so far. Assign to it to resume a conversation, or to take a turn back."""
        if self._latest is not None:
            self._turns.append(Turn(self._latest.prompt, self._latest.text))
            self._latest = None
        return self._turns

    @turns.setter
    def turns(self, turns: list[Turn]) -> None:
        self._turns, self._latest = list(turns), None

    def say(self, prompt: str = "", **settings: Any) -> Reply:
        self._latest = self.model.respond(prompt, self.turns, **settings)
        return self._latest
