"""Know the heading of a part, a chapter, an act or a scene in text that has no markup."""

import re

from tui_markov.reading.passages import Passages

_DIVISIONS = (
    "volume|vol\\.|band|tome|tomo|том",
    "book|livre|buch|libro|livro|книга",
    "part|partie|teil|parte|deel|часть|act|acte|akt|aufzug|acto|atto|действие",
    "chapter|chap\\.|chapitre|kapitel|cap[ií]tulo|capitolo|hoofdstuk|rozdział|глава|canto|stave"
    "|letter|adventure|scene|scène|szene|auftritt|escena|scena|сцена",
)
"""The words for each level, outermost first."""
CHAPTER = len(_DIVISIONS)
SUBHEADING = CHAPTER + 1
_ROMAN = r"(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_STEM = "(?:twen|thir|four|for|fif|six|seven|eigh|nine?)"
_NUMBER_WORD = (
    f"(?:the )?(?:{_STEM}ty[- ]?)?(?:{_STEM}(?:teen|teenth|ty|tieth|th)|one|two|three|four|five|six"
    "|seven|eight|nine|(?:ten|eleven)(?:th)?|twelve|twelfth|first|second|third|last)"
)
_NUMBERED = re.compile(
    rf"(?:{'|'.join(f'({words})' for words in _DIVISIONS)}) +(?:\d+|{_ROMAN}|{_NUMBER_WORD})\b"
    r"(?P<rest>$| *[.:\n—–-].*|,? +(?-i:[^a-z])[^.!?]*|(?-i:[^a-z]*))",
    re.IGNORECASE | re.DOTALL,
)
_UNNUMBERED = {
    1: r"(?i:epilogue|appendix|afterword|the end|finis)\.?",
    3: r"(?i:induction)\.?",
    CHAPTER: r"第[\d一二三四五六七八九十百千]+[章回部幕節节](?:\s.*)?",
    SUBHEADING: r"(?i:prologue|preface|foreword|introduction)\.?|PROLOGUE\. .*",
    SUBHEADING + 1: rf"{_ROMAN.upper()}(?:\.(?: +[^a-z]{{4,}})?)?",
}
"""By level."""
_HEADING = re.compile("|".join(f"({pattern})" for pattern in _UNNUMBERED.values()))
_ANY_ROMAN = re.compile(_ROMAN.upper() + r"\b\W*")
_SMALL_WORD = re.compile("AN?|AND|AT|DE|FOR|FROM|IN|LA|OF|ON|OR|THE|TO|WITH")
_LONGEST = 140


def add_heading(passages: Passages, block: str) -> bool:
    """Add the block as a heading if it is one, and say whether it was."""
    longest = _LONGEST * 3 if block.startswith("SCENE") else _LONGEST
    if len(block) > longest or block[:1].islower() or block.count("\n") > 2:
        return False
    if numbered := _NUMBERED.fullmatch(block):
        level = next(n for n, word in enumerate(numbered.groups(), 1) if word)
        is_scene = block[:5].lower() == "scene"
        section = block[: numbered.start("rest")] if is_scene else block
        passages.heading(block, level, readable(section))
    elif unnumbered := _HEADING.fullmatch(block):
        level = next(n for n, text in zip(_UNNUMBERED, unnumbered.groups(), strict=True) if text)
        passages.heading(block, level, readable(block.partition(". ")[0]))
    else:
        return False
    return True


def is_heading(line: str) -> bool:
    return add_heading(Passages(""), line.strip())


def readable(name: str) -> str:
    """Turn shouted words into a title.

    >>> readable("GHOST OF KING HENRY VI.")
    'Ghost of King Henry VI'
    """
    words = name.rstrip(".").split()
    for number, word in enumerate(words):
        if not word.isupper() or _ANY_ROMAN.fullmatch(word):
            continue
        is_small = number and _SMALL_WORD.fullmatch(word) and words[number - 1][-1].isalpha()
        words[number] = word.lower() if is_small else "-".join(map(str.capitalize, word.split("-")))
    return " ".join(words)
