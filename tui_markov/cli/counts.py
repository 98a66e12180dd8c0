"""`next` and `table`: what the model has counted."""

import json
import sys
from itertools import islice
from typing import Any

import click

from tui_markov.cli import terminal
from tui_markov.cli.options import (
    CorpusOptions,
    corpus_options,
    given,
    json_option,
    open_model,
    setting_options,
    typed_text,
)

_ROWS_ON_A_TERMINAL = 20
_BAR_WIDTH = 30


@click.command("next")
@click.argument("context", type=typed_text)
@json_option
@corpus_options
@setting_options()
def next_tokens(context: str, as_json: bool, corpora: CorpusOptions, **settings: Any) -> None:
    """Show which tokens may follow a context, and how likely each is.

    "\\n" is the end of a passage. An empty CONTEXT is the start of one.
    """
    model = open_model(corpora, settings)
    chances = model.next_tokens(context, **given(settings))
    if as_json:
        for token, probability in chances.items():
            terminal.write_json({"token": token, "probability": probability})
    else:
        _chart(chances, _ROWS_ON_A_TERMINAL if sys.stdout.isatty() else len(chances))


def _chart(chances: dict[str, float], most: int) -> None:
    likeliest = max(chances.values(), default=1)
    rows = [
        (_visible(token), f"{chance:.2%}", "█" * round(_BAR_WIDTH * chance / likeliest))
        for token, chance in islice(chances.items(), most)
    ]
    terminal.write_table(rows, align="<><")
    if rest := [*chances.values()][most:]:
        terminal.write(f"and {len(rest):,} more, {sum(rest):.2%} in all; --json prints them")


def _visible(token: str) -> str:
    """A token of white space is quoted, with a mark for each space."""
    if token.strip():
        return token
    return json.dumps(token).replace(" ", "␣")


@click.command()
@click.option("--json", is_flag=True, hidden=True, expose_value=False)
@corpus_options
@setting_options()
def table(corpora: CorpusOptions, **settings: Any) -> None:
    """Print {context: {next token: count}} as JSON."""
    model = open_model(corpora, settings)
    with terminal.progress() as progress:
        progress("Counting", None)
        counts = model.table(**given(settings))
    terminal.write_json(counts)
