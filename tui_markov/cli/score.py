"""`score`: how well a corpus predicts another text."""

import json
import os
import re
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
    typed_text,
)
from tui_markov.errors import SettingError
from tui_markov.progress import Progress
from tui_markov.settings import Settings
from tui_markov.text import is_unspaced

if TYPE_CHECKING:
    from tui_markov.corpus import Corpus
    from tui_markov.library import Origin
    from tui_markov.model import Model
    from tui_markov.ngram.perplexity import Score

_BAR_WIDTH = 30
_LIKE_A_PATH = re.compile(r"\A(?:~|\.{0,2}[/\\]|[A-Za-z]:\\)|\S\.[A-Za-z]\w{0,5}\Z|[/\\]\Z")


@click.command()
@click.argument("file", metavar="FILE|SENTENCE", shell_complete=completion.files)
@click.option("--text", "is_text", is_flag=True, help="Score the argument itself, never a file.")
@json_option
@corpus_options
@setting_options()
def score(file: str, is_text: bool, as_json: bool, corpora: CorpusOptions, **settings: Any) -> None:
    """Measure how surprising a file or a sentence is to the model: its Kneser-Ney perplexity.

    Lower is more like the corpus. With no --order, this compares the orders. FILE may also be a
    folder, a name in the library, or - for standard input. It is scored whole, with any secrets.
    Of the settings, only --tokens and --order change the score.
    """
    if settings["smoothing"] == "backoff":
        raise SettingError(
            "Backoff gives new text a probability of 0, so it has no perplexity. "
            "Leave --smoothing out."
        )
    format, column = corpora.files["format"], corpora.files["column"]
    origin = None if is_text else _origin(file, format, column)
    order = settings.pop("order")
    model = open_model(corpora, settings)
    with terminal.progress() as progress:
        if origin is None:
            text = _read_sentence(model, typed_text(file))
        elif format or column:
            text = origin.read_whole(progress)
        else:
            text = _read_like(model, origin, progress)
        orders = [] if order is None else [order]
        scores = model.scores(text, orders, progress=progress, **given(settings))
        own = model.resolve(Settings(tokens=settings["tokens"], order=order))
        summed_up = None if origin else own.order
        if not as_json and summed_up is not None and summed_up not in scores:
            scores |= model.scores(text, [summed_up], progress=progress, **given(settings))
    if as_json:
        for each, result in scores.items():
            terminal.write_json(result._asdict() | ({} if orders else {"order": each}))
        return
    unknown = [] if origin else _unknown_tokens(model, text, own.tokens or "word")
    _report(dict(sorted(scores.items())), own.tokens, summed_up, unknown)


def _origin(typed: str, format: str | None, column: str | None) -> "Origin | None":
    """None for a sentence. What may be a mistyped name of a file is an error."""
    from tui_markov.library import locate
    from tui_markov.library.origins import NotFoundError

    is_file = os.path.isfile(typed)  # noqa: PTH113  (Path.is_file raises on a bad name)
    try:
        return locate(Path(typed) if is_file else typed, format=format, column=column)
    except NotFoundError as error:
        is_sentence = len(typed.split()) > 1 or is_unspaced(typed)
        in_a_folder = os.path.isdir(typed.partition("/")[0])  # noqa: PTH112
        if not is_sentence or in_a_folder or _LIKE_A_PATH.search(typed):
            raise NotFoundError(f"{error}\nTo score those very words, add --text.") from error
    terminal.note("No file has that name, so it is scored as a sentence.")
    return None


def _read_sentence(model: "Model", sentence: str) -> "Corpus":
    from tui_markov.ngram.perplexity import PLAIN_FORMATS
    from tui_markov.reading import read_text

    format = model.corpus.format if model.corpus.format in PLAIN_FORMATS else "lines"
    return read_text(sentence, title="The text to score", format=format)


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


def _unknown_tokens(model: "Model", text: "Corpus", tokens: str) -> list[str]:
    from tui_markov.index.tokenizers import tokenize

    known = {each.token for each in model.predict("", order=0, tokens=tokens).candidates}
    typed = (token for passage in text.texts() for token in tokenize(passage, tokens))
    return [token for token in dict.fromkeys(typed) if token not in known]


def _report(
    scores: dict[int, "Score"], tokens: str | None, order: int | None, unknown: list[str]
) -> None:
    """Sum up at `order`, or else at the best one. Only a typed sentence has `unknown` named."""
    verdict = "At order {}, the model's own"
    if order is None:
        order = min(scores, key=lambda n: round(scores[n].perplexity, 3))
        verdict = "Order {} is best"
    result = scores[order]
    summary = f"{result.perplexity:,.3f} over {result.tokens:,} tokens, {result.unknown:,} unknown."
    if len(scores) == 1:
        terminal.write(f"Perplexity at order {order}: {summary}")
    else:
        worst = max(each.perplexity for each in scores.values())
        rows = [
            (str(n), f"{perplexity:,.3f}", "█" * max(round(_BAR_WIDTH * perplexity / worst), 1))
            for n, (perplexity, *_) in scores.items()
        ]
        terminal.write_table([("order", "perplexity", ""), *rows], align=">><")
        terminal.write(f"{verdict.format(order)}: {summary}")
    unit = {"word": "word", "char": "character"}.get(tokens or "", "token")
    sides = f"{result.perplexity:,.{int(result.perplexity < 10)}f}"
    terminal.write(f"\nGuessing each next {unit} was as hard as guessing a roll of a die with")
    terminal.write(f"{sides} sides. The fewer the sides, the more the text is like the corpus.")
    terminal.write("The end of each passage counts as a token too.")
    if result.unknown:
        terminal.write(
            f"An unknown {unit} is one that the corpus never has. Those are the hardest."
        )
        if unknown:
            names = (json.dumps(token, ensure_ascii=False) for token in unknown)
            terminal.write(f"Unknown here: {' '.join(names)}")
        if tokens == "word":
            terminal.write(
                'Punctuation and capitals are part of a word: "be" is not "be," or "Be".'
            )
