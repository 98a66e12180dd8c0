"""What the pages share: their texts, and their state. All that touches a model blocks."""

from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar, TypeVar

from tui_markov import Model, tokenize
from tui_markov.conversation.lesson.views import END, Action, Controls, Marked, Odds, View
from tui_markov.errors import MarkovError
from tui_markov.ngram.kneser_ney import UNKNOWN
from tui_markov.replies.ban import Ban
from tui_markov.replies.prediction import Prediction
from tui_markov.replies.token import Candidate
from tui_markov.settings import SETTINGS, Settings
from tui_markov.text import one_line, printable

FIVE_LINES = """cats like warm milk
cats like warm socks
cats eat warm pizza
dads like warm socks
dads wear warm socks"""

_MOST_TYPED = 2000
_MOST_SHOWN = 30
_OF_THE_ODDS = ("tokens", "order", "temperature", "top_k", "top_p", "smoothing", "voice", "ban")
_UNITS = {"word": "word", "char": "character", "symbol": "symbol"}
_Option = TypeVar("_Option")


class FiveLines:
    """The small text that the student edits, and its model."""

    def __init__(self) -> None:
        self.edit(FIVE_LINES)

    def edit(self, text: str) -> None:
        """While the text has no words, the model is that of the five lines it started with."""
        self.text = printable(text)[:_MOST_TYPED]
        try:
            self.model, self.is_empty = _learn(self.text, "the five lines"), False
        except MarkovError:
            self.model, self.is_empty = _learn(FIVE_LINES, "the five lines"), True
        if not self.is_empty and self.text != FIVE_LINES:
            self.model.title = "your lines"


def _learn(text: str, title: str) -> Model:
    return Model.from_text(text, tokens="word", format="lines", title=title, keep_secrets=True)


class Page:
    """A page keeps what the student has done to it, and works out its view from that."""

    title: ClassVar[str]
    controls: ClassVar[Controls]
    model: Model
    """A page of the corpus is given this before any action."""
    uses_corpus = True
    shows_order = True
    """False on the pages that come before the one which explains it."""
    opening = View()
    """What shows until the page has been worked out."""

    def __init__(self, settings: Settings, text: str = "") -> None:
        self.settings, self.text = settings, text
        self.tries, self.is_typed = 0, bool(text)
        self.random = Random(settings.seed)
        self.seed = self.random.getrandbits(32)
        self.dial = 0
        """How far the arrow keys have moved from where the page starts."""

    def act(self, action: Action) -> None:
        if action.kind == "try":
            self.tries, self.seed = self.tries + 1, self.random.getrandbits(32)
        elif action.kind == "adjust":
            self.dial += action.number
        elif action.kind == "edit":
            self.text, self.is_typed = printable(action.text)[-_MOST_TYPED:], True

    def view(self) -> View:
        raise NotImplementedError

    def dialled(self, options: Sequence[_Option], start: int = 0) -> _Option:
        """The option that the dial is on. It stops at the first and at the last."""
        self.dial = min(max(self.dial, -start), len(options) - 1 - start)
        return options[start + self.dial]

    def allowed(self, phrases: tuple[str, ...]) -> list[str]:
        """Those of some English phrases that have no banned word, if the tokens are words."""
        ban = Ban(self.settings.ban)
        return [each for each in phrases if self.tokens == "word" and not ban.is_in(each)]

    def keywords(self, **changes: Any) -> dict[str, Any]:
        """Those of the page's settings that shape the odds, as the model's methods take them."""
        return {name: getattr(self.settings, name) for name in _OF_THE_ODDS} | {
            "seed": self.seed,
            **changes,
        }

    def predict(self, text: str, drawn: Sequence[Candidate] = (), **changes: Any) -> Prediction:
        return self.model.predict(text, drawn, **self.keywords(**changes))

    def walk(self, length: int, **changes: Any) -> dict[str, Any]:
        """The keywords for a text of so many tokens, each of them drawn with no copy guard."""
        return self.keywords(mode="continue", sentences=0, max_tokens=length, max_copy=0, **changes)

    @property
    def tokens(self) -> str:
        return self.model.resolve(self.settings).tokens or "word"

    @property
    def unit(self) -> str:
        """What a token is called here."""
        return _UNITS[self.tokens]

    @property
    def gap(self) -> str:
        return " " if self.tokens == "word" else ""

    @property
    def punctuation_note(self) -> str:
        note = " Punctuation is part of a word, so “be” and “be,” are different words."
        return note * (self.tokens == "word")

    def with_context(self, text: str, length: int, drawn: Sequence[Candidate] = ()) -> list[Marked]:
        """The tokens of a text and those drawn after it, with the last `length` marked."""
        tokens = tokenize(text, self.tokens) + [each.token for each in drawn]
        return self.spaced(tokens, [n >= len(tokens) - length for n in range(len(tokens))])

    def spaced(self, tokens: Sequence[str], marks: Sequence[bool]) -> list[Marked]:
        rows = zip([END, *tokens], tokens, marks, strict=False)
        return [Marked(self.gap * (last != END) + token, mark) for last, token, mark in rows]

    def facts(self, **changes: Any) -> str:
        """The text and every setting that shapes the odds, for the header."""
        used = self.model.resolve(self.settings.changed(**changes))
        facts = [used.voice or "", self.model.title, f"{self.unit}s"]
        facts += [f"order {used.order}"] * self.shows_order
        for name in ("temperature", "top_k", "top_p"):
            if (value := getattr(used, name)) != SETTINGS[name].default or name in changes:
                facts.append(f"{SETTINGS[name].flag} {value:g}")
        facts += ["Kneser-Ney"] * (used.smoothing == "kneser-ney")
        facts += [f"{len(used.ban)} banned"] * bool(used.ban)
        return " · ".join(one_line(fact) for fact in facts if fact)


def odds_of(prediction: Prediction) -> Odds:
    """Kneser-Ney's unknown token is never drawn, so its chance is shared among the others."""
    possible = [each for each in prediction.candidates if each.after and each.token != UNKNOWN]
    total = sum(each.after for each in possible)
    likeliest = [each._replace(after=each.after / total) for each in possible[:_MOST_SHOWN]]
    return Odds(prediction.used, likeliest, len(possible))


def times(count: float) -> str:
    return {1: "once", 2: "twice"}.get(round(count), f"{count:,.0f} times")
