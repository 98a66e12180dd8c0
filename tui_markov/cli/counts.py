"""`next` and `table`: what the model has counted."""

import json
import sys
from collections.abc import Iterator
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
from tui_markov.settings import Settings

if TYPE_CHECKING:
    from tui_markov.replies.prediction import Prediction
    from tui_markov.replies.token import Candidate

_ROWS_ON_A_TERMINAL = 20
_BAR_WIDTH = 30


@click.command("next")
@click.argument("words", metavar="CONTEXT", nargs=-1, required=True, type=typed_text)
@json_option
@corpus_options
@setting_options()
def next_tokens(
    words: tuple[str, ...], as_json: bool, corpora: CorpusOptions, **settings: Any
) -> None:
    """Show which tokens may follow a context, how often each did, and how likely each is.

    "\\n" is the end of a passage. An empty CONTEXT is the start of one.
    """
    model = open_model(corpora, settings)
    prediction = model.predict(" ".join(words), **given(settings))
    possible = [each for each in prediction.candidates if each.after]
    if as_json:
        used = {"context": prediction.used.context, "order": prediction.used.order}
        for each in possible:
            facts = {"token": each.token, "probability": each.after, "count": each.count}
            terminal.write_json(facts | used | {"backed_off": prediction.backed_off})
        return
    is_weighted = bool(settings["voice"]) or len(model.weights) > 1
    terminal.note(*_explanation(prediction, settings["smoothing"] == "kneser-ney", is_weighted))
    has_words = model.resolve(Settings(tokens=settings["tokens"])).tokens == "word"
    if has_words and any(words) and (prediction.backed_off or len(possible) == 1):
        terminal.note('(Punctuation is part of a word, so "be" and "be," are different words.)')
    _chart(possible, _ROWS_ON_A_TERMINAL if sys.stdout.isatty() else len(possible))


def _explanation(prediction: "Prediction", is_mixed: bool, is_weighted: bool) -> Iterator[str]:
    """Which context the counts are of, and why the chances may not be their shares."""
    used, ladder = prediction.used, prediction.ladder
    if prediction.backed_off:
        dropped = ladder[ladder.index(used) - 1]
        who = "The voice never says" if dropped.count and not is_mixed else "The corpus never has"
        if not is_mixed:
            steps = f"from order {ladder[0].order} to {used.order}"
            yield f"{who} {_quoted(dropped.context)}, so the model backed off {steps}."
        elif not dropped.count:
            yield f"{who} {_quoted(dropped.context)}."
    if used.order:
        times = "once" if used.count == 1 else f"{used.count:,} times"
        place = f"After {_quoted(used.context)}"
        if used.context == "\n":
            place = "At the start of a passage"
        yield f"{place}, which the corpus has {times}:"
    else:
        yield f"With no context, among all {used.count:,} tokens of the corpus:"
    if is_mixed:
        yield "(Kneser-Ney also gives some chance to what follows the shorter contexts.)"
    elif is_weighted:
        yield "(The counts are of the whole text. The voice or the blend shifts the chances.)"
    if not any(each.after for each in prediction.candidates):
        yield "Every token that could come next is banned."


def _quoted(context: str) -> str:
    return json.dumps(context, ensure_ascii=False)


def _chart(candidates: "list[Candidate]", most: int) -> None:
    rows = [
        (
            _visible(each.token),
            f"{each.count:,}×",
            f"{each.after:.2%}",
            "█" * round(_BAR_WIDTH * each.after / candidates[0].after),
        )
        for each in candidates[:most]
    ]
    terminal.write_table(rows, align="<>><")
    if rest := [each.after for each in candidates[most:]]:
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
