"""The errors that a user can cause. Each message gives the cause and the remedy."""

from collections.abc import Iterable


class MarkovError(Exception):
    """A mistake or mishap to show to the user as it is, with no traceback."""


class SettingError(MarkovError, ValueError):
    """A setting has an unknown name or a value outside its range."""


class LimitError(MarkovError):
    """No reply meets `max_chars`, `min_words` and `contains`."""


class CorpusError(MarkovError):
    """A text cannot be found, read, stored or downloaded."""


class NotTextError(CorpusError, TypeError):
    """Something that is not a string was given as text."""


def suggestion(mistyped: str, known: Iterable[str]) -> str:
    """Return ` Did you mean 'x'?` for the nearest known name, or nothing if none is near."""
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in known}
    near = get_close_matches(mistyped.casefold(), by_folded, n=1, cutoff=0.7)
    return f" Did you mean '{by_folded[near[0]]}'?" if near else ""
