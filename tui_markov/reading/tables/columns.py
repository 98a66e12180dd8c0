"""Find the column of a table that holds the text, and the one that holds the speaker."""

import re
from collections.abc import Sequence
from functools import lru_cache

from tui_markov.errors import CorpusError
from tui_markov.reading.document import Document
from tui_markov.text import one_line

_TEXT = re.compile(
    r"(?:(?:full|raw|message|tweet|comment|review|post|spoken|player|self) ?)?"
    r"(?:text|content|message|msg|body|tweet|comment|quote|line|dialog(?:ue)?|utterance|sentence"
    r"|speech|review|lyric|verse|stanza|post|joke|paragraph|texte|texto|testo|tekst|nachricht|inhalt|mensaje"
    r"|mensagem|messaggio|bericht|contenu|contenido|текст|сообщение|本文|テキスト|内容)s?"
)
_SPEAKERS = [
    re.compile(rf"(?:.* )?(?:{names})(?: ?(?:nick|display ?|screen ?|user ?)?name)?")
    for names in (
        "speaker|character|sprecher",
        "author|sender|from|autor|auteur|autore|absender|автор",
        "user|nick|screen|handle|who|person|player|role|benutzer|usuario",
        "name|nom|nombre|nome|naam|имя|名前",
    )
]
"""The likeliest first."""
_NOT_WORDS = re.compile(r"[\W\d_]*|https?://\S+|\S*\d\S*|[\d\W]+[ap]m|true|false", re.IGNORECASE)


@lru_cache(maxsize=1024)
def is_text_name(name: str) -> bool:
    return bool(_TEXT.fullmatch(_plain(name.rpartition(".")[2])))


@lru_cache(maxsize=1024)
def is_known_name(name: str) -> bool:
    return len(name) < 25 and (is_text_name(name) or _speaker_rank(name) is not None)


def text_column(names: Sequence[str], samples: Sequence[list[str]], document: Document) -> int:
    if document.column is not None:
        return _asked_for(document.column, names, document)
    sizes = {n: size for n, cells in enumerate(samples) if (size := _size_in_words(cells))}
    named = _outermost([n for n in sizes if is_text_name(names[n])], names)
    if not named:  # A few labels that come back all through the table are a category.
        sizes = {n: size for n, size in sizes.items() if size > 25 or not _repeats(samples[n])}
    unnamed = [n for n in sizes if _speaker_rank(names[n]) is None and sizes[n] > 12]
    # A narrow table's `text` is its text, even if it holds only numbers.
    by_name = [n for n, name in enumerate(names) if is_text_name(name) and len(names) < 30]
    others = [n for n in by_name if any(samples[n])] if by_name else list(sizes)
    candidates = named or unnamed or others
    if not candidates:
        raise CorpusError(f"{document.name} has no column of text. Give a file with words in it.")
    first, *others = sorted(candidates, key=lambda n: -sizes.get(n, 0))
    if others and sizes.get(first, 0) <= 3 * sizes.get(others[0], 0):
        raise CorpusError(
            f"{document.name} has several columns that could be the text: "
            f"{_listed([names[n] for n in sorted(sizes or candidates)])}. Choose one with --column."
        )
    return first


def speaker_column(names: Sequence[str], samples: Sequence[list[str]], text: int) -> int | None:
    ranks = {
        n: (name.count("."), rank, "nick" not in name)
        for n, name in enumerate(names)
        if n != text and any(samples[n]) and (rank := _speaker_rank(name)) is not None
    }
    return min(ranks, key=ranks.__getitem__, default=None)


def _outermost(columns: list[int], names: Sequence[str]) -> list[int]:
    """A post's own `text` comes before that of a post inside it, and `full_text` before both."""
    ranks = {n: (names[n].count("."), not _plain(names[n]).startswith("full")) for n in columns}
    return [n for n in columns if ranks[n] == min(ranks.values())]


def _repeats(cells: list[str]) -> bool:
    return 10 * len(set(cells)) < sum(map(bool, cells))


def _asked_for(column: str, names: Sequence[str], document: Document) -> int:
    numbers = [str(number) for number, _ in enumerate(names, 1)]
    plain = list(map(_plain, names))
    ends = [_plain(name.rpartition(".")[2]) for name in names]
    for wanted, spellings in (
        (column, names),
        *((_plain(column), s) for s in (plain, ends, numbers)),
    ):
        if wanted in spellings:
            return spellings.index(wanted)
    raise CorpusError(
        f"{document.name} has no column {column!r}. Give --column one of: {_listed(names)}."
    )


def _size_in_words(cells: list[str]) -> float:
    """The mean length of the cells, counting no number, date, code or link."""
    words = [cell for cell in map(str.strip, cells) if not _NOT_WORDS.fullmatch(cell[:200])]
    return sum(map(len, words)) / len(cells) if 2 * len(words) >= sum(map(bool, cells)) > 0 else 0


def _speaker_rank(name: str) -> int | None:
    return next((n for n, names in enumerate(_SPEAKERS) if names.fullmatch(_plain(name))), None)


def _plain(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name[:100].casefold()))


def _listed(names: Sequence[str]) -> str:
    return ", ".join(one_line(name)[:40] for name in names[:20]) + ", …" * (len(names) > 20)
