"""`forget`: delete from a corpus the passages that have a phrase."""

import click

from tui_markov import library
from tui_markov.cli import completion, terminal
from tui_markov.cli.options import typed_text
from tui_markov.errors import CorpusError


@click.command()
@click.argument("name", metavar="CORPUS", type=typed_text, shell_complete=completion.own_corpora)
@click.argument("words", metavar="PHRASE", nargs=-1, required=True, type=typed_text)
@click.option("-y", "--yes", is_flag=True, help="Do not ask first.")
def forget(name: str, words: tuple[str, ...], yes: bool) -> None:
    """Delete the passages that have a phrase, for good.

    PHRASE is whole words, in any case. The passages are listed first. They stay out when a newer
    export is appended. The file that the corpus was made from is not touched.
    """
    from tui_markov.library import forgetting

    with terminal.progress() as progress:
        progress("Searching", None)
        proposal = forgetting.by_phrase(name, " ".join(words))
    if not proposal.lines:
        raise CorpusError(
            f"No passage of '{name}' has that phrase. Give fewer words, and each of them whole."
        )
    terminal.write("\n".join(proposal.lines))
    if not yes:
        situation = f"This deletes {proposal.size} from '{name}' for good."
        terminal.confirm(situation, "Forget?", "Nothing was changed. Add --yes to go ahead.")
    library.forget(proposal.selection)
    terminal.write(f"'{name}' forgot {proposal.size}. Saved chats keep what was said in them.")
    if copies := forgetting.copies_elsewhere(proposal.selection):
        terminal.note(copies)
