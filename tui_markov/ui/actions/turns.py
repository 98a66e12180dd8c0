"""What the user does with the prompt and with a reply."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING

from tui_markov.errors import MarkovError, suggestion
from tui_markov.history import Exchange, Mix
from tui_markov.settings import SETTINGS
from tui_markov.ui.commands import COMMANDS, SYNONYMS
from tui_markov.ui.glass.tour import STEPS

if TYPE_CHECKING:
    from tui_markov.ui.workspace import Workspace

_COMMAND = re.compile(r"/([a-z][a-z_-]*)(?:\s+(.*?))?\s*", re.IGNORECASE | re.DOTALL)
"""Anything else that starts with a slash, such as `/* a comment`, is a prompt."""


class TurnActions:
    """The commands that send a prompt or act on a reply."""

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace, self._prompt = workspace, workspace.prompt
        self._editing: Exchange | None = None
        self._set_aside = self._submitted = ""

    @property
    def current(self) -> Exchange | None:
        """The exchange that is being inspected, or else the last."""
        if inspected := self._workspace.chat.transcript.inspected:
            exchange: Exchange = inspected[0].key
            return exchange
        return next(reversed(self._workspace.conversation.exchanges), None)

    def submit(self, text: str) -> object:
        """Take the draft. One that is refused stays in the prompt."""
        submitted = text
        if not self._prompt.draft.startswith(text):  # Typed ahead of the last one's being taken.
            text = text.removeprefix(self._submitted)
        self._submitted = submitted
        if typed := _COMMAND.fullmatch(text):
            return self._command(text, typed[1].lower(), typed[2] or "")
        if text.strip():
            self.send(text)
            self._prompt.sent(text)
            self.stop_editing()
        return None

    def send(self, text: str) -> None:
        self._workspace.chat.notice.clear()
        if self._editing:
            self._workspace.responder.edit(self._editing, text)
        else:
            self._workspace.responder.send(text)
        self._workspace.chat.transcript.follow()

    def offer(self, draft: str) -> None:
        """Put a text in the prompt. The up arrow brings back what was there."""
        self._workspace.back_to_prompt()
        self._prompt.sent()
        self._prompt.draft = draft

    def again(self) -> None:
        self._workspace.responder.regenerate(self._target())

    def step(self, by: int) -> None:
        if len(self._target().versions) == 1:
            self._workspace.tell("This reply has one version. ctrl+r writes another.")
        else:
            self._workspace.responder.step(self._target(), by)

    def extend(self) -> None:
        self._workspace.responder.extend(self._target())

    def edit(self, text: str) -> None:
        typed = (e for e in reversed(self._workspace.conversation.exchanges) if e.typed)
        if (exchange := next(typed, None)) is None:
            raise MarkovError("There is no prompt to edit yet.")
        if text:
            self._workspace.responder.edit(exchange, text)
        elif not self.stop_editing():
            self._editing, self._set_aside = exchange, self._prompt.draft
            self.offer(exchange.version.prompt)
            self._prompt.border_title = "Editing · esc cancels"

    def stop_editing(self) -> bool:
        if self._editing is None:
            return False
        self._prompt.sent()
        self._editing, self._prompt.border_title = None, None
        self._prompt.draft = self._set_aside
        return True

    async def duet(self, name: str) -> None:
        """The guest is a corpus, a voice of this corpus, or `corpus: voice`."""
        workspace, library = self._workspace, self._workspace.library
        cast = await workspace.stage.ready()
        corpus, _, voice = (part.strip() for part in name.partition(":"))
        if library.entry(corpus):
            mix: Mix = (library.part(corpus),)
        elif cast and cast.model.voices and not Path(name).suffix and not self._is_corpus(name):
            mix, voice = cast.mix, name
        else:
            mix, voice = (library.part(name),), ""
        if await library.downloaded(mix):
            workspace.responder.duet(mix, voice or None)
            self._workspace.chat.transcript.follow()

    def _is_corpus(self, guest: str) -> bool:
        """Whether a guest that may be mistyped is more like a corpus than like a voice."""
        corpora = [entry.name for entry in self._workspace.library.entries()]
        voices = [name.casefold() for name, _ in self._workspace.tuning.voices()]
        nearest = get_close_matches(guest.casefold(), corpora + voices, n=1, cutoff=0.8)
        return bool(nearest) and nearest[0] in corpora

    async def tour(self, prompt: str) -> None:
        if cast := await self._workspace.stage.ready():
            unfinished = (p for p in cast.model.prompts if not p.endswith(("?", "!")))
            prompt = prompt or next(unfinished, "").removesuffix("...")
            steps = [
                (f"{number}/{len(STEPS)} {step.title}\n{step.explanation}", step.settings)
                for number, step in enumerate(STEPS, 1)
            ]
            self._workspace.responder.demonstrate(prompt, steps)
            self._workspace.chat.transcript.follow()

    def _command(self, text: str, name: str, argument: str) -> object:
        name = SYNONYMS.get(name, name)
        if name not in COMMANDS and name.replace("-", "_") in SETTINGS:
            name, argument = "set", f"{name} {argument}".rstrip()
        if name not in COMMANDS:
            hint = suggestion(name, [*COMMANDS, *(each.flag for each in SETTINGS.values())])
            hint = hint or " F1 lists them; a space before / sends it as text."
            raise MarkovError(f"There is no command /{name}.{hint}")
        if argument and not COMMANDS[name].argument:
            raise MarkovError(f"/{name} takes nothing after it.")
        self._prompt.sent(text)
        return self._workspace.perform(name, argument)

    def _target(self) -> Exchange:
        if (exchange := self.current) is None:
            raise MarkovError("There is no reply yet. Say something first.")
        return exchange
