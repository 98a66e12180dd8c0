"""Every setting, declared once. Flags, keywords, controls and `/set` are made from this."""

import operator
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from tui_markov.errors import SettingError, suggestion
from tui_markov.text import one_line

MAX_ORDER = 32
MAX_TOKENS = 10_000_000
SEEDS = 2**63
"""How many seeds there are. Counting up from the last wraps round to 0."""


@dataclass(frozen=True)
class Setting:
    """What one setting means and which values it takes."""

    name: str
    default: Any
    type: type
    help: str
    low: float = 0
    high: float = 0
    choices: tuple[str, ...] = ()
    is_phrase: bool = False
    """Its value is any words, even one such as `off`."""

    @property
    def flag(self) -> str:
        """The name as it is typed: `top-k`."""
        return self.name.replace("_", "-")

    @property
    def accepts(self) -> str:
        """The allowed values, in words."""
        if self.choices:
            return f"{', '.join(self.choices[:-1])} or {self.choices[-1]}"
        if self.is_phrase:
            return "a word or a phrase"
        if self.type in (str, tuple):
            return "a name" if self.type is str else "a list of words or phrases"
        number = "a whole number" if self.type is int else "a number"
        return f"{number} from {self.low:,} to {self.high:,}"

    def check(self, value: Any) -> Any:
        """Return the value in its own type, or say what is allowed. None is the default."""
        if value is None:
            return self.default
        try:
            if self.type is tuple:
                entries = [value] if isinstance(value, str) else list(value)
                if all(isinstance(entry, str) and one_line(entry) for entry in entries):
                    return tuple(dict.fromkeys(map(one_line, entries)))
            elif self.is_phrase:
                if isinstance(value, str) and one_line(value):
                    return one_line(value)
            elif self.type is str:
                if isinstance(value, str) and value and value in (self.choices or [value]):
                    return value
            elif not isinstance(value, bool | str) and self.low <= value <= self.high:
                return operator.index(value) if self.type is int else float(value)
        except TypeError:
            pass
        hint = suggestion(value, self.choices) if isinstance(value, str) else ""
        raise SettingError(f"{self.flag} must be {self.accepts}, not {value!r}.{hint}")

    def parse(self, typed: str) -> Any:
        """Read a value as a person types it: `5`, `0.8`, `Reply`, `off` or `default`.

        A phrase may be in double quotes, which tell the word `"off"` from `off`.
        """
        typed = typed.strip()
        if self.is_phrase and len(typed) > 2 and typed[0] == typed[-1] == '"':
            return self.check(typed[1:-1])
        word = typed.lower()
        if word in ("default", "auto", "random") and word not in self.choices:
            return self.default
        if word in ("off", "none") and not self.choices:
            return 0 if self.name in ("max_copy", "speed", "sentences") else self.default
        if self.type is tuple:
            return self.check(comma_separated(typed))
        try:
            value = self.type(word if self.choices else typed)
        except ValueError:
            value = typed
        return self.check(value)


def comma_separated(typed: str) -> list[str]:
    return [entry for entry in typed.split(",") if entry.strip()] or [typed]


def _setting(default: Any, type: type, help: str, **limits: Any) -> Any:
    return field(default=default, metadata={"type": type, "help": help, **limits})


@dataclass(frozen=True)
class Settings:
    """One value for each setting. None means the corpus's default, or a random seed."""

    mode: str = _setting(
        "auto",
        str,
        "Answer the prompt, continue it, or continue only what is unfinished.",
        choices=("auto", "reply", "continue"),
    )
    tokens: str | None = _setting(
        None,
        str,
        "What the model counts. By default the corpus chooses.",
        choices=("word", "symbol", "char"),
    )
    order: int | None = _setting(
        None, int, "How many previous tokens the model sees.", high=MAX_ORDER
    )
    temperature: float = _setting(
        1.0, float, "0 takes the likeliest token; above 1 favours the rare.", high=100
    )
    top_k: int = _setting(0, int, "Draw from the k likeliest tokens; 0 is off.", high=1_000_000)
    top_p: float = _setting(
        1.0, float, "Draw from the likeliest tokens that sum to p; 1 is off.", high=1
    )
    smoothing: str = _setting(
        "backoff",
        str,
        "Use the longest known context, or mix all lengths.",
        choices=("backoff", "kneser-ney"),
    )
    sentences: int | None = _setting(
        None, int, "Stop after this many sentences; 0 runs on.", high=1_000_000
    )
    max_tokens: int | None = _setting(
        None, int, "Never generate more tokens than this.", low=1, high=MAX_TOKENS
    )
    max_copy: int = _setting(
        15, int, "Most words copied in a run from the corpus; 0 is no limit.", high=1000
    )
    voice: str | None = _setting(None, str, "Speak as one of the corpus's speakers.")
    seed: int | None = _setting(None, int, "The same seed gives the same reply.", high=SEEDS - 1)
    speed: float = _setting(
        30.0, float, "Tokens a second on a terminal; 0 is instant.", high=100_000
    )
    ban: tuple[str, ...] = _setting((), tuple, "Words or phrases that are never said.")
    contains: str | None = _setting(
        None, str, "A word or a phrase that the reply must hold.", is_phrase=True
    )
    max_chars: int | None = _setting(
        None, int, "End at a sentence, within this many characters.", low=1, high=MAX_TOKENS
    )
    min_words: int = _setting(0, int, "Say at least this many words.", high=100_000)

    def changed(self, **values: Any) -> Self:
        """Return a copy with these values, each of them checked."""
        checked = {setting(name).name: setting(name).check(v) for name, v in values.items()}
        return replace(self, **checked)


SETTINGS = {f.name: Setting(f.name, f.default, **f.metadata) for f in fields(Settings)}
_MARKOVIFY_NAMES = {
    "state_size": "order",
    "max_words": "max_tokens",
    "min_chars": "min_words",
    "max_overlap_total": "max_copy",
    "test_output": "max_copy",
}
"""Their spelling would suggest the wrong setting, or none."""


def setting(name: str) -> Setting:
    """Look a setting up as `top_k` or `top-k`."""
    found = SETTINGS.get(name.lower().replace("-", "_"))
    if found is None:
        nearest = _MARKOVIFY_NAMES.get(name, name)
        hint = suggestion(nearest, SETTINGS) or f" The settings are {', '.join(SETTINGS)}."
        raise SettingError(f"There is no setting called {name!r}.{hint}")
    return found
