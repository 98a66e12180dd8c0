"""What the whole text of a reply must keep to: `max_chars`, `min_words` and `contains`."""

from tui_markov.errors import LimitError
from tui_markov.ngram.predictor import Predictor
from tui_markov.replies.ban import Ban
from tui_markov.replies.phrase import Phrase, find_phrase
from tui_markov.settings import SETTINGS, Settings

_NAMES = ("max_chars", "min_words", "contains")
_ALSO_LIMITING = ("sentences", "max_tokens", "voice", "ban")


def has_limits(settings: Settings) -> bool:
    return any(getattr(settings, name) for name in _NAMES)


class Limits:
    """Tests a text against the settings. It refuses at once those that no text could meet."""

    def __init__(self, predictor: Predictor, settings: Settings) -> None:
        self._index, self._settings = predictor.index, settings
        self.ban = Ban(settings.ban)
        self.phrase: Phrase | None = None
        """What `contains` asks for."""
        if typed := settings.contains:
            if self.ban.is_in(typed):
                raise LimitError(
                    f"A reply cannot contain {typed!r}, which is banned. Change contains or ban."
                )
            self.phrase = find_phrase(predictor, typed, settings.voice)
            if self.phrase is None:
                raise LimitError(
                    f"{settings.voice or self._index.corpus.title} never says {typed!r}, so no "
                    "reply can contain it. Give contains another word, or leave it out."
                )
        shortest = max(2 * settings.min_words - 1, len(typed or ""))
        if shortest > (settings.max_chars or shortest):
            raise self.unmet()

    def __bool__(self) -> bool:
        return has_limits(self._settings)

    def are_met(self, text: str) -> bool:
        return self.chars_left(text) >= 0 and not self.words_lacking(text) and not self.lacks(text)

    def chars_left(self, text: str) -> float:
        return (self._settings.max_chars or float("inf")) - len(text)

    def words_lacking(self, text: str) -> int:
        """In a script without spaces, two characters count as a word."""
        if not (least := self._settings.min_words):
            return 0
        words = text.split()
        return max(least - (len(words) if self._index.spaced else sum(map(len, words)) // 2), 0)

    def lacks(self, text: str) -> bool:
        """Whether the phrase is still to be said."""
        return self.phrase is not None and not self.phrase.is_in(text)

    def unmet(self, sought: str = "reply") -> LimitError:
        """The error for when nothing was found."""
        values = ((name, getattr(self._settings, name)) for name in _NAMES + _ALSO_LIMITING)
        *others, last = (
            SETTINGS[name].flag if name == "ban" else f"{SETTINGS[name].flag} {value!r}"
            for name, value in values
            if value
        )
        if not others:
            return LimitError(f"Found no {sought} with {last}. Loosen that, or use a larger text.")
        return LimitError(
            f"Found no {sought} with {', '.join(others)} and {last} together. Loosen one of them."
        )
