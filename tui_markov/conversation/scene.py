"""A scene, in which several speakers answer each other. A duet is a scene of two."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from random import Random

from tui_markov.conversation.choices import ReadyModel
from tui_markov.conversation.speakers import Guest
from tui_markov.errors import MarkovError

HOST = Guest((), None)
"""Stands for whichever corpus and voice are chosen when its turn comes."""

_SIZE, _SIZE_IN_A_CHAT, _LEADS = 4, 6, 8


class Scene:
    """Decides who speaks next."""

    def __init__(self, guests: Sequence[Guest], seed: int | None) -> None:
        self.guests = list(guests)
        """Whoever has waited longest comes first."""
        self._rng, self._turns = Random(seed), 0

    def title(self, host: str) -> str:
        names = (
            guest.voice or (guest.blend[0].name if guest.blend else host) for guest in self.guests
        )
        return ", ".join(PurePath(name).name for name in names)

    def opening(self, prompts: Sequence[str]) -> str:
        """What the first speaker answers, unseen."""
        return self._rng.choice([prompt for prompt in prompts if "?" in prompt] or prompts[:1])

    def next_speaker(self, last_line: str) -> Guest:
        """Each speaks once. Then it is whoever the line names, or one of two who have waited."""
        waiting = self.guests[:-1] if self._turns >= len(self.guests) else self.guests[:1]
        words = set(re.findall(r"\w{3,}", last_line.casefold()))
        named = [guest for guest in waiting if words.intersection(_name_words(guest))]
        return self._rng.choice(named or waiting[:2])

    def spoke(self, guest: Guest) -> None:
        """Someone who was asked with `@` joins the scene."""
        self.guests = [*(each for each in self.guests if each != guest), guest]
        self._turns += 1


def _name_words(guest: Guest) -> list[str]:
    """The words of a name, less a title such as `Lord` that comes before it."""
    words = re.findall(r"\w+", (guest.voice or "").partition(" (")[0].casefold())
    return (
        words[1:] if words[1:] and words[0] in ("lord", "king", "queen", "sir", "lady") else words
    )


def gathered_round(ready: ReadyModel, lead: str | None) -> list[Guest]:
    """A speaker, by default one of the chief ones, and those who most often talk with them."""
    blend, model, settings, _ = ready
    if len(model.voices) < 2:
        raise MarkovError(
            f"A scene needs several speakers, and {model.title} has "
            f"{'one' if model.voices else 'none'}. Open a play or a chat, or try /duet hamlet."
        )
    lead = lead or Random(settings.seed).choice(model.voices[:_LEADS]).name
    size = _SIZE_IN_A_CHAT if model.corpus.traits.has_messages else _SIZE
    partners = (voice.name for voice in model.partners(lead)[: size - 1])
    return [Guest(blend, name) for name in (lead, *partners)]
