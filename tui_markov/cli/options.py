"""The options that commands share, and opening the model that they describe."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict, TypeVar, cast

import click
from click.shell_completion import CompletionItem

from tui_markov.cli import completion, terminal
from tui_markov.errors import CorpusError, SettingError
from tui_markov.reading.formats import FORMATS, check_format
from tui_markov.settings import SETTINGS, Setting, comma_separated
from tui_markov.text import printable

if TYPE_CHECKING:
    from tui_markov.model import Model

_Command = TypeVar("_Command", bound=Callable[..., Any])

DEFAULT_CORPUS = "shakespeare"

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def typed_text(argument: str) -> str:
    """An argument that is text, not a path. Bytes that the locale does not know are UTF-8."""
    return printable(argument.encode(errors="surrogateescape").decode(errors="replace"))


class FileOptions(TypedDict):
    """How to read a file. They are keyword arguments of `locate` and of `Model.open`."""

    format: str | None
    column: str | None
    chat: str | None
    keep_secrets: bool


class CorpusOptions(NamedTuple):
    """Which corpora to open, and how."""

    names: tuple[str, ...]
    weights: str | None
    files: FileOptions


def file_options(command: _Command) -> _Command:
    """Add the flags of `FileOptions`, which the command takes together as `files`."""

    @click.option(
        "--format",
        metavar="FORMAT",
        type=_format,
        shell_complete=completion.one_of(FORMATS),
        help=f"Read files as one of {', '.join(FORMATS)}. By default it is recognised.",
    )
    @click.option(
        "--column", metavar="NAME", help="The column or key that holds the text, in CSV or JSON."
    )
    @click.option(
        "--chat", metavar="NAME", type=typed_text, help="The one chat to take from an export."
    )
    @click.option(
        "--keep-secrets", is_flag=True, help="Also learn phone numbers, passwords and the like."
    )
    @wraps(command)
    def with_files(**values: Any) -> Any:
        files = {name: values.pop(name) for name in FileOptions.__annotations__}
        return command(files=files, **values)

    return cast(_Command, with_files)


def corpus_options(command: _Command) -> _Command:
    """Add the flags of `CorpusOptions`, which the command takes together as `corpora`."""

    @click.option(
        "-c",
        "--corpus",
        "names",
        metavar="CORPUS",
        multiple=True,
        shell_complete=completion.corpora,
        help="A name in the library, a file or a folder. Repeat it to blend several.",
    )
    @click.option(
        "--weights", metavar="1,2", help="The share of each corpus in a blend. By default, equal."
    )
    @file_options
    @wraps(command)
    def with_corpora(
        names: tuple[str, ...], weights: str | None, files: FileOptions, **values: Any
    ) -> Any:
        return command(corpora=CorpusOptions(names, weights, files), **values)

    return cast(_Command, with_corpora)


def setting_options(*names: str) -> Callable[[_Command], _Command]:
    """Add a flag for each of these settings, or for all. One that is not given is None."""

    def decorate(command: _Command) -> _Command:
        for setting in reversed([SETTINGS[name] for name in names or SETTINGS]):
            command = _flag(setting)(command)
        return command

    return decorate


def given(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value is not None}


def weighted(corpora: Sequence[str], weights: str | None) -> dict[str, float]:
    """Pair each corpus with its weight. One that is named twice counts twice."""
    try:
        shares = [1.0] * len(corpora) if weights is None else [*map(float, weights.split(","))]
    except ValueError:
        shares = []
    if len(shares) != len(corpora) or min(shares) < 0 or not 0 < sum(shares) < math.inf:
        raise click.UsageError(
            f"--weights must be one positive number for each -c, not {weights!r}: "
            "`-c shakespeare -c big-brother --weights 1,2`.",
            click.get_current_context(),
        )
    blend: dict[str, float] = {}
    for corpus, share in zip(corpora, shares, strict=True):
        if share:
            blend[corpus] = blend.get(corpus, 0) + share
    return blend


def open_model(corpora: CorpusOptions, settings: Mapping[str, Any]) -> "Model":
    """Open a corpus or a blend, ready for these settings, showing progress if that is slow."""
    from tui_markov.model import Model

    blend = weighted(corpora.names or [DEFAULT_CORPUS], corpora.weights)
    tokens = settings.get("tokens")
    with terminal.progress() as progress:
        models = {
            Model.open(name, tokens=tokens, progress=progress, **corpora.files): weight
            for name, weight in blend.items()
        }
        model = Model.blend(models, progress=progress) if len(models) > 1 else next(iter(models))
        model.prepare(progress, **given(settings))
    terminal.note(*model.corpus.skipped)
    return model


def _flag(setting: Setting) -> Callable[[_Command], _Command]:
    def parse(ctx: click.Context, option: click.Parameter, typed: Any) -> Any:
        try:
            if setting.type is tuple:
                entries = [entry for each in typed for entry in comma_separated(typed_text(each))]
                return setting.check(entries) or None
            read = setting.check if setting.is_phrase else setting.parse
            return None if typed is None else read(typed_text(typed))
        except SettingError as error:
            raise click.UsageError(f"--{error}", ctx) from error

    kind = {int: "N", float: "X", str: "NAME", tuple: "WORD"}[setting.type]
    kind = "WORD" if setting.is_phrase else kind
    default = f" [default: {setting.default}]" if setting.default else ""
    return click.option(
        f"--{setting.flag}",
        metavar="|".join(setting.choices) or kind,
        callback=parse,
        multiple=setting.type is tuple,
        shell_complete=_voices if setting.name == "voice" else completion.one_of(setting.choices),
        help=setting.help + default,
    )


def _voices(ctx: click.Context, option: click.Parameter, typed: str) -> list[CompletionItem]:
    """Complete a voice of the corpora that the command names so far."""
    is_app = "arguments" in ctx.params
    names = [*(ctx.params.get("names") or ()), *(ctx.args if is_app else ())]
    files = {name: ctx.params.get(name) for name in FileOptions.__annotations__}
    return completion.voices(names or [DEFAULT_CORPUS], typed, **files)


def _format(typed: str) -> str:
    try:
        check_format(typed.lower())
    except CorpusError as error:
        raise click.UsageError(str(error), click.get_current_context()) from error
    return typed.lower()
