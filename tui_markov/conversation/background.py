"""Run blocking work where it does not delay the keys: in a thread, or in a child process."""

import asyncio
import contextvars
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from _thread import interrupt_main
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar, cast

from tui_markov.errors import MarkovError
from tui_markov.progress import CancelledError, Progress, silent

_Result = TypeVar("_Result")
_REPORT_SECONDS = 0.05


async def in_thread(work: Callable[..., _Result], *arguments: Any) -> _Result:
    """Await `work(*arguments)`."""
    return await with_progress(lambda _: work(*arguments))


async def with_progress(
    work: Callable[[Progress], _Result], progress: Progress = silent
) -> _Result:
    """Await `work` in a thread, passing its reports to `progress` on the loop.

    Once the await is cancelled, the work's next report raises. The thread is a daemon, so that a
    stalled download cannot hold up quitting.
    """
    loop, context = asyncio.get_running_loop(), contextvars.copy_context()
    outcome: asyncio.Future[_Result] = loop.create_future()
    last_stage, last_time = "", 0.0

    def on_loop(callback: Callable[..., None], *arguments: Any) -> None:
        def unless_abandoned() -> None:
            if not outcome.done():
                callback(*arguments)

        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(unless_abandoned, context=context)

    def report(stage: str, done: float | None) -> None:
        nonlocal last_stage, last_time
        if outcome.cancelled():
            raise CancelledError
        if stage != last_stage or time.monotonic() > last_time + _REPORT_SECONDS:
            last_stage, last_time = stage, time.monotonic()
            on_loop(progress, stage, done)

    def run() -> None:
        try:
            on_loop(outcome.set_result, work(report))
        except BaseException as error:
            # A future refuses StopIteration, and SystemExit would end the loop.
            usual = isinstance(error, Exception) and not isinstance(error, StopIteration)
            on_loop(outcome.set_exception, error if usual else RuntimeError(repr(error)))

    threading.Thread(target=run, daemon=True).start()
    return await outcome


def in_process(work: Callable[..., _Result], progress: Progress) -> _Result:
    """Block until `work(progress=...)` is done. The work and its outcome must pickle.

    Reading a text keeps Python's interpreter lock for long stretches, so a thread is not enough.
    `multiprocessing` would hand the child the app's terminal and import its main module again.

    The child repeats its latest report at a steady pace. Once nobody reads it, because `progress`
    has raised or this process has died, the child ends as if by Ctrl+C.
    """
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    ) as child:
        assert child.stdin and child.stdout
        try:
            _send(work, child.stdin)
            while (message := pickle.load(child.stdout))[0] == "progress":
                progress(*message[1])
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise MarkovError(
                "Reading was cut short, perhaps for lack of memory. Try again, or a smaller text."
            ) from error
    if message[0] == "error":
        raise message[1]
    return cast("_Result", message[1])


def _send(message: Any, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _serve(work: Callable[..., object], answers: IO[bytes]) -> None:
    latest: tuple[str, float | None] = "Opening", None
    ended = threading.Event()

    def note(stage: str, done: float | None) -> None:
        nonlocal latest
        latest = stage, done

    def relay() -> None:
        try:
            while not ended.wait(_REPORT_SECONDS):
                _send(("progress", latest), answers)
        except OSError:
            interrupt_main()

    signal.signal(signal.SIGINT, signal.default_int_handler)  # It may be inherited as ignored.
    relaying = threading.Thread(target=relay, daemon=True)
    relaying.start()
    try:
        outcome = "result", work(progress=note)
    except Exception as error:
        outcome = "error", error
    ended.set()
    relaying.join()
    _send(outcome, answers)


if __name__ == "__main__":
    _serve(pickle.load(sys.stdin.buffer), sys.stdout.buffer)
