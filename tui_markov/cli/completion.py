"""Shell completion: the values that click offers, and the quoting that its scripts leave out."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import click
from click import shell_completion
from click.core import ParameterSource
from click.shell_completion import CompletionItem

from tui_markov import library
from tui_markov.errors import MarkovError
from tui_markov.text import one_line

Complete = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]

_MOST_WORDS_TO_INDEX = 1_500_000  # about a second's work


def set_up() -> None:
    for shell in (_Bash, _Zsh, _Fish):
        shell_completion.add_completion_class(shell)


def one_of(values: Iterable[str]) -> Complete:
    return lambda ctx, param, typed: _matching(values, typed)


def files(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    return [CompletionItem(typed, type="file")]


def corpora(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    """The corpora that can be opened, and files."""
    return _names(typed, lambda entry: entry.state == "ready") + files(ctx, param, typed)


def own_corpora(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    return _names(typed, lambda entry: entry.removable)


def sources(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    """Files, and once something is typed, the books that can be downloaded."""
    books = _names(typed, lambda entry: entry.state == "download") if typed else []
    return books + files(ctx, param, typed)


def commands_or_corpora(
    ctx: click.Context, param: click.Parameter, typed: str
) -> list[CompletionItem]:
    """The app's argument. As the first word, it may yet become a command."""
    program = ctx.find_root().command
    is_first = ParameterSource.COMMANDLINE not in map(ctx.get_parameter_source, ctx.params)
    commands = program.shell_complete(ctx.find_root(), typed) if is_first else []
    return commands + corpora(ctx, param, typed)


def voices(names: Iterable[str], typed: str, **options: Any) -> list[CompletionItem]:
    """The speakers of these corpora. A file or a large corpus has none until it is indexed."""
    from tui_markov.index.loading import is_indexed
    from tui_markov.model import Model

    small = {e.name for e in library.entries() if 0 < (e.words or 0) <= _MOST_WORDS_TO_INDEX}
    found: list[str] = []
    for name in names:
        with suppress(MarkovError):
            origin = library.locate(name, **options)
            if origin.fingerprint and (origin.name in small or is_indexed(origin, None)):
                found += [voice.name for voice in Model.open(name, **options).voices]
    return _matching(found, typed)


def _names(typed: str, is_wanted: Callable[[library.Entry], bool]) -> list[CompletionItem]:
    return _matching((entry.name for entry in library.entries() if is_wanted(entry)), typed)


def _matching(values: Iterable[str], typed: str) -> list[CompletionItem]:
    """In any case. Each is one printable line, as the shells read a line for each."""
    lines = dict.fromkeys(filter(None, map(one_line, values)))
    return [CompletionItem(line) for line in lines if line.casefold().startswith(typed.casefold())]


class _Bash(shell_completion.BashComplete):
    """Bash puts a value on the command line as it is, so a name could otherwise run as code."""

    def get_completion_args(self) -> tuple[list[str], str]:
        """Bash gives `--voice=x` as three words."""
        args, typed = super().get_completion_args()
        return [arg for arg in args if arg != "="], typed

    def get_completions(self, args: list[str], incomplete: str) -> list[CompletionItem]:
        """Files go first, where they are offered only if nothing else matches."""
        return sorted(super().get_completions(args, incomplete), key=lambda i: i.type == "plain")

    def format_completion(self, item: CompletionItem) -> str:
        words = os.environ["COMP_WORDS"].split("\n")[int(os.environ["COMP_CWORD"]) :]
        quoted = _quoted_for_bash(item.value, opening=words[0][:1] if words else "")
        return f"{item.type}," + quoted.replace("\\", "\\\\")  # the script reads without -r


def _quoted_for_bash(value: str, opening: str) -> str:
    """The value as it must be written in a word that starts with `opening`."""
    if opening == "'":
        return value.replace("'", r"'\''")
    if opening == '"':
        return re.sub(r'["$`\\]', r"\\\g<0>", value).replace("!", '"\\!"')
    return re.sub(r"[^\w./,+\x80-\U0010ffff-]", r"\\\g<0>", value)


class _WholeWords(shell_completion.ShellComplete):
    """For a shell that completes the whole word, so that a value must repeat any `--voice=`."""

    def get_completions(self, args: list[str], incomplete: str) -> list[CompletionItem]:
        option = found[0] if (found := re.match(r"--[\w-]+=", incomplete)) else ""
        items = super().get_completions(args, incomplete)
        return [CompletionItem(option + item.value, item.type, item.help) for item in items]


class _Zsh(_WholeWords, shell_completion.ZshComplete):
    pass


class _Fish(_WholeWords, shell_completion.FishComplete):
    """The script would cut a name at its first comma."""

    source_template = shell_completion.FishComplete.source_template.replace(
        'string split ","', 'string split --max 1 ","'
    )
