"""Everything that the commands print: results, notes, questions and progress.

No control character from outside gets through here, apart from line breaks and tabs.
"""

import io
import json
import select
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from tui_markov.errors import MarkovError
from tui_markov.progress import Progress, silent
from tui_markov.text import one_line, printable

_LONG_WORK_SECONDS = 0.4
_BAR_WIDTH = 20


def set_up() -> None:
    """Print UTF-8 in any locale. A stream that was closed at launch acts as an empty one."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, io.TextIOWrapper(io.BytesIO()))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def write(text: str, end: str = "\n") -> None:
    """Print a result."""
    sys.stdout.write(printable(text) + end)


def write_json(value: object) -> None:
    """Print one line of JSON, in which only what is unsafe to print is escaped."""
    line = json.dumps(value, ensure_ascii=False)
    sys.stdout.write(f"{line if printable(line) == line else json.dumps(value)}\n")


def fitted(line: str, margin: int) -> str:
    """Cut to the terminal's width, less a margin."""
    from shutil import get_terminal_size

    from rich.cells import cell_len, set_cell_size

    width = max(get_terminal_size((100, 24)).columns - margin, 20)
    return line if cell_len(line) <= width else set_cell_size(line, width - 1).rstrip() + "…"


def write_table(rows: Iterable[Iterable[str]], align: str) -> None:
    """Print columns, each aligned as its `<` or `>` in `align` says."""
    from rich.cells import cell_len  # here, so that `say` does not import Rich

    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        parts = zip(row, gaps, align, strict=True)
        write("  ".join(gap + c if side == ">" else c + gap for c, gap, side in parts).rstrip())


def note(*texts: str) -> None:
    """Tell the user something that is not a result."""
    for text in texts:
        print(printable(text), file=sys.stderr, flush=True)


def is_interactive() -> bool:
    """Whether nothing is redirected, as when a person has typed the command."""
    return all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def may_have_input() -> bool:
    """Whether standard input is a file or a pipe that has not ended. Nothing is read from it."""
    stream = sys.stdin.buffer
    if stream.isatty():
        return False
    if stream.seekable():
        here = stream.tell()
        end = stream.seek(0, io.SEEK_END)
        stream.seek(here)
        return here < end
    if sys.platform == "win32":  # It cannot look into a pipe.
        return True
    (pipe := select.poll()).register(stream, select.POLLIN)
    return [events for _, events in pipe.poll(0)] != [select.POLLHUP]


def confirm(situation: str, question: str, otherwise: str) -> None:
    """Go on only if the user agrees. With no terminal, raise an error that ends in `otherwise`."""
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise MarkovError(f"{situation}\n{otherwise}")
    note(situation)
    if not click.confirm(one_line(question), err=True):
        note("Nothing was changed.")
        raise click.exceptions.Exit(1)


@contextmanager
def progress() -> Iterator[Progress]:
    """A `Progress` that shows on a terminal once the work proves long, and then clears itself."""
    if not sys.stderr.isatty():
        yield silent
        return
    from threading import Event, Thread

    line, finished = "Working", Event()

    def report(stage: str, done: float | None) -> None:
        nonlocal line
        filled = round((done or 0) * _BAR_WIDTH)
        line = stage if done is None else f"{stage} {'█' * filled:░<{_BAR_WIDTH}} {done:.0%}"

    def draw() -> None:
        started, width = time.monotonic(), 0
        finished.wait(_LONG_WORK_SECONDS)
        while not finished.is_set():
            shown = f"{one_line(line)} ({time.monotonic() - started:.0f} s)"
            width = max(width, len(shown))
            print(f"\r{shown:{width}}", end="", file=sys.stderr, flush=True)
            finished.wait(0.1)
        if width:
            print(f"\r{'':{width + len('^C')}}\r", end="", file=sys.stderr, flush=True)

    drawer = Thread(target=draw, daemon=True)
    drawer.start()
    try:
        yield report
    finally:
        finished.set()
        drawer.join()
