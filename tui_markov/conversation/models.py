"""Open the model for a mix of corpora, keeping the last few open. Everything here blocks."""

from collections.abc import Hashable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tui_markov import library
from tui_markov.conversation.processes import in_process
from tui_markov.errors import CorpusError
from tui_markov.history import Mix, Part, Recipe
from tui_markov.library import shelf
from tui_markov.progress import Progress

if TYPE_CHECKING:
    from tui_markov import Reply
    from tui_markov.model import Model

_KEPT = 3
_FEW_WORDS, _FEW_BYTES = 50_000, 300_000
"""A text this small is indexed in less time than a process takes to start."""


class _NotIndexedError(Exception):
    pass


class OpenModels:
    """The models that were opened last."""

    def __init__(self, keep_secrets: bool = False) -> None:
        self.keep_secrets = keep_secrets
        self._models: dict[Hashable, Model] = {}

    def open(self, mix: Mix, tokens: str | None, progress: Progress) -> "Model":
        """The model, with its index for these tokens. A large one is built in a child process."""
        from tui_markov.model import Model

        key = tuple((part, _origin(part).fingerprint) for part in mix)
        model = self._models.get(key)
        if len(mix) == 1:
            model = _indexed_apart(mix[0], tokens, self.keep_secrets, model, progress)
        elif model is None:
            weights = {self.open((p._replace(weight=1.0),), None, progress): p.weight for p in mix}
            model = Model.blend(weights, progress=progress)
        others = [item for item in self._models.items() if item[0] != key]
        self._models = dict([*others, (key, model)][-_KEPT:])  # replaced whole: threads share it
        return model

    def restore(self, recipe: Recipe, progress: Progress) -> "Reply":
        """An old reply with all its facts, if its corpus is still as it was."""
        try:
            model = self.open(recipe.mix, recipe.settings["tokens"], progress)
        except CorpusError as error:
            names = " + ".join(part.name for part in recipe.mix)
            raise CorpusError(
                f"This reply's corpus ({names}) is gone, so only its text is left."
            ) from error
        if (reply := model.restore(recipe.record)) is None:
            raise CorpusError(
                f"{model.title} has changed since this reply, so only the reply's text is left."
            )
        return reply


def _indexed_apart(
    part: Part, tokens: str | None, keep_secrets: bool, model: "Model | None", progress: Progress
) -> "Model":
    def refuse(stage: str, done: float | None) -> None:
        raise _NotIndexedError  # An index that is on the disk opens with no report.

    try:
        return _indexed(part, tokens, keep_secrets, model, refuse)
    except _NotIndexedError:
        if not _is_small(part):
            in_process(partial(_index, part, tokens, keep_secrets), progress)
        return _indexed(part, tokens, keep_secrets, model, progress)


def _index(part: Part, tokens: str | None, keep_secrets: bool, progress: Progress) -> None:
    """The child's share: what it builds reaches the app through the cache."""
    _indexed(part, tokens, keep_secrets, None, progress)


def _indexed(
    part: Part, tokens: str | None, keep_secrets: bool, model: "Model | None", progress: Progress
) -> "Model":
    from tui_markov.model import Model

    model = model or Model.open(
        part.name,
        format=part.format,
        column=part.column,
        keep_secrets=keep_secrets,
        progress=progress,
    )
    model.prepare(progress, tokens=tokens)
    return model


def _is_small(part: Part) -> bool:
    if (path := Path(part.name)).is_absolute():
        return not path.is_dir() and path.stat().st_size < _FEW_BYTES
    sizes = {entry.name: entry.words for entry in library.entries()}
    return (sizes.get(part.name) or _FEW_WORDS) < _FEW_WORDS


def _origin(part: Part) -> library.Origin:
    if part.name == "-":
        raise CorpusError("The app cannot read standard input. Save the text, and give its path.")
    return library.locate(part.name, format=part.format, column=part.column)


def revisions(mix: Mix) -> dict[str, str]:
    """The present revision of each part that is in the library and can be read."""
    found = {}
    for stored in filter(None, (shelf.find(part.name) for part in mix)):
        with suppress(CorpusError):
            found[stored.name] = stored.label().revision
    return found


def located(part: Part) -> Part:
    """The part under the name that opens it from any folder."""
    return part._replace(name=_origin(part).name)
