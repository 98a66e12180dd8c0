"""Source code: a file is one passage, with its white space."""

import re

from tui_markov.corpus import Corpus
from tui_markov.reading.document import Document

_FILE_NAME = re.compile(
    r".*\.(?:asm|awk|bash|bat|c|cc|cjs|clj|cmake|cpp|cs|css|cu|cxx|dart|el|elm|erl|ex|exs|f90|fish"
    r"|fs|glsl|go|gradle|groovy|h|hh|hpp|hs|java|jl|js|jsx|kt|kts|lisp|lua|m|mjs|mk|ml|mm|nim|nix"
    r"|pas|php|pl|pm|proto|ps1|py|pyi|pyx|r|rb|rkt|rs|s|scala|scm|scss|sh|sql|svelte|swift|tcl|tf"
    r"|toml|ts|tsx|v|vb|vim|vue|ya?ml|zig|zsh)|makefile|dockerfile|cmakelists\.txt",
    re.IGNORECASE,
)


def is_code(file_name: str) -> bool:
    return bool(_FILE_NAME.fullmatch(file_name.rpartition("/")[2]))


def read(document: Document) -> Corpus:
    source = document.text.lstrip("\n").rstrip()
    return Corpus.of([source], title=document.title, kind="code", format="code")
