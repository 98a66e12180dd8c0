"""The chat app. Textual is imported here and nowhere else, and only once `run` is called."""

import gc
import os
import sys
from typing import Any

_SWITCH_SECONDS = 0.001
"""How long a busy thread may keep a key waiting for the interpreter."""
_GARBAGE_THRESHOLD = 20_000
"""Each frame makes thousands of short-lived objects, which need no collector."""


def run(
    weights: dict[str, float] | None,
    settings: dict[str, Any],
    *,
    resume: bool = False,
    format: str | None = None,
    column: str | None = None,
    keep_secrets: bool = False,
) -> None:
    """Open the app on these corpora and settings, or else on those that it remembers."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    os.environ.setdefault("TEXTUAL_FPS", "240")  # A key waits for the next frame; idle has none.
    gc.set_threshold(_GARBAGE_THRESHOLD)
    gc.disable()  # Starting up makes no garbage worth the search. The app turns it on again.
    from tui_markov.ui.app import create_app

    app = create_app(
        weights, settings, resume=resume, format=format, column=column, keep_secrets=keep_secrets
    )
    if error := app.run():
        raise error
    if app.return_code:
        sys.exit(app.return_code)
