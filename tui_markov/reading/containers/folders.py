"""List the files in a folder on disk, without those that are hidden, generated or ignored."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tui_markov.errors import CorpusError
from tui_markov.reading.containers.credentials import has_credential_name

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

MAX_FOLDER_DEPTH = 100

_Rules = list[tuple[Path, "GitIgnoreSpec"]]
_GENERATED = re.compile(
    r".*(?:\.lock|-lock\.\w+|\.min\.\w+|\.map|\.svg|\.vcf|\.base|\.canvas|\.excalidraw(?:\.md)?)"
    r"|go\.sum|desktop\.ini|~\$.*"
)
_INSTALLED = frozenset(["node_modules", "__pycache__", "site-packages", "__MACOSX"])


def is_wanted(name: str) -> bool:
    """Whether a file or a folder of this name is neither hidden nor made by a tool."""
    return not (name.startswith(".") or name in _INSTALLED or _GENERATED.fullmatch(name))


def files_in(folder: Path) -> tuple[list[Path], list[OSError]]:
    """The files, none of which is opened, and an error for each folder that cannot be listed."""
    root = folder.resolve()
    files, errors = [], []
    waiting = [(root, _rules_above(root))]
    while waiting:
        inner, rules = waiting.pop()
        if len(inner.parts) - len(root.parts) > MAX_FOLDER_DEPTH:
            raise CorpusError(
                f"{folder} has folders nested over {MAX_FOLDER_DEPTH} deep. Give one further in."
            )
        try:
            rules = _rules_in(inner) + rules
            with os.scandir(inner) as scan:
                entries = [entry for entry in scan if is_wanted(entry.name)]
            for entry in entries:
                path, is_folder = inner / entry.name, entry.is_dir(follow_symlinks=False)
                if _is_ignored(path, is_folder, rules):
                    continue
                if is_folder and not os.path.lexists(path / "pyvenv.cfg"):
                    waiting.append((path, rules))
                elif _leads_inside(path, root) if entry.is_symlink() else entry.is_file():
                    files.append(folder / path.relative_to(root))
        except OSError as error:
            if inner == root:
                raise
            errors.append(error)
    return sorted(files), errors


def _leads_inside(link: Path, root: Path) -> bool:
    """A link must lead to a file in the folder that would itself be read."""
    if not link.is_file() or not (target := link.resolve()).is_relative_to(root):
        return False
    is_visible = all(map(is_wanted, target.relative_to(root).parts))
    return is_visible and not has_credential_name(target.name)


def _rules_above(folder: Path) -> _Rules:
    """Those of the repository around a folder, unless they ignore that very folder."""
    rules: _Rules = []
    for parent in () if (folder / ".git").exists() else folder.parents:
        rules += _rules_in(parent)
        if (parent / ".git").exists():
            return [] if _is_ignored(folder, True, rules) else rules
    return []


def _rules_in(folder: Path) -> _Rules:
    ignore_file = folder / ".gitignore"
    if ignore_file.is_symlink() or not ignore_file.is_file():  # git follows no link either
        return []
    from pathspec import GitIgnoreSpec

    patterns: list[Any] = []
    for line in ignore_file.read_text("utf-8-sig", errors="replace").splitlines():
        with suppress(ValueError, re.error):  # as git passes over a malformed pattern
            patterns += GitIgnoreSpec.from_lines([line]).patterns
    return [(folder, GitIgnoreSpec(patterns))]


def _is_ignored(path: Path, is_folder: bool, rules: _Rules) -> bool:
    """The nearest .gitignore that mentions a path decides."""
    for folder, patterns in rules:
        verdict = patterns.check_file(path.relative_to(folder).as_posix() + "/" * is_folder).include
        if verdict is not None:
            return verdict
    return False
