"""The middle of the screen: the transcript, with inspecting, colouring and copying."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Vertical

from tui_markov.conversation.threads import in_thread
from tui_markov.errors import MarkovError, suggestion
from tui_markov.ui.actions.forgetting import forget_passage
from tui_markov.ui.glass import Inspector
from tui_markov.ui.panels.chat_view import ChatView
from tui_markov.ui.panels.notice import Notice
from tui_markov.ui.panels.welcome import Welcome
from tui_markov.ui.transcript import COLOURINGS, Entry, Transcript

if TYPE_CHECKING:
    from tui_markov.ui.workspace import Workspace


class ChatPane(Vertical):
    """The pane that holds the transcript."""

    SCOPED_CSS = False
    DEFAULT_CSS = """
    ChatPane {
        height: 1fr;
        & > Transcript, & > Inspector { display: none; }
    }
    .-compact ChatPane > Transcript { padding: 0; }
    .-inspecting ChatPane > Inspector { display: block; }
    """

    def __init__(self, workspace: "Workspace") -> None:
        super().__init__()
        self._workspace = workspace
        self.welcome, self.transcript = Welcome(workspace), Transcript()
        self.inspector, self.notice = Inspector(), Notice()
        self.view = ChatView(workspace, self.transcript, self.welcome)
        self._restoring = asyncio.Lock()

    def compose(self) -> ComposeResult:
        yield from (self.welcome, self.transcript, self.inspector, self.notice)

    def page(self, pages: int) -> None:
        transcript = self.transcript
        transcript.scroll_to(y=transcript.scroll_y + pages * max(transcript.size.height - 1, 1))

    def toggle_inspect(self) -> None:
        if self.transcript.inspected:
            self._workspace.back_to_prompt()
        elif not self.transcript.inspect():
            raise MarkovError("There is no reply to inspect yet. Say something first.")

    def stop_inspecting(self) -> None:
        self.transcript.stop_inspecting()
        self._set_inspecting(False)

    def _set_inspecting(self, inspecting: bool) -> None:
        screen = self._workspace.screen
        if screen.has_class("-inspecting") != inspecting:
            screen.set_class(inspecting, "-inspecting")
            screen.fit()

    def on_transcript_inspected(self) -> None:
        if inspected := self.transcript.inspected:  # It may have ended since.
            waiting = self.transcript.is_waiting_for(inspected[0])
            self.inspector.show(*inspected, waiting=waiting)
            self.screen.remove_class("-left", "-right")
            self._set_inspecting(True)
            self.screen.set_focus(self.inspector)

    def on_transcript_inspection_ended(self) -> None:
        if self.screen.has_class("-inspecting") and not self.transcript.inspected:
            self._workspace.back_to_prompt()

    def on_inspector_moved(self, event: Inspector.Moved) -> None:
        self.transcript.move_cursor(event.direction)

    def on_inspector_chosen(self, event: Inspector.Chosen) -> None:
        branch = self._workspace.responder.branch
        self._workspace.attempt(branch, event.entry.key, event.index, event.candidate)

    def on_inspector_forget_asked(self, event: Inspector.ForgetAsked) -> None:
        self._workspace.attempt(forget_passage, self._workspace, event.entry.key, event.passage)

    def on_transcript_reply_wanted(self, event: Transcript.ReplyWanted) -> None:
        self._workspace.attempt(self._restore, event.entry)

    async def _restore(self, entry: Entry) -> None:
        """The inspector explains a reply that cannot be restored."""
        workspace, reply = self._workspace, None
        try:
            recipe = workspace.conversation.recipe(entry.key.version)
            async with self._restoring:
                reply = await in_thread(partial(workspace.stage.models.restore, recipe))
        except MarkovError:
            pass
        finally:
            self.transcript.give_reply(entry, reply)

    def colourings(self) -> list[tuple[str, str]]:
        return [(name, "") for name in (*COLOURINGS, "off")]

    def colour(self, by: str) -> None:
        """With no name, go on to the next colouring."""
        names = [name for name, _ in self.colourings()]
        by = by.lower() or names[(names.index(self.transcript.colouring or "off") + 1) % len(names)]
        if by not in names:
            hint = suggestion(by, names) or f" Choose from {', '.join(names)}."
            raise MarkovError(f"There is no colouring called {by!r}.{hint}")
        self.transcript.colouring = None if by == "off" else by

    def on_transcript_selected(self, event: Transcript.Selected) -> None:
        self._workspace.attempt(self.copy, event.text)

    async def copy(self, text: str = "") -> None:
        """Copy a text, or else the reply that is being inspected, or else the last."""
        from tui_markov.ui import clipboard

        inspected = self.transcript.inspected or ()
        entries = (*self.transcript.entries, *inspected[:1])
        text = text or next((e.text for e in reversed(entries) if e.role == "bot"), "")
        if not text:
            raise MarkovError("There is no reply to copy yet.")
        self._workspace.tell((await clipboard.copy(self.app, text)).value)
