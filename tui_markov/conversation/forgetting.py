"""Make a reply's corpus forget the passage that the inspector shows."""

from collections import Counter

from tui_markov import library
from tui_markov.conversation.background import in_thread
from tui_markov.conversation.events import YesOrNo
from tui_markov.conversation.session import Session
from tui_markov.errors import CorpusError
from tui_markov.history import Blend, Exchange
from tui_markov.library.forgetting import CannotForgetError, Proposal, by_passage, copies_elsewhere

_LISTED = 100


async def forget_passage(session: Session, exchange: Exchange, passage: str) -> None:
    channel, chats = session.channel, session.chats
    await session.turns.finish()
    blend = (await chats.current.record(exchange.version)).blend
    proposal = await channel.wait_for("Finding the passage", lambda _: _propose(blend, passage))
    if proposal is None:
        return
    name, lines = proposal.selection.name, Counter(proposal.lines)
    listed = [f"• {line}" + f" ({n:,} times)" * (n > 1) for line, n in lines.items()]
    if len(listed) > _LISTED:
        listed[_LISTED:] = [f"and {len(listed) - _LISTED:,} others"]
    text = "\n".join(listed) + "\n\nThis cannot be undone. Your own file and your chats stay."
    if not await channel.ask(YesOrNo(f"Forget {proposal.size} of {name}?", text, "Forget", True)):
        return
    try:
        await in_thread(library.forget, proposal.selection)
    finally:  # The corpus has changed even if an index could not be deleted.
        await session.turns.finish()
        chats.switch_to(chats.current)  # The replies on the screen hold the old corpus.
        await session.choices.reload_if_changed()
        await session.corpora.update()
    copies = await in_thread(copies_elsewhere, proposal.selection)
    channel.tell(f"'{name}' forgot {proposal.size}. {copies}".rstrip())


def _propose(blend: Blend, passage: str) -> Proposal:
    """A corpus that cannot forget says so only if no other part has the passage."""
    error = CorpusError("The corpus no longer has that passage.")
    for part in blend:
        try:
            if (proposal := by_passage(part.name, passage)).lines:
                return proposal
        except CannotForgetError as refusal:
            error = refusal
    raise error
