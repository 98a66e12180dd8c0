"""The real program in a 120x40 pseudo-terminal: launch, keys, CPU and memory in long chats.

It reads /proc, and so needs Linux.
"""

import fcntl
import os
import pty
import re
import select
import sqlite3
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from statistics import quantiles
from unittest import mock

from benchmarks.measure import Row

OURS = ("-m", "tui_markov")
BARE = (
    "-c",
    "from textual.app import App\nfrom textual.widgets import Input\n"
    "class Bare(App):\n    def compose(self): yield Input()\nBare().run()",
)
PROBES = "ǅǈǋǲ"
"""Characters that nothing else on the screen has."""
ENDLESS = ("--speed", "50", "--mode", "continue", "--sentences", "0", "--max-tokens", "100000")
CHANGES = (
    "/blend big-brother {number}",
    "/set temperature 0.{number}",
    "/blend shakespeare {number}",
    "/corpus big-brother",
    "/set top-k {number}",
    "/corpus shakespeare",
)
_COUNT_REPLIES = "SELECT count(*) FROM recipes"
_ESCAPES = re.compile(rb"\x1b\[[0-?]*[ -/]*[@-~]")


class Terminal:
    """A Python program on a terminal of its own."""

    def __init__(self, *arguments: str) -> None:
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
        environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "120", "LINES": "40"}
        self.started = time.perf_counter()
        self._process = subprocess.Popen(
            [sys.executable, *arguments], stdin=slave, stdout=slave, stderr=slave, env=environment
        )
        os.close(slave)

    def type(self, keys: str) -> None:
        os.write(self._master, keys.encode())

    def response(self, keys: str, shows: str) -> float:
        """Seconds from typing until the screen shows a text."""
        start = time.perf_counter()
        self.type(keys)
        self.watch(30, until=shows)
        return time.perf_counter() - start

    def watch(self, seconds: float, until: str = "") -> None:
        """Read the output for so long, or until it shows a text."""
        start, output = time.perf_counter(), b""
        while (left := start + seconds - time.perf_counter()) > 0:
            if select.select([self._master], [], [], left)[0]:
                output = output[-200:] + os.read(self._master, 1 << 16)
                if until and until.encode() in _ESCAPES.sub(b"", output):
                    return
        if until:
            raise TimeoutError(f"The screen never showed {until!r}.")

    def cpu_share(self, seconds: float) -> float:
        before = self._cpu_seconds()
        self.watch(seconds)
        return (self._cpu_seconds() - before) / seconds

    def _cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self._process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, field: str = "VmHWM") -> float:
        """The peak of the memory in use, or with `VmRSS` what is in use now."""
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(status.partition(f"{field}:")[2].split()[0]) / 1024

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._master)


def first_echo(arguments: tuple[str, ...], after: str) -> float:
    """Seconds from launch until the screen shows a text, and then a character that is typed."""
    with closing(Terminal(*arguments)) as terminal:
        terminal.watch(20, until=after)
        terminal.response(PROBES[0], shows=PROBES[0])
        return time.perf_counter() - terminal.started


def launching() -> Iterator[Row]:
    starts = (OURS, "Opening shakespeare"), (OURS, "Big Brother"), (BARE, "▔")
    rounds = [[first_echo(*start) for start in starts] for _ in range(11)]
    named, filled, bare = map(min, zip(*rounds, strict=True))
    peer = "a bare Textual app"
    yield Row(
        "Launch to the corpus's name and an echo", named, "s", peer, bare, "1.6 times as long"
    )
    yield Row("Launch to filled panels and an echo", filled, "s", peer, bare)


def key_delays(terminal: Terminal, count: int = 120) -> list[float]:
    delays = []
    for number in range(count):
        probe = PROBES[number % len(PROBES)]
        delays.append(terminal.response(probe, shows=probe))
        terminal.type("\x7f")
        terminal.watch(0.05 + number % 7 / 200)
    return delays


