"""What only a real terminal shows: signals, a hang-up and bytes that are not UTF-8."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tui_markov.history import History

termios = pytest.importorskip("termios")

ENDLESS = ["--mode", "continue", "--sentences", "0", "--max-tokens", "100000", "--speed", "100"]


class Terminal:
    def __init__(self):
        self.screen, self.line = os.openpty()
        self.modes, self.shown = termios.tcgetattr(self.line), b""
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], self.line)
        command = [sys.executable, "-m", "tui_markov", "farm", *ENDLESS]
        environment = os.environ | {"TERM": "xterm", "COLUMNS": "70", "LINES": "20"}
        self.app = subprocess.Popen(command, env=environment, start_new_session=True, **streams)

    def until(self, condition):
        deadline = time.monotonic() + 30
        while select.select([self.screen], [], [], 0.01)[0] or not condition():
            assert time.monotonic() < deadline, self.shown[-2000:]
            if select.select([self.screen], [], [], 0)[0]:
                self.shown += os.read(self.screen, 65536)

    def start_reply(self, typed):
        self.until(lambda: b"New chat" in self.shown)
        os.write(self.screen, typed + b" Today the\r")
        self.until(lambda: b"Today the" in self.shown and self.shown.count(b" and ") > 8)


@pytest.fixture
def terminal():
    terminal = Terminal()
    yield terminal
    terminal.app.kill()
    terminal.app.wait()
    os.close(terminal.screen)
    os.close(terminal.line)


def saved():
    with closing(History.open()) as history:
        return history.load(1)[1][0].version


@pytest.mark.parametrize("size", [1, 4, 99])
def test_a_paste_holds_no_key_presses_however_it_is_split(size):
    from tui_markov.ui.driver import InputDecoder

    data = "\x1b[A\x1b[200~\x1b[31mré\x1b[0m\r\x11d\x1b\x1b[201~\x1b".encode()
    decoder = InputDecoder()
    text = "".join(decoder.decode(data[at : at + size]) for at in range(0, len(data), size))
    assert text == "\x1b[A\x1b[200~ré\nd\x1b[201~\x1b"


def test_bad_bytes_are_replaced_and_sigterm_saves_and_restores_the_terminal(terminal):
    terminal.start_reply(b"caf\xe9 \x1b[200~\xff\xfe\x1b[201~")
    terminal.app.terminate()
    terminal.until(lambda: terminal.app.poll() is not None)
    assert terminal.app.returncode == 128 + signal.SIGTERM
    assert termios.tcgetattr(terminal.line) == terminal.modes
    assert b"\x1b[?1049l\x1b[?25h" in terminal.shown
    assert "caf\ufffd" in saved().prompt and saved().prompt.count("\ufffd") == 3
    assert saved().reply.stopped and saved().reply.token_count


def test_closing_the_terminal_saves_the_reply_so_far(terminal):
    terminal.start_reply(b"")
    with open(os.devnull) as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), terminal.screen)
    assert terminal.app.wait(30) == 128 + signal.SIGHUP
    assert saved().reply.stopped and saved().reply.token_count
