"""Read a file that tui-markov wrote: a saved model, or a corpus of a library.

It may come from anyone, so nothing in it is used before it has been checked.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from tui_markov import arrayfile
from tui_markov.corpus import BOUNDARY, Corpus, Role
from tui_markov.errors import CorpusError
from tui_markov.kinds import TRAITS
from tui_markov.parts import MOST_PARTS, PartInfo, Parts
from tui_markov.reading.document import check_count, check_size
from tui_markov.settings import setting
from tui_markov.text import printable
from tui_markov.version import CORPUS_VERSION

MODEL_VERSION = 1
"""Of a saved model, whose header has it as `model`."""

_COLUMNS = {"data": "|u1", "roles": "|u1", "speaker_ids": "<i4", "place_ids": "<i4"}


def read(stream: IO[bytes], size: int, name: str) -> Corpus:
    check_size(size // 2, name)  # The columns beside the text take room too.
    with _explained(name):
        facts, arrays = arrayfile.parse(np.frombuffer(stream.read(), np.uint8))
        parts = _parts(facts, name)
        _require({key: array.dtype.str for key, array in arrays.items()} == _COLUMNS)
        corpus = Corpus.unpack(facts | {"skipped": (), "secret_hashes": ()}, arrays)
        check_size(corpus.text_bytes, name)
        check_count(len(corpus), "passages", name)
        _check(corpus)
        _require(not parts or sum(count for _, count in parts.runs) <= len(corpus))
        return corpus


def parts_in(path: Path) -> Parts | None:
    """Those of a saved model, from its header alone. A library's corpus has none."""
    with _explained(path.name):
        facts = arrayfile.read_facts(path)
        if facts.get("model") != MODEL_VERSION:  # Only the checksum tells newer from damaged.
            return None
        return _parts(facts, path.name)


def _parts(facts: dict[str, Any], name: str) -> Parts | None:
    if "model" not in facts and "revision" not in facts:
        raise CorpusError(
            f"{name} is an index or another inner file of tui-markov, which cannot be read. "
            "Give the name of the corpus, or a file that `Model.save` wrote."
        )
    key, latest = ("model", MODEL_VERSION) if "model" in facts else ("version", CORPUS_VERSION)
    if facts[key] > latest:
        raise CorpusError(f"{name} was saved by a newer tui-markov. Upgrade to open it.")
    _require(facts[key] == latest)
    if key != "model":
        return None
    each = [PartInfo(*fields[:5]) for fields in facts["parts"]]
    runs = [(number, count) for number, count in facts["runs"]]
    total = sum(part.weight for part in each)
    _require(0 < len(each) <= MOST_PARTS and total > 0 and math.isfinite(total))
    for part in each:
        _check_labels(part.title, part.format)
        _require(part.weight / total > 0 and part.kind in TRAITS)
        _require(part.tokens and setting("tokens").check(part.tokens) == part.tokens)
    for number, count in runs:
        _require(type(number) is type(count) is int and 0 <= number < len(each) and count >= 0)
    return Parts(each, runs)


def _check(corpus: Corpus) -> None:
    """Hold a corpus to all that `Corpus.of` promises."""
    text = corpus.data.tobytes().decode()
    before, *texts, after = text.split(BOUNDARY)
    _require(not before and not after and texts and corpus.kind in TRAITS)
    _require(all(each and not each[-1].isspace() for each in texts))
    _require(printable(lines := text.replace(BOUNDARY, "\n")) == lines)
    tables = len(Role), len(corpus.speakers), len(corpus.places)
    columns: tuple[NDArray[Any], ...] = corpus.roles, corpus.speaker_ids, corpus.place_ids
    for size, column in zip(tables, columns, strict=True):
        _require(len(column) == len(texts) and column.min() >= 0 and column.max() < size)
    labels = (label for each in (*corpus.speakers, *corpus.places) for label in each or ())
    _check_labels(corpus.title, corpus.format, *labels)


def _check_labels(*labels: str) -> None:
    _require(printable(joined := " ".join(labels)) == joined)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except (arrayfile.DamagedFileError, LookupError, TypeError, ValueError, OverflowError):
        raise CorpusError(
            f"{name} is a saved model or a file from tui-markov's own library, and is damaged. "
            "Copy it or save it again."
        ) from None
