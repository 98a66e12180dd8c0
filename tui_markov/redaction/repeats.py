"""Find a password or a code wherever else it is written, in any letter case.

A redacted corpus keeps a short hash of each, to find it in the messages that it learns later.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from tui_markov.redaction.lines import Lines
from tui_markov.redaction.rule import Secret, compiled

_WORD = r"[^\W_]+"
_COMMON = 12  # a value of ordinary words counts as common if more different lines than this have it
NEAR = 10
"""Lines from where it was given, within which even a common value is removed."""


def repeats(found: list[Secret], lines: Lines) -> Iterator[Secret]:
    """Each has its `value`, unless that is so common that only those nearby are given."""
    given: dict[str, dict[int, str]] = defaultdict(dict)  # by value, the kind in each line
    for secret in found:
        if secret.value and len(value := " ".join(_words(secret.value))) >= 4:
            given[value][secret.line] = secret.kind
    if not given:
        return
    spellings = {*given, *(secret.value for secret in found if secret.value)}
    for value, places in _places(given, spellings, lines).items():
        kinds = given[value]
        is_common = bool(compiled(r"(?:19|20)\d\d|\d\d?00").fullmatch(value))  # a year, a price
        if value.replace(" ", "").isalpha():
            others = {line for line, _, _ in places} - kinds.keys()
            is_common = len({lines[line] for line in others}) > _COMMON
        for line, start, stop in places:
            if not is_common or not kinds.keys().isdisjoint(range(line - NEAR, line + NEAR)):
                yield Secret(line, start, stop, next(iter(kinds.values())), value * (not is_common))


def hashes_of(secrets: Iterable[Secret]) -> frozenset[str]:
    """A hash of each value that `repeats` gave."""
    return frozenset(_hashed(secret.value.split()) for secret in secrets if secret.value)


def hashed_repeats(hashes: Collection[str], lines: Lines) -> Iterator[Secret]:
    """The values with these hashes. This reads every line, so it is not for a whole corpus."""
    lengths = {int(each.partition(" ")[0]) for each in hashes}
    for line in range(len(lines) if hashes else 0):
        words = _words(text := lines[line])
        for n, word in enumerate(compiled(_WORD).finditer(text)):
            if any(_hashed(words[n : n + length]) in hashes for length in lengths):
                yield Secret(line, *word.span(), "password")


def _hashed(words: list[str]) -> str:
    """The number of words, and their hash."""
    from hashlib import blake2b

    return f"{len(words)} {blake2b(' '.join(words).encode(), digest_size=4).hexdigest()}"


def _places(
    values: Collection[str], spellings: Collection[str], lines: Lines
) -> dict[str, list[tuple[int, int, int]]]:
    """For each value, the line and the span of each occurrence of its words in a row."""
    lengths = defaultdict(set)  # by first word, how many words the values have
    for first, *others in map(str.split, values):
        lengths[first].add(1 + len(others))
    places = defaultdict(list)
    for line, text in lines.texts(lines.with_words_like([*map(_telling_part, spellings)])):
        if lengths.keys().isdisjoint(words := _words(text)):
            continue
        for word, (n, lower) in zip(compiled(_WORD).finditer(text), enumerate(words), strict=False):
            for length in lengths.get(lower, ()):
                if (value := " ".join(words[n : n + length])) in values:
                    places[value].append((line, word.start(), word.start() + len(value)))
    return places


def _telling_part(value: str) -> str:
    """Its longest word, which fewer lines have than its first, unless that is very short."""
    longest: str = max(compiled(_WORD).findall(value), key=len, default="")
    return longest if len(longest) >= 4 else value


def _words(text: str) -> list[str]:
    return list(map(str.lower, compiled(_WORD).findall(text)))
