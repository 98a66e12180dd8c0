"""`score`: how well a corpus predicts another text."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tui_markov.cli import completion, terminal
from tui_markov.cli.options import (
    CorpusOptions,
    corpus_options,
    given,
    json_option,
    open_model,
    setting_options,
)
from tui_markov.errors import SettingError
from tui_markov.progress import Progress

if TYPE_CHECKING:
    from tui_markov.corpus import Corpus
    from tui_markov.library import Origin
    from tui_markov.model import Model
    from tui_markov.ngram.perplexity import Score

_BAR_WIDTH = 30


@click.command()
@click.argument("file", shell_complete=completion.files)
@json_option
@corpus_options
@setting_options()
def score(file: str, as_json: bool, corpora: CorpusOptions, **settings: Any) -> None:
    """Print the Kneser-Ney perplexity of a file. Lower is better.

    With no --order, this compares the orders. FILE may also be a folder, a name in the library,
    or - for standard input. It is scored whole, with any secrets. Of the settings, only --tokens
    and --order change the score.
    """
    from tui_markov.library import locate

    if settings["smoothing"] == "backoff":
        raise SettingError(
            "Backoff gives new text a probability of 0, so it has no perplexity. "
            "Leave --smoothing out."
        )
    is_file = os.path.isfile(file)  # noqa: PTH113  (Path.is_file raises on a bad name)
    format, column = corpora.files["format"], corpora.files["column"]
    origin = locate(Path(file) if is_file else file, format=format, column=column)
    order = settings.pop("order")
    model = open_model(corpora, settings)
    with terminal.progress() as progress:
        text = (
            origin.read_whole(progress) if format or column else _read_like(model, origin, progress)
        )
        orders = [] if order is None else [order]
        scores = model.scores(text, orders, progress=progress, **given(settings))
    if not as_json:
        _report(scores)
        return
    for each, result in scores.items():
        terminal.write_json(result._asdict() | ({} if orders else {"order": each}))


def _read_like(model: "Model", origin: "Origin", progress: Progress) -> "Corpus":
    """Recognise the format, but cut plain text into passages the way the corpus was cut."""
    from tui_markov.library import locate
    from tui_markov.ngram.perplexity import PLAIN_FORMATS

    own = model.corpus.format
    if own not in PLAIN_FORMATS or Path(origin.name).is_dir():
        return origin.read_whole(progress)
    if origin.fingerprint:  # a stream can be read only once
        text = origin.read_whole(progress)
        if text.format == own or text.format not in PLAIN_FORMATS:
            return text
    return locate(origin.name, format=own).read_whole(progress)


def _report(scores: dict[int, "Score"]) -> None:
    order, best = min(scores.items(), key=lambda pair: round(pair[1].perplexity, 3))
    summary = f"{best.perplexity:,.3f} over {best.tokens:,} tokens, {best.unknown:,} unknown."
    if len(scores) == 1:
        terminal.write(f"Perplexity at order {order}: {summary}")
        return
    worst = max(result.perplexity for result in scores.values())
    rows = [
        (str(each), f"{perplexity:,.3f}", "█" * max(round(_BAR_WIDTH * perplexity / worst), 1))
        for each, (perplexity, *_) in scores.items()
    ]
    terminal.write_table([("order", "perplexity", ""), *rows], align=">><")
    terminal.write(f"Order {order} is best: {summary}")
