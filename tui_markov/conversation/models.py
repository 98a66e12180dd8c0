"""Open the model for a blend of corpora, keeping the last few open. Everything here blocks."""

from collections.abc import Hashable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary, WeakValueDictionary

from tui_markov import library
from tui_markov.conversation.background import in_process
from tui_markov.errors import CorpusError
from tui_markov.history import Blend, Part, ReplyRecord
from tui_markov.history.records import RECORD_VERSION
from tui_markov.library import storage
from tui_markov.library.learned import Learned
from tui_markov.progress import Progress, silent

if TYPE_CHECKING:
    from tui_markov import Model, Reply

_KEPT = 3
_FEW_WORDS, _FEW_BYTES = 50_000, 300_000
"""A text this small is indexed in less time than a process takes to start."""


class OpenModels:
    """Keeps the latest models open, and finds any other that is still in use."""

    def __init__(self, keep_secrets: bool = False) -> None:
        self.keep_secrets = keep_secrets
        self._latest: list[Model] = []
        self._in_use: WeakValueDictionary[Hashable, Model] = WeakValueDictionary()
        self._indexed: WeakKeyDictionary[Model, set[str | None]] = WeakKeyDictionary()
        """For each model, the values of the `tokens` setting that it has been opened with."""

    def open(self, blend: Blend, tokens: str | None, progress: Progress) -> "Model":
        model = self._find_or_open(blend, tokens, progress)
        others = [other for other in self._latest if other is not model]
        self._latest = [*others, model][-_KEPT:]  # replaced whole, because threads share it
        return model

    def _find_or_open(self, blend: Blend, tokens: str | None, progress: Progress) -> "Model":
        from tui_markov.index.loading import is_indexed
        from tui_markov.model import Model

        origins = [_origin(part, self.keep_secrets) for part in blend]
        key = blend, *(origin.revision() for origin in origins)
        model = self._in_use.get(key)
        if len(blend) > 1 and model is None:
            weights = {
                self._find_or_open((part._replace(weight=1.0),), None, progress): part.weight
                for part in blend
            }
            model = Model.blend(weights, progress=progress)
        elif model is None or (len(blend) == 1 and tokens not in self._indexed[model]):
            index = partial(_open_indexed, blend[0], tokens, self.keep_secrets)
            if not (_is_small(blend[0]) or is_indexed(origins[0], tokens)):
                in_process(partial(_for_the_cache, index), progress)
            model = index(model, progress)
            self._indexed.setdefault(model, set()).add(tokens)
        self._in_use[key] = model
        return model

    def restore(self, record: ReplyRecord, progress: Progress = silent) -> "Reply":
        """An old reply with all its facts, if its corpus is still as it was."""
        left = "so only its text is left."
        if record.version > RECORD_VERSION:
            raise CorpusError(f"This reply was saved by a newer tui-markov, {left}")
        try:
            model = self.open(record.blend, record.settings.get("tokens"), progress)
        except CorpusError as error:
            names = " + ".join(part.name for part in record.blend)
            raise CorpusError(f"This reply's corpus ({names}) is gone, {left}") from error
        try:
            if (reply := model.restore(record.data)) is not None:
                _ = reply.text  # Spelling it out checks every position in the record.
                return reply
        except (LookupError, TypeError, ValueError) as error:
            raise CorpusError(f"This reply's record cannot be read, {left}") from error
        raise CorpusError(
            f"{model.title} has changed since this reply, so only the reply's text is left."
        )


def _open_indexed(
    part: Part, tokens: str | None, keep_secrets: bool, model: "Model | None", progress: Progress
) -> "Model":
    from tui_markov.model import Model

    model = model or Model.open(
        part.name,
        format=part.format,
        column=part.column,
        chat=part.chat,
        keep_secrets=keep_secrets,
        progress=progress,
    )
    model.prepare(progress, tokens=tokens)
    return model


def _for_the_cache(index: "partial[Model]", progress: Progress) -> None:
    """Runs in a child process. The index that it builds reaches the app through the cache."""
    index(None, progress)


def _is_small(part: Part) -> bool:
    if (path := Path(part.name)).is_absolute():
        return not path.is_dir() and path.stat().st_size < _FEW_BYTES
    sizes = {entry.name: entry.words for entry in library.entries()}
    return (sizes.get(part.name) or _FEW_WORDS) < _FEW_WORDS


def _origin(part: Part, keep_secrets: bool = False) -> library.Origin:
    name, _, format, column, chat = part
    if name == "-":
        raise CorpusError("The app cannot read standard input. Save the text, and give its path.")
    return library.locate(name, format=format, column=column, chat=chat, keep_secrets=keep_secrets)


def revisions(blend: Blend) -> dict[str, str]:
    """The present revision of what each part has learned, and of each that is in the library."""
    found = {}
    for name, *_ in blend:
        with suppress(CorpusError):
            found[f"learned by {name}"] = Learned(name).revision()
            if stored := storage.find(name):
                found[stored.name] = stored.label().revision
    return found


def located(part: Part) -> Part:
    """The part under the name that opens it from any folder."""
    return part._replace(name=_origin(part).name)
