"""`say`: reply to a prompt, streaming on a terminal and at once in a pipe."""

import sys
import time
from typing import TYPE_CHECKING, Any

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
from tui_markov.kinds import Traits

if TYPE_CHECKING:
    from tui_markov.replies.reply import Reply


@click.command()
@click.argument("words", metavar="[PROMPT]", nargs=-1, type=typed_text)
@click.option("-n", "count", metavar="N", type=click.IntRange(1), help="Give N different replies.")
@json_option
@corpus_options
@setting_options()
def say(
    words: tuple[str, ...],
    count: int | None,
    as_json: bool,
    corpora: CorpusOptions,
    **settings: Any,
) -> None:
    """Answer or continue a prompt.

    Put -- before a PROMPT that starts with a dash. `-c -` learns from standard input.
    """
    model = open_model(corpora, settings)
    prompt, settings = " ".join(words), given(settings)
    replies = (
        model.say_many(prompt, count, **settings) if count else [model.say(prompt, **settings)]
    )
    said = 0
    for reply in replies:
        said += 1
        if as_json:
            terminal.write_json(reply.facts())
        elif count and count > 1:
            terminal.write(_one_of_many(reply, model.corpus.traits, first=said == 1))
        elif sys.stdout.isatty():
            _stream(reply)
        else:
            terminal.write(reply.text)
        if reply.quoted and not as_json and sys.stderr.isatty():
            terminal.note("(quoted from the corpus)")
    if count and said < count:
        terminal.note(f"The corpus gave only {said:,} of {count:,}. Try a lower --order.")


def _one_of_many(reply: "Reply", traits: Traits, *, first: bool) -> str:
    """One line for each reply. Code keeps its lines, with a blank line between replies."""
    if traits.has_syntax:
        return reply.text if first else f"\n{reply.text}"
    return " ".join(line.strip() for line in reply.text.split("\n") if line.strip())


def _stream(reply: "Reply") -> None:
    speed = reply.settings.speed
    if not speed:
        terminal.write(reply.text)
        return
    terminal.write(reply.lead, end="")
    started = time.monotonic()
    for number, token in enumerate(reply):
        time.sleep(max(0, started + number / speed - time.monotonic()))
        terminal.write(token.text, end="")
        sys.stdout.flush()
    terminal.write("")