def save_chat(messages: int) -> None:
    """A chat of real replies, whose last prompt can be told from the others."""
    from tui_markov import Model
    from tui_markov.history import Exchange, History, Part, ReplyRecord, SavedReply, Version

    model, versions = Model.open("shakespeare"), []
    for seed in range(40):
        reply = model.say(model.prompts[seed % len(model.prompts)], seed=seed)
        facts = reply.speaker, reply.mode, len(reply), reply.sources, reply.longest_copy
        record = ReplyRecord((Part(model.name),), asdict(reply.settings), seed, reply.record())
        versions.append((reply.prompt, SavedReply(reply.text, *facts), record))
    exchanges = [Exchange([Version(*versions[n % len(versions)])]) for n in range(messages // 2)]
    exchanges[-1] = Exchange([Version("The last word?", *versions[0][1:])])
    with closing(History.open()) as history:
        history.save(None, f"{messages} messages", exchanges)


def long_chat(messages: int) -> Iterator[Row]:
    save_chat(messages)
    at = f"at {messages:,} messages"
    with closing(Terminal(*OURS, *ENDLESS)) as terminal:
        terminal.watch(30, until="order 2")
        terminal.type("\x1b[15~")  # F5, to the chats
        terminal.watch(1)
        opening = terminal.response("\r", shows="The last word?")
        yield Row(f"Opening the chat, {at}", opening, "s", target="0.2 s")
        terminal.type("It was a\r")
        terminal.watch(3)
        yield Row(f"CPU while streaming, {at}", 100 * terminal.cpu_share(5), "%", target="15%")
        slowest = quantiles(key_delays(terminal), n=20)[-1]
        yield Row(f"Key to echo, p95, {at}", 1000 * slowest, "ms", target="30 ms")
        terminal.type("\x1b")
        terminal.watch(1.5)
        yield Row(f"CPU when idle, {at}", 100 * terminal.cpu_share(3), "%", target="1%")
        yield Row(f"Peak memory, {at}", terminal.megabytes(), "MB", target="150 MB")


def inspecting() -> Iterator[Row]:
    """F2 on a reply of 100,000 tokens, which is then coloured while keys are typed."""
    with closing(Terminal(*OURS, *ENDLESS, "--speed", "0", "--seed", "1")) as terminal:
        terminal.watch(30, until="order 2")
        ask(terminal, "It was a")
        terminal.type("/colour surprise\r")
        slowest = max(key_delays(terminal, 30))
        yield Row("Slowest key, colouring 100,000 tokens", 1000 * slowest, "ms", target="50 ms")
        terminal.response("/colour off\r\x1bOQ", shows="token 1 of")
        delays = []
        for number in range(2, 122):
            terminal.watch(0.05)
            delays.append(terminal.response("\x1b[C", shows=f"token {number} of"))
        slowest = quantiles(delays, n=20)[-1]
        yield Row("Moving the inspector's cursor, p95", 1000 * slowest, "ms", target="20 ms")


def first_start() -> Iterator[Row]:
    """Shakespeare has no index yet."""
    with closing(Terminal(*OURS)) as terminal:
        terminal.watch(30, until="Shakespeare")
        slowest = max(key_delays(terminal, 40))
        yield Row("Slowest key, on a first start", 1000 * slowest, "ms", target="50 ms")
        ask(terminal, "What is love?")
        yield Row("Peak memory, on a first start", terminal.megabytes(), "MB", target="150 MB")


def chats_database() -> closing[sqlite3.Connection]:
    path = Path(os.environ["TUI_MARKOV_HOME"], "chats.db")
    return closing(sqlite3.connect(path, isolation_level=None))


def ask(terminal: Terminal, prompt: str) -> None:
    """Send a prompt, and wait until its reply is saved."""
    with chats_database() as db:
        replies, deadline = db.execute(_COUNT_REPLIES).fetchone(), time.monotonic() + 60
        terminal.type(f"{prompt}\r")
        while db.execute(_COUNT_REPLIES).fetchone() == replies:
            if time.monotonic() > deadline:
                raise TimeoutError(f"No reply came to {prompt!r}.")
            terminal.watch(0.05)


def memory_while_changing(changes: int) -> Iterator[float]:
    """Megabytes in use after each change of blend, corpus or setting, and a reply."""
    with closing(Terminal(*OURS, "shakespeare", "--speed", "0")) as terminal:
        terminal.watch(30, until="order 2")
        for number in range(changes):
            change = CHANGES[number % len(CHANGES)].format(number=number // len(CHANGES) + 2)
            terminal.type(f"{change}\r")
            terminal.watch(0.1)
            ask(terminal, "What is love?")
            yield terminal.megabytes("VmRSS")


def changing() -> Iterator[Row]:
    used = list(memory_while_changing(100))
    yield Row("Most memory, in changes 1 to 25", max(used[:25]), "MB")
    yield Row("Most memory, in changes 76 to 100", max(used[75:]), "MB", target="the same")


def locked_database() -> Iterator[Row]:
    """Another program holds the chats while a prompt is sent and keys are typed."""
    with closing(Terminal(*OURS, "shakespeare")) as terminal:
        terminal.watch(30, until="order 2")
        ask(terminal, "What is love?")
        with chats_database() as other:
            other.execute("BEGIN EXCLUSIVE")
            terminal.type("It was a\r")
            terminal.watch(0.1)
            slowest = max(key_delays(terminal, 40))
        yield Row("Slowest key, with the database locked", 1000 * slowest, "ms", target="50 ms")


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, TUI_MARKOV_HOME=home):
        yield from first_start()
        yield from inspecting()
        for messages in (1_000, 10_000):
            yield from long_chat(messages)
        yield from locked_database()
        yield from launching()
        yield from changing()
