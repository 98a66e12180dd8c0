"""Keep the transcript in step with the conversation. This is the responder's audience."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.content import Content

from tui_markov.conversation.stream import Stream
from tui_markov.history import Exchange, messages
from tui_markov.text import one_line
from tui_markov.ui.bars import progress_line
from tui_markov.ui.panels.welcome import Welcome
from tui_markov.ui.status import label
from tui_markov.ui.transcript import Entry, Transcript

if TYPE_CHECKING:
    from tui_markov import Reply, Token
    from tui_markov.ui.workspace import Workspace

_RECALLED = 200


class ChatView:
    """Shows the responder's turns in the transcript."""

    def __init__(self, workspace: "Workspace", transcript: Transcript, welcome: Welcome) -> None:
        self._workspace, self._transcript, self._welcome = workspace, transcript, welcome
        self._entries: dict[Exchange, list[Entry]] = {}
        self._streaming: Entry | None = None

    def load(self) -> None:
        exchanges = self._workspace.conversation.exchanges
        self._entries = {exchange: _entries(exchange) for exchange in exchanges}
        self._transcript.load(entry for entries in self._entries.values() for entry in entries)
        if exchanges:
            self._workspace.prompt.remember(
                e.version.prompt for e in exchanges[-_RECALLED:] if e.typed
            )
        self._workspace.next_token.show(None)
        self.show_title()
        self.turn_changed()

    def show(self, exchange: Exchange, reply: "Reply | None" = None) -> None:
        deleted = self._workspace.conversation.deleted
        if deleted and not deleted.isdisjoint(self._entries):
            self._workspace.chat.stop_inspecting()
            self.load()
        if exchange not in deleted:
            entries = _entries(exchange)
            if reply is not None and exchange.version.answer:
                entries[-1].reply, entries[-1].shown = reply, exchange.version.answer.tokens
            self._put(exchange, entries)
        self._workspace.attempt(self._workspace.chats.update)

    def begin(self, exchange: Exchange, stream: Stream) -> None:
        reply, kept = stream.reply, len(stream.texts)
        self._streaming = Entry(
            "bot", reply.speaker, stream.text, reply.mode, reply=reply, shown=kept, key=exchange
        )
        self._put(exchange, [*(e for e in _entries(exchange) if e.role != "bot"), self._streaming])
        self._subtitle(None)

    def hear(self, tokens: Sequence["Token"]) -> None:
        if self._streaming and (reply := self._streaming.reply) is not None:
            self._transcript.stream(self._streaming, tokens)
            self._workspace.next_token.show(
                tokens[-1], mixed=reply.settings.smoothing == "kneser-ney"
            )

    def turn_changed(self) -> None:
        workspace = self._workspace
        workspace.show_keys()
        self._subtitle(None)
        waiting = any(not last.version.answer for last in workspace.conversation.exchanges[-1:])
        if waiting and not (workspace.responder.busy or workspace.chat.notice.text):
            workspace.tell("The last prompt has no reply. ctrl+r answers it.")

    def advance(self, stage: str, done: float | None) -> None:
        self._subtitle(progress_line(stage, done))

    def report(self, error: Exception) -> None:
        self._workspace.report(error)

    def show_stage(self) -> None:
        stage = self._workspace.stage
        if stage.cast and stage.cast.mix == stage.mix:
            model = stage.cast.model
            self._welcome.show(stage.cast.settings.voice or model.title, tuple(model.prompts))
        elif entry := self._workspace.library.entry(stage.mix[0].name):
            self._welcome.show(entry.title, entry.prompts)
        self._subtitle(None)

    def show_title(self) -> None:
        conversation, empty = self._workspace.conversation, not self._transcript.entries
        self._welcome.display, self._transcript.display = empty, not empty
        saved = conversation.history.lasts and not conversation.unsaved
        warning = "" if saved else "not saved · ", "bold $text-error"
        title = Content.assemble(warning, one_line(conversation.title) or "New chat")
        self._welcome.border_title = self._transcript.border_title = title

    def _subtitle(self, line: Content | None) -> None:
        """Progress, here, where the title bar does not have it."""
        progress = self._workspace.stage.progress
        if line is None and progress and progress[0] and self._workspace.screen.has_class("-short"):
            line = progress_line(*progress)
        if line or self._transcript.border_subtitle:
            self._welcome.border_subtitle = self._transcript.border_subtitle = line

    def _put(self, exchange: Exchange, entries: list[Entry]) -> None:
        """Replace like with like, so that the inspector's cursor stays on the reply."""
        old, transcript = self._entries.get(exchange, []), self._transcript
        self._entries[exchange] = entries
        for number, entry in enumerate(old):
            last = number == len(old) - 1
            transcript.replace(entry, *entries[number : None if last else number + 1])
        for entry in () if old else entries:
            transcript.append(entry)
        self.show_title()


def _entries(exchange: Exchange) -> list[Entry]:
    return [
        Entry("bot", speaker, text, label(exchange), key=exchange)
        if role == "assistant"
        else Entry(role, speaker, text)
        for role, speaker, text, _ in messages([exchange])
    ]
