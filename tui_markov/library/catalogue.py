"""The corpora that we offer, from `corpora/catalogue.toml`: built in, or to be downloaded."""

import os
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, NamedTuple

from tui_markov.errors import CorpusError


class CatalogueEntry(NamedTuple):
    """One table of the catalogue, whose opening comment explains the fields."""

    name: str
    title: str
    description: str
    prompts: Sequence[str]
    reader: Literal["plays", "text", "stdlib"] | None = None
    files: Sequence[str] = ()
    skip: Sequence[str] = ()
    words: int | None = None
    downloads: Sequence[str] = ()
    bounds: Mapping[str, Sequence[str]] = {}
    omit: Sequence[str] = ()
    notice: str = ""

    @property
    def built_in(self) -> bool:
        return self.reader is not None

    def paths(self) -> list[Path]:
        """The files of a built-in corpus."""
        if self.reader != "stdlib":
            return _bundled(self.files)
        found = _matching(Path(os.__file__).parent, self.files)
        return [path for path in found if path.name not in self.skip and path.stat().st_size]


@cache
def catalogue() -> dict[str, CatalogueEntry]:
    [path] = _bundled(["catalogue.toml"])
    tables = tomllib.loads(path.read_text(encoding="utf-8"))
    return {name: CatalogueEntry(name, **table) for name, table in tables.items()}


def _bundled(patterns: Sequence[str]) -> list[Path]:
    """Find files in the package that the build hook made, or else in the checkout."""
    package = find_spec("tui_markov_corpora")
    installed = package and package.submodule_search_locations
    for folder in (*map(Path, installed or ()), Path(__file__).parents[2] / "corpora"):
        if found := _matching(folder, patterns):
            return found
    raise CorpusError(
        f"This installation lacks {patterns[0]}. Install tui-markov again with pip, or `make run`."
    )


def _matching(folder: Path, patterns: Sequence[str]) -> list[Path]:
    return [path for pattern in patterns for path in sorted(folder.glob(pattern))]
