"""`say`: reply to a prompt, or to each line of input. A reply streams on a terminal."""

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
from tui_markov.errors import MarkovError
from tui_markov.text import printable

if TYPE_CHECKING:
    from tui_markov.model import Model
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

    With - as the PROMPT, answer each line of standard input as one conversation, one line for
    each. Put -- before a PROMPT that starts with a dash. `-c -` learns from standard input.
    """
    converses = words == ("-",)
    if converses and "-" in corpora.names:
        raise click.UsageError("Standard input cannot be both the corpus and the prompts.")
    if converses and count:
        raise click.UsageError("`say -` gives one reply for each line. Leave -n out.")
    model = open_model(corpora, settings)
    prompt, settings = " ".join(words), given(settings)
    if converses:
        _converse(model, settings, as_json)
        return
    if not words and "-" not in corpora.names and terminal.may_have_input():
        terminal.note('Standard input was not read. `say -` answers it; `say ""` omits this note.')
    replies = (
        model.say_many(prompt, count, **settings) if count else [model.say(prompt, **settings)]
    )
    said = 0
    for said, reply in enumerate(replies, 1):
        if not count or count == 1 or as_json:
            _print(reply, as_json)
        elif model.corpus.traits.has_syntax:  # Code keeps its lines, so a blank one parts replies.
            _print(reply, text=reply.text if said == 1 else f"\n{reply.text}")
        else:
            _print(reply, text=_on_one_line(reply))
    if count and said < count:
        terminal.note(f"The corpus gave only {said:,} of {count:,}. Try a lower --order.")


def _converse(model: "Model", settings: dict[str, Any], as_json: bool) -> None:
    """Write a line for each line that is read, even one that fails, so that the two keep step."""
    from tui_markov.chat import Chat

    chat, has_failed = Chat(model), False
    for number, line in enumerate(sys.stdin.buffer, 1):
        prompt = printable(line.decode(errors="replace")).rstrip("\n")
        try:
            reply = chat.say(prompt, **settings)
        except MarkovError as error:
            has_failed = True
            terminal.note(f"Error on line {number}: {error}")
            if as_json:
                terminal.write_json({"error": str(error)})
            else:
                terminal.write("")
        else:
            _print(reply, as_json, None if sys.stdout.isatty() else _on_one_line(reply))
        sys.stdout.flush()
    if has_failed:
        sys.exit(1)


def _print(reply: "Reply", as_json: bool = False, text: str | None = None) -> None:
    """Print a reply, or `text` in its place."""
    if as_json:
        terminal.write_json(reply.facts())
        return
    if text is None and sys.stdout.isatty():
        _stream(reply)
    else:
        terminal.write(reply.text if text is None else text)
    if sys.stderr.isatty() and reply.quoted:
        terminal.note("(quoted from the corpus)")


def _on_one_line(reply: "Reply") -> str:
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
