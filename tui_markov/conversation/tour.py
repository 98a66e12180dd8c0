"""The tour: one prompt run through ever better models. Its words hold for any corpus."""

from typing import Any, NamedTuple


class Step(NamedTuple):
    """One step of the tour: settings, and what to notice with them."""

    title: str
    explanation: str
    """Two lines."""
    settings: dict[str, Any]
    """Keywords for `Model.say`, in place of the user's settings. Only `speed` is left to add."""


def _model(tokens: str, order: int, length: int, **others: Any) -> dict[str, Any]:
    plain = {"mode": "continue", "sentences": 0, "max_copy": 0}
    return {**plain, "tokens": tokens, "order": order, "max_tokens": length, **others}


STEPS = (
    Step(
        "Random words",
        "At order 0 the model sees nothing: it draws each word by how common it is.\n"
        "The words are the text's own, but none has to do with the one before.",
        _model("word", 0, 24),
    ),
    Step(
        "Characters, order 1",
        "Now it writes a character at a time, and sees only the last one.\n"
        "Every pair of neighbours is in the text, yet few of the words are.",
        _model("char", 1, 120),
    ),
    Step(
        "Word pairs",
        "Whole words again, each drawn from those that follow the last word in the text.\n"
        "Any two in a row make sense; three may not, as the first is already forgotten.",
        _model("word", 1, 30),
    ),
    Step(
        "Symbols, order 1",
        "Here a space or a comma is a token too, so one token of context is often just a space.\n"
        "Any word can follow a space, which is worse: we are nearly back at random words.",
        _model("symbol", 1, 60),
    ),
    Step(
        "A long context",
        "With eight words of context, there is seldom more than one place in the text to go.\n"
        "It reads well because it has stopped inventing, and recites.",
        _model("word", 8, 40),
    ),
    Step(
        "Backoff",
        "It tries three words of context, and fewer if those are unseen or it is quoting.\n"
        "So it always has an answer, and leaves a quotation when it can. F2 shows how.",
        _model("word", 3, 40, max_copy=6),
    ),
)
