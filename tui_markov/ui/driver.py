"""Textual's driver for Linux and macOS, made to survive bad bytes and a terminal that has closed.

Textual's own dies on input that is not UTF-8, and after a failed write it blocks for ever.
"""

import asyncio
import codecs
import os
import select
import signal
from dataclasses import dataclass
from typing import Any, TextIO, cast

from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

_TICK_SECONDS = 0.1


class TerminalDriver(LinuxDriver):
    """Reads a bad byte as U+FFFD, and takes the end of input for a hang-up."""

    @dataclass
    class Signalled(Message):
        """SIGHUP or SIGTERM has come, and the app should exit."""

        number: int

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        assert self._file
        self._file = cast("Any", _Output(self._file))
        for number in (signal.SIGHUP, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, self._on_signal, number)

    def _on_signal(self, number: int) -> None:
        self.send_message(self.Signalled(number))

    def run_input_thread(self) -> None:
        parser, decoder = XTermParser(self._debug), codecs.getincrementaldecoder("utf-8")("replace")
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], _TICK_SECONDS)[0]:
                if not (data := self._read()):
                    os.kill(os.getpid(), signal.SIGHUP)  # Not every shell passes its own on.
                    return
                if text := decoder.decode(data):  # The parser takes "" for the end of input.
                    for message in parser.feed(text):
                        self.process_message(message)
            for message in parser.tick():
                self.process_message(message)

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 4096)
        except OSError:
            return b""


class _Output:
    """Writes to the terminal, and once that has closed, to nowhere."""

    def __init__(self, file: TextIO) -> None:
        self._file = file

    def write(self, text: str) -> None:
        try:
            self._file.write(text)
        except OSError:
            self._discard_from_now()

    def flush(self) -> None:
        try:
            self._file.flush()
        except OSError:
            self._discard_from_now()

    def _discard_from_now(self) -> None:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), self._file.fileno())
