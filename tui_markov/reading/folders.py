"""Choose the files of a folder that are worth learning from."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path, PurePath
from typing import IO, TYPE_CHECKING, Any, TypeVar

from tui_markov.errors import CorpusError
from tui_markov.reading import binary

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_File = TypeVar("_File", bound=PurePath)
_Rules = list[tuple[Path, "GitIgnoreSpec"]]

_CODE = re.compile(
    r".*\.(?:asm|awk|bash|bat|c|cc|cjs|clj|cmake|cpp|cs|css|cu|cxx|dart|el|elm|erl|ex|exs|f90|fish"
    r"|fs|glsl|go|gradle|groovy|h|hh|hpp|hs|java|jl|js|jsx|kt|kts|lisp|lua|m|mjs|mk|ml|mm|nim|nix"
    r"|pas|php|pl|pm|proto|ps1|py|pyi|pyx|r|rb|rkt|rs|s|scala|scm|scss|sh|sql|svelte|swift|tcl|tf"
    r"|toml|ts|tsx|v|vb|vim|vue|ya?ml|zig|zsh)|makefile|dockerfile|cmakelists\.txt",
    re.IGNORECASE,
)
_GENERATED = re.compile(r".*(?:\.lock|-lock\.\w+|\.min\.\w+|\.map|\.svg)|go\.sum|desktop\.ini")
_DATA = re.compile(r".*\.(?:json|jsonl|ndjson|csv|tsv|xml|ipynb|log|epub)", re.IGNORECASE)
_PAPERWORK = re.compile(r"readme|licen[cs]e|copying|change|contributing|notice", re.IGNORECASE)
_INSTALLED = frozenset(["node_modules", "__pycache__", "site-packages", "__MACOSX"])

_CREDENTIAL_NAME = (
    r".*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx?|1pif|1pux|gpg|ovpn|keytab|env|tfvars"
    r"|tfstate)(?:\.(?:bak|backup|old|orig|txt|json|local))?"
    r"|id_(?:rsa|dsa|ecdsa|ed25519).*|authorized_keys|known_hosts|kubeconfig|_?netrc|htpasswd"
    r"|pgpass|env(?:\.(?:local|dev|development|prod|production|staging|test))?"
    r"|(?:.*[ ._-])?(?:credentials?|passwords|api[ _-]?keys?|access_?keys"
    r"|(?:recovery|backup)[ _-]codes)"
    r"(?:\.(?:txt|csv|json|xml|ya?ml|toml|ini|cfg|conf|properties))?"
    r"|(?:.*[._-])?secrets?\.(?:json|ya?ml|toml|ini|cfg|conf|properties)"
    r"|(?:client_secret|service[_-]?account).*\.json|token\.(?:json|txt)"
    r"|(?:bitwarden|lastpass|1password|keepass|dashlane).*\.(?:csv|json|xml)"
)
_CREDENTIAL_HEAD = (
    rb'"type": ?"(?:service_account|authorized_user)"|^aws_secret_access_key ?=|<KeePassFile>'
    rb'|\A\W*encrypted": ?(?:true|false),'
    rb"|^PuTTY-User-Key-File-|^AGE-SECRET-KEY-"
    rb"|^ +client-key-data: "
    # The header row of a table with a column of passwords.
    rb'|\A(?:[\w "-]{0,40}[,;\t])+"?(?:login_)?[Pp]assword"?(?:[,;\t][\w "-]{0,40})*\r?\n'
)
# A block has a body, which source code that only mentions the header lacks.
_KEY_BLOCK = (
    rb"PRIVATE KEY(?: BLOCK)? ?-{4,5}(?:\s|\\[rn]|[\"'>#+,]){1,80}(?:[\w+/]{20}|[A-Z][\w-]{1,20}: )"
)


def is_code(file: PurePath) -> bool:
    return bool(_CODE.fullmatch(file.name))


def is_wanted(name: str) -> bool:
    """Whether a file or a folder of this name is neither hidden nor made by a tool."""
    return not (name.startswith(".") or name in _INSTALLED or _GENERATED.fullmatch(name))


def has_credential_name(file: PurePath) -> bool:
    return bool(re.fullmatch(_CREDENTIAL_NAME, file.name, re.IGNORECASE))


def holds_credentials(head: bytes, rest: IO[bytes]) -> bool:
    """`head` is the start of a file. The rest is read in search of a private key block."""
    piece = _narrow(head).lstrip(b"\xef\xbb\xbf\xfe\xff")
    if re.search(_CREDENTIAL_HEAD, piece, re.MULTILINE):
        return True
    while not (b"PRIVATE KEY" in piece and re.search(_KEY_BLOCK, piece)):
        if not (more := rest.read(1 << 20)):
            return False
        piece = piece[-binary.HEAD :] + _narrow(more)
    return True


def files_in(folder: Path) -> list[Path]:
    """The files that `read_paths` reads in a folder, in order."""
    return survey(folder)[0]


def survey(folder: Path) -> tuple[list[Path], bool]:
    """The files to read, and whether they are a project of source code."""
    try:
        root = folder.resolve()
        files = (file for file in _walk(root, _rules_above(root)) if _is_learnable(file, root))
        return choose({folder / file.relative_to(root): file.stat().st_size for file in files})
    except OSError as error:
        raise unreadable(error.filename or folder, error) from error


def choose(sizes: Mapping[_File, int]) -> tuple[list[_File], bool]:
    """In a project of source code, data files are left out: they would drown the code."""
    code = sum(size for file, size in sizes.items() if is_code(file))
    data = {file for file in sizes if _DATA.fullmatch(file.name)}
    others = (file for file in sizes if not (is_code(file) or _PAPERWORK.match(file.name)))
    if code > sum(sizes[file] / (200 if file in data else 5) for file in others):
        return [file for file in sizes if file not in data], True
    return list(sizes), False


def unreadable(path: Path | str, error: OSError) -> CorpusError:
    return CorpusError(f"Cannot read {path}: {error.strerror}. Check the path and its permissions.")


def _walk(folder: Path, rules: _Rules) -> Iterator[Path]:
    rules = _rules_in(folder) + rules
    with os.scandir(folder) as scan:
        entries = sorted(scan, key=lambda entry: _in_counting_order(entry.name))
    for entry in entries:
        path, is_folder = folder / entry.name, entry.is_dir(follow_symlinks=False)
        if not is_wanted(entry.name) or _is_ignored(path, is_folder, rules):
            continue
        if is_folder and not (path / "pyvenv.cfg").exists():
            yield from _walk(path, rules)
        elif path.is_file():  # unlike the entry's, this is False for a loop of links
            yield path


def _in_counting_order(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold()), name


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


def _is_learnable(file: Path, root: Path) -> bool:
    """Text with no credentials. A link must lead to a file in the folder that is not hidden."""
    target = file.resolve()
    if not (target.is_relative_to(root) and all(map(is_wanted, target.relative_to(root).parts))):
        return False
    if has_credential_name(file) or has_credential_name(target):
        return False
    with file.open("rb") as stream:
        head = stream.read(binary.HEAD)
        is_text = bool(head) and (file.suffix.lower() == ".epub" or not binary.complaint(head))
        return is_text and not holds_credentials(head, stream)


def _narrow(data: bytes) -> bytes:
    """Without its zero bytes, ASCII in UTF-16 can be searched like any other."""
    return data.replace(b"\0", b"")
