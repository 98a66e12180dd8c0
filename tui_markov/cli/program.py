"""The `tui-markov` command: choose a subcommand or the app, and report what goes wrong."""

import atexit
import errno
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

import click

from tui_markov.cli import completion, terminal
from tui_markov.errors import MarkovError
from tui_markov.library.indexes import sweep_if_due
from tui_markov.version import VERSION

MODULES = {
    "say": "say",
    "add": "corpora",
    "list": "corpora",
    "remove": "corpora",
    "forget": "forget",
    "cat": "corpora",
    "next": "counts",
    "table": "counts",
    "score": "score",
    "history": "history",
}
"""Each command, and the module that defines it."""

_APP = ""
"""The app is the command with no name."""

_INTERRUPTED = 130

_PIPE_CLOSED = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
"""The reader, such as `head`, has all that it wants."""


class Program(click.Group):
    """The group of subcommands, each imported when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        module = import_module(f"{__package__}.{MODULES.get(cmd_name, 'app')}")
        commands = (each for each in vars(module).values() if isinstance(each, click.Command))
        return next(command for command in commands if command.name == (cmd_name or "app"))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] == ["help"]:
            args = [*args[1:2], "--help"]
        if not args or args[0] not in (*MODULES, "--version") or _opens_forget(args):
            args = ["--help"] if {"-h", "--help"} & {*args} else [_APP, *args]
        return super().parse_args(ctx, args)

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage(ctx.command_path, "[CORPUS] [OPTIONS]")
        formatter.write_usage(ctx.command_path, "COMMAND [ARGS]...", prefix="   or: ")

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_commands(ctx, formatter)
        options = [*self.get_command(ctx, _APP).params, *self.get_params(ctx)]
        with formatter.section("Options"):
            formatter.write_dl([row for each in options if (row := each.get_help_record(ctx))])

    def main(  # type: ignore[override]
        self, args: Sequence[str] | None = None, prog_name: str | None = None, **extra: Any
    ) -> NoReturn:
        terminal.set_up()
        completion.set_up()
        # Most of a short command is imports, whose objects are never garbage.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
        try:
            status = super().main(
                args, "tui-markov", standalone_mode=False, windows_expand_args=False, **extra
            )
        except click.UsageError as error:
            command = error.ctx.command_path.strip() if error.ctx else "tui-markov"
            message = " ".join(error.format_message().split())
            _fail(f"{message}\nSee `{command} --help`.", error.exit_code)
        except (MarkovError, click.ClickException) as error:
            _fail(str(error))
        except OSError as error:
            _drop_output()
            _fail(f"{error.filename or 'Cannot write the output'}: {error.strerror or error}.")
        except MemoryError:
            _fail("There is not enough memory. Use a smaller text.")
        except (click.Abort, KeyboardInterrupt):
            sys.exit(_INTERRUPTED)
        sys.exit(status)

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
            sys.stdout.flush()
            sweep_if_due()
        except OSError as error:
            if error.errno not in _PIPE_CLOSED or error.filename:
                raise
            _drop_output()


@click.group(
    cls=Program,
    no_args_is_help=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="`tui-markov COMMAND --help` explains a command.",
)
@click.version_option(VERSION, message="%(prog)s %(version)s")
def main() -> None:
    """Chat with any text, and see why the bot said each word.

    With no command, this opens the app. CORPUS is a name in the library, a file or a folder.
    """


def _opens_forget(args: list[str]) -> bool:
    """Whether these are the app's arguments, for a corpus with the name of that command."""
    if args[0] != "forget" or {"-h", "--help"} & {*args}:
        return False
    from tui_markov.cli.app import app, is_corpus_called_forget

    parsed = app.make_context(_APP, [*args], resilient_parsing=True, ignore_unknown_options=True)
    return is_corpus_called_forget(parsed.params["arguments"])


def _fail(message: str, status: int = 1) -> NoReturn:
    terminal.note(f"Error: {message}")
    sys.exit(status)


def _drop_output() -> None:
    """Python flushes standard output as it exits, and would complain if that failed again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
