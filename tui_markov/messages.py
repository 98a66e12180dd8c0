"""A message that is taught to a corpus after it was read. This module does not import NumPy."""

from typing import NamedTuple, Self

from tui_markov.errors import NotTextError
from tui_markov.text import one_line, printable


class LearnedMessage(NamedTuple):
    """One passage to learn, and who said it."""

    text: str
    speaker: str | None = None

    @classmethod
    def checked(cls, text: str, speaker: str | None) -> Self:
        """The message as a corpus can hold it. Its text may be empty."""
        if not isinstance(text, str):
            raise NotTextError(
                f"The text to learn must be a str, not {type(text).__name__}. "
                "Give one message at a time."
            )
        if not isinstance(speaker, str | None):
            raise NotTextError(
                f"The speaker must be a str or None, not {type(speaker).__name__}. Give the name."
            )
        return cls(printable(text).strip(), one_line(speaker or "") or None)
