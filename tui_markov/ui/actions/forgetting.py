"""Make a reply's corpus forget the passage that the inspector shows."""

import asyncio
from collections import Counter
from typing import TYPE_CHECKING

from tui_markov import library
from tui_markov.errors import CorpusError
from tui_markov.history import Exchange, Mix
from tui_markov.library import shelf

if TYPE_CHECKING:
    from tui_markov.library.forgetting import Proposal
    from tui_markov.ui.workspace import Workspace

_LISTED = 100


async def forget_passage(workspace: "Workspace", exchange: Exchange, passage: str) -> None:
    from tui_markov.library.forgetting import copies_elsewhere
    from tui_markov.ui.dialogs.questions import Confirm, Working

    await workspace.responder.settle()
    mix = workspace.conversation.recipe(exchange.version).mix
    ask = workspace.app.push_screen_wait
    proposal = await ask(Working("Finding the passage", lambda _: _propose(mix, passage)))
    if isinstance(proposal, Exception):
        raise proposal
    if proposal is None:
        return
    name, lines = proposal.selection.stored.name, Counter(proposal.lines)
    listed = [f"• {line}" + f" ({n:,} times)" * (n > 1) for line, n in lines.items()]
    if len(listed) > _LISTED:
        listed[_LISTED:] = [f"and {len(listed) - _LISTED:,} others"]
    text = "\n".join(listed) + "\n\nThis cannot be undone. Your own file and your chats stay."
    if not await ask(Confirm(f"Forget {proposal.size} of {name}?", text, "Forget", risky=True)):
        return
    try:
        await asyncio.to_thread(library.forget, proposal.selection)
    finally:  # The corpus has changed even if an index could not be deleted.
        workspace.back_to_prompt()
        workspace.chat.view.load()  # The replies on the screen hold the old corpus.
        await workspace.stage.renew()
        await workspace.library.list_corpora()
    copies = await asyncio.to_thread(copies_elsewhere, proposal.selection)
    workspace.tell(f"'{name}' forgot {proposal.size}. {copies}".rstrip())


def _propose(mix: Mix, passage: str) -> "Proposal":
    """In a blend, the stored corpora are searched first. Any other raises an error."""
    from tui_markov.library.forgetting import by_passage

    for part in sorted(mix, key=lambda part: shelf.find(part.name) is None):
        if (proposal := by_passage(part.name, passage)).lines:
            return proposal
    raise CorpusError("The corpus no longer has that passage.")
