"""Textual's driver for Linux and macOS, made to survive bad bytes and a terminal that has closed.

Textual's own dies on input that is not UTF-8, takes what follows an escape in a paste for key
presses, and blocks for ever after a failed write.
"""

import asyncio
import codecs
import os
import select
import signal
from dataclasses import dataclass
from typing import Any, TextIO, cast

from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START, XTermParser
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from tui_markov.text import printable

_TICK_SECONDS = 0.1


class TerminalDriver(LinuxDriver):
    """Cleans the input, and tells the app of SIGTERM, SIGHUP and the end of input."""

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
        parser, decoder = XTermParser(self._debug), InputDecoder()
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


class InputDecoder:
    """Decodes a terminal's input. A bad byte becomes U+FFFD, and a paste is made `printable`."""

    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")("replace")
        self._recent = ""
        """The last few characters, because a paste's marker may be split between two reads."""
        self._paste: list[str] | None = None

    def decode(self, data: bytes) -> str:
        """The text that is ready. That of a paste is held back until its end."""
        ready = []
        for character in self._utf8.decode(data):
            self._recent = (self._recent + character)[-len(BRACKETED_PASTE_START) :]
            if self._paste is None:
                ready.append(character)
                if self._recent == BRACKETED_PASTE_START:
                    self._paste = []
                continue
            self._paste.append(character)
            if self._recent == BRACKETED_PASTE_END:
                pasted = "".join(self._paste).removesuffix(BRACKETED_PASTE_END)
                ready += [printable(pasted), BRACKETED_PASTE_END]
                self._paste = None
        return "".join(ready)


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
