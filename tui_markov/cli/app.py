"""`tui-markov [CORPUS]`: check what was asked for, and then open the app."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from tui_markov import library
from tui_markov.cli import completion
from tui_markov.cli.options import CorpusOptions, corpus_options, given, setting_options, weighted
from tui_markov.errors import MarkovError, suggestion
from tui_markov.library import storage
from tui_markov.library.names import COMMANDS, folded


@click.command()
@click.argument("arguments", nargs=-1, shell_complete=completion.commands_or_corpora)
@click.option("--resume", is_flag=True, help="Reopen the last chat.")
@corpus_options
@setting_options()
def app(arguments: tuple[str, ...], resume: bool, corpora: CorpusOptions, **settings: Any) -> None:
    """Open the chat app."""
    _check_arguments(arguments)
    blend: dict[str, float] = {}
    names, weights, files = corpora
    if names or arguments or weights:
        blend = weighted([_name(each) for each in (*arguments, *names)], weights)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise MarkovError(
            'The app needs a terminal. In a pipe or a script, use `tui-markov say "hello"`.'
        )
    os.environ.setdefault("TEXTUAL_FPS", "240")  # A key is echoed only with the next frame.
    from tui_markov.conversation.session import Launch
    from tui_markov.history import Part
    from tui_markov.ui.app import MarkovApp

    reading = files["format"], files["column"], files["chat"]
    parts = tuple(Part(name, weight, *reading) for name, weight in blend.items())
    chat_app = MarkovApp(Launch(parts, given(settings), resume, files["keep_secrets"]))
    if error := chat_app.run():
        raise error
    if chat_app.return_code:
        sys.exit(chat_app.return_code)


def is_corpus_called_forget(arguments: tuple[str, ...]) -> bool:
    """The command needs more arguments, so `forget` alone may mean a corpus or a file."""
    return arguments == ("forget",) and bool(storage.find("forget") or Path("forget").exists())


def _check_arguments(arguments: tuple[str, ...]) -> None:
    """The first argument is a corpus, unless it is a command mistyped or out of place."""
    if not arguments:
        return
    first = arguments[0]
    if first in COMMANDS and not is_corpus_called_forget(arguments):
        raise click.UsageError(f"Put the command before its options: `tui-markov {first} ...`.")
    try:
        _name(first)
    except library.NotFoundError:
        # Swapped letters leave a short word, such as `sya`, too unlike for `suggestion`.
        swapped = [name for name in COMMANDS if sorted(name) == sorted(first)]
        if hint := f" Did you mean '{swapped[0]}'?" if swapped else suggestion(first, COMMANDS):
            raise click.UsageError(f"There is no command or corpus {first!r}.{hint}") from None
        raise
    if len(arguments) > 1:
        raise click.UsageError(
            "The app takes one CORPUS. Blend several with -c for each, or join them with `add`."
        )


def _name(corpus: str) -> str:
    """The name that opens a corpus from any folder. The app offers a book's download itself."""
    try:
        origin = library.locate(corpus)
    except library.NotDownloadedError:
        return folded(corpus)
    if origin.fingerprint is None:
        raise MarkovError(
            "The app cannot read a pipe. Keep its text with `tui-markov add - --name NAME`, "
            "or use `tui-markov say -c -`."
        )
    return origin.name
