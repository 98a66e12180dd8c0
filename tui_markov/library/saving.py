"""Write a model's text as one file, to be given to others. `reading/saved.py` reads it."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from tui_markov import arrayfile
from tui_markov.corpus import Corpus
from tui_markov.errors import CorpusError
from tui_markov.library import storage
from tui_markov.library.forgotten import without
from tui_markov.parts import PartInfo, Parts, runs_of
from tui_markov.reading.saved import MODEL_VERSION
from tui_markov.redaction import remainders, with_neutral_labels
from tui_markov.redaction.labels import secret_kinds


def save(path: str | os.PathLike[str], corpus: Corpus, parts: Parts) -> None:
    """The file has no secret, no path, and nothing that was forgotten since the model was made."""
    corpus, parts = _without_forgotten(*_without_secrets(corpus, parts))
    if not len(corpus):
        raise CorpusError("Nothing is left to save: every passage holds a secret or was forgotten.")
    facts, arrays = replace(corpus, skipped=(), secret_hashes=()).pack()
    facts |= {"model": MODEL_VERSION, "runs": parts.runs}
    facts["parts"] = [(p.title, p.weight, p.kind, p.format, p.tokens) for p in parts.each]
    try:
        target = Path(path).expanduser().resolve()
        _check_place(target)
        arrayfile.save(target, facts, arrays, durable=True)
    except OSError as error:
        raise CorpusError(
            f"Cannot write {path}: {error.strerror}. Make room there, or choose another path."
        ) from error


def _without_secrets(corpus: Corpus, parts: Parts) -> tuple[Corpus, Parts]:
    if not any(part.keeps_secrets for part in parts.each):
        return corpus, parts
    rests = {
        numbers[number]: rest
        for part, own, numbers in _split(corpus, parts)
        if part.keeps_secrets
        for number, rest in remainders(own).items()
    }
    secret = secret_kinds(part.title for part in parts.each)
    each = [part._replace(title="Text") if part.title in secret else part for part in parts.each]
    parts = _less(parts._replace(each=each), corpus, [n for n, rest in rests.items() if not rest])
    return with_neutral_labels(corpus.edited(rests))[0], parts


def _without_forgotten(corpus: Corpus, parts: Parts) -> tuple[Corpus, Parts]:
    gone = [
        numbers[number]
        for part, own, numbers in _split(corpus, parts)
        if part.name and (stored := storage.find(part.name))
        for number in stored.label().forgotten.found_in(own)
    ]
    return without(corpus, gone), _less(parts, corpus, gone)


def _split(corpus: Corpus, parts: Parts) -> Iterator[tuple[PartInfo, Corpus, list[int]]]:
    """Each part, its passages as a corpus of its kind, and their numbers in the whole."""
    owners = parts.by_passage(len(corpus))
    for number, part in enumerate(parts.each):
        others = np.flatnonzero(owners != number).tolist()
        own = replace(corpus.edited(dict.fromkeys(others, "")), kind=part.kind, format=part.format)
        if len(own):
            yield part, own, np.flatnonzero(owners == number).tolist()


def _less(parts: Parts, corpus: Corpus, gone: list[int]) -> Parts:
    return parts._replace(runs=runs_of(np.delete(parts.by_passage(len(corpus)), gone)))


def _check_place(path: Path) -> None:
    """Only an earlier saved model is ever replaced."""
    if not path.parent.is_dir():
        raise CorpusError(f"There is no folder {path.parent}. Make it, or choose another path.")
    if path.exists() and not (path.is_file() and _may_be_replaced(path)):
        raise CorpusError(f"{path} exists, and is no saved model. Choose another path.")


def _may_be_replaced(path: Path) -> bool:
    try:
        return not path.stat().st_size or "model" in arrayfile.read_facts(path)
    except arrayfile.DamagedFileError:
        return False
