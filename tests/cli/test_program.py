import errno
import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from unittest.mock import Mock

import pytest

from tui_markov import library
from tui_markov.cli import main
from tui_markov.cli.program import MODULES
from tui_markov.conversation.session import Launch
from tui_markov.history import Part
from tui_markov.library.names import COMMANDS
from tui_markov.settings import SETTINGS

PROGRAM = [sys.executable, "-m", "tui_markov"]


@pytest.fixture
def launch(monkeypatch):
    """Start the program on a terminal, and return what the app was given."""

    def launch(*args):
        monkeypatch.setattr("tui_markov.ui.app.MarkovApp", app := Mock())
        monkeypatch.setattr(os, "environ", os.environ.copy())
        app.return_value.run.return_value = None
        for stream in (sys.stdin, sys.stdout):
            monkeypatch.setattr(stream, "isatty", lambda: True)
        with pytest.raises(SystemExit):
            main(args)
        return app.call_args.args[0]

    return launch


def test_the_app_gets_only_what_was_given(launch):
    assert launch() == Launch()
    assert launch("--keep-secrets") == Launch(keep_secrets=True)
    assert launch("--top-k", "5", "hello.txt", "--resume", "--format", "LINES") == Launch(
        (Part(str(Path("hello.txt").absolute()), format="lines"),), {"top_k": 5}, resume=True
    )


def test_the_app_gets_a_blend_and_offers_the_download(launch):
    given = launch("-c", "Shakespeare", "-c", "alice", "--weights", "1,2")
    assert given.blend == (Part("shakespeare", 1), Part("alice", 2))


def test_help_lists_every_command_and_setting(run):
    text = run("-h").stdout
    assert all(f"\n  {name} " in text for name in MODULES)
    assert all(f"--{setting.flag} " in text for setting in SETTINGS.values())
    assert run("help", "add").stdout == run("add", "--help").stdout != text
    assert run("--version").stdout == f"tui-markov {version('tui-markov')}\n"


def test_no_command_can_name_a_corpus():
    assert {*MODULES, "help"} == {*COMMANDS}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "tui-markov say"),
        ("sya hello", "Did you mean 'say'"),
        ("histroy", "Did you mean 'history'"),
        ("shakespear", "Did you mean 'shakespeare'"),
        ("--order 3 say", "before its options"),
        ("hello.txt pets.txt", "-c"),
        ("-", "cannot read a pipe"),
        ("say --temprature 2", "--temperature"),
        ("say --order 33", "from 0 to 32"),
        ("say --temperature nan", "from 0 to 100"),
        ("say --mode replay", "Did you mean 'reply'"),
        ("say --format txet", "no format 'txet'"),
        ("say -n 0", "-n"),
        ("say -c 1984", "tui-markov add 1984"),
        ("say -c hello.txt --weights 1,2", "for each -c"),
        ("say -c hello.txt --weights nan", "for each -c"),
        ("say -c hello.txt -c pets.txt --weights 2,-1", "for each -c"),
        ("next", "CONTEXT"),
        ("add hello.txt --name ../x", "path"),
        ("cat \x1b]0;title\x07\x9b", "no corpus"),
        ("cat hello.txt \x1b[2J", "extra argument"),
    ],
    ids=ascii,
)
def test_a_mistake_gets_two_plain_lines_at_most(run, line, message):
    result = run(*line.split())
    assert (bool(result.exit_code), result.stdout) == (True, "")
    assert message in result.stderr
    assert len(lines := result.stderr.splitlines()) <= 2 and "".join(lines).isprintable()


def test_ctrl_c_is_quiet(run, monkeypatch):
    def interrupted():
        raise KeyboardInterrupt

    monkeypatch.setattr(library, "entries", interrupted)
    result = run("list")
    assert (result.exit_code, result.output.strip()) == (130, "")


def test_a_closed_pipe_is_quiet_and_output_is_utf_8_in_any_locale():
    Path("long.txt").write_text("naïve 猫\n" * 50_000, encoding="utf-8")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [*PROGRAM, "cat", "long.txt", "--format", "lines"]
    with subprocess.Popen(command, env=ascii_only, **pipes) as process:
        assert process.stdout.readline().decode().strip() == "naïve 猫"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_say_loads_neither_the_app_nor_the_network():
    command = [sys.executable, "-X", "importtime", *PROGRAM[1:], "say", "-c", "hello.txt"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert "numpy" in imports
    assert not {"textual", "rich", "httpx", "sqlite3", "filelock"} & {*imports}


@pytest.mark.parametrize("option", ["--format", "--weights", "--order"])
def test_a_bad_value_is_a_mistake_in_the_arguments(run, option):
    assert run("say", option, "zz").exit_code == 2


@pytest.mark.parametrize(("code", "status"), [(errno.EPIPE, 0), (errno.EIO, 1)])
def test_a_closed_pipe_is_the_one_write_error_that_is_no_failure(run, monkeypatch, code, status):
    def write(text):
        raise OSError(code, "closed")

    monkeypatch.setattr("tui_markov.cli.terminal.write", write)
    assert run("cat", "hello.txt").exit_code == status
