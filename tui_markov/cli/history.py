"""`history`: list the app's saved chats, or print one."""

from contextlib import closing
from datetime import datetime
from typing import TYPE_CHECKING, Any

import click

from tui_markov.cli import terminal

if TYPE_CHECKING:
    from tui_markov.history import History


@click.command()
@click.argument("chat", metavar="[ID]", type=click.IntRange(0, 2**63 - 1), required=False)
@click.option("--search", default="", metavar="WORDS", help="List only chats with these words.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
@click.option("--markdown", "as_markdown", is_flag=True, help="Print the chat as Markdown.")
def history(chat: int | None, search: str, as_json: bool, as_markdown: bool) -> None:
    """List the saved chats, or print one."""
    from tui_markov.history import History, markdown

    if as_markdown and (chat is None or as_json):
        raise click.UsageError("--markdown needs a chat's ID, and does not go with --json.")
    with closing(History.open() if History.path().exists() else History(None)) as saved:
        if chat is None:
            _list(saved, search, as_json)
        elif as_markdown:
            terminal.write(markdown(*saved.load(chat)), end="")
        else:
            _print(saved, chat, as_json)


def _list(saved: "History", search: str, as_json: bool) -> None:
    chats = [(c, datetime.fromtimestamp(c.updated).astimezone()) for c in saved.chats(search)]
    if as_json:
        for chat, updated in chats:
            terminal.write_json(chat._asdict() | {"updated": updated.isoformat("T", "seconds")})
    elif chats:
        rows = ((str(chat.id), f"{updated:%Y-%m-%d %H:%M}", chat.title) for chat, updated in chats)
        terminal.write_table([("ID", "UPDATED", "TITLE"), *rows], "><<")
    else:
        terminal.note("No chats found. `tui-markov` starts one.")


def _print(saved: "History", chat: int, as_json: bool) -> None:
    from tui_markov.history import messages

    for role, speaker, text, exchange, _ in messages(saved.load(chat)[1]):
        if not as_json:
            terminal.write(f"{speaker}:\n{text}\n")
            continue
        facts: dict[str, Any] = {"role": role, "speaker": speaker, "text": text}
        if role == "assistant" and (record := saved.record(exchange.version)):
            corpora = {part.name: part.weight for part in record.blend}
            facts |= {"corpora": corpora, "settings": record.settings, "seed": record.seed}
        terminal.write_json(facts)
