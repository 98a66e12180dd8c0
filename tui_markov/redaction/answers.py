"""Bare answers, such as "4471" or "its bluebadger", soon after someone asks for a secret."""

from collections.abc import Iterable, Iterator

from tui_markov.redaction.lines import Lines
from tui_markov.redaction.passwords import (
    CODE,
    DOOR,
    DOORS,
    LOCK,
    LOCK_CUES,
    LOGIN,
    OTHER_CODE,
    PASSWORD,
    lone_number,
)
from tui_markov.redaction.rule import Secret, compiled, follows, is_in_speech
from tui_markov.redaction.words import PUNCTUATION, plain_password, quoted, unusual_word

REACH = 5
"""How many lines after a question may hold its answer."""
CUES = (
    *LOCK_CUES,
    *DOORS,
    "get in",
    "the back",
    "num",
    "detail",
    "cvv",
    "cvc",
    "digits",
    "ssn",
    "addr",
    "landl",
    " live",
    "passport",
)
"""Cues for the questions whose answers have digits."""

_LONGEST = 120  # characters in an answer
_QUESTIONS = {
    "bank number": r"(?:bank|account) (?:details|number)|sort ?code|routing number",
    "card number": r"cv[vc]\b|(?:digits|numbers?|3|three) on the back|card number",
    "ID number": r"(?:passport|licen[cs]e|insurance|security|nhs|\bni|\bid) (?:number|no\b)|ssn\b",
    "phone number": r"(?:ur|his|her|their|['’]s) (?:phone |mobile |cell )?num(?:ber)?\b|landline",
    "street address": r"(?:ur|the|his|her|their|['’]s) address|where do (?:you|u) live",
    "postcode": r"post ?code|zip ?code",
    "password": f"{PASSWORD}|{LOGIN}",
    "access code": rf"{LOCK}|\b(?:unlock|is locked)\b|(?:how do \w+|can['’]?t) get in(?:to)?\b"
    rf"|wh?at(?:['’]?s| is) the (?:\w+ ){{0,3}}{DOOR}\W*$",
}
_ASKING = (
    r"(?i)\?|\b(?:wh?at|pls|please|send|any|need|remind|tell|(?:can|could) (?:i|u|you)"
    r"|cu[aá]l|wie|quel)"
    rf"|(?<!reset )(?:{PASSWORD}|^{LOGIN})(?: is|:)?\W*$"
)
_NEW_QUESTION = (
    r"(?i)(?:how (?:many|much|old)|(?:since )?when|wh(?:at|ich) (?:year|time|line|room))\b"
)
_LEAD_IN = (
    r"(?i)^(?:(?:it['’]?s|it is|it was|that['’]?s|try|use|should be|i think|think|yeah|yes|yep|ok"
    r"|oh|sure|sorry|just|still|now|maybe|probably|es ist|es|c['’]est|here"
    r"|pretty|same as \w+|(?:all )?(?:lower ?case|one word)|all caps)\b[ ,.:!-]{1,3}){1,4}"
)
_AFTERWORD = (
    r"(?i)[^\w?]*(?:$|(?:i think|all|with|no (?:spaces|caps)|one word|lol|x+|but|unless|now"
    r"|lower|capital)\b)"
)


def answers(lines: Lines, questions: Iterable[tuple[int, str]]) -> Iterator[Secret]:
    for asked, question in questions:
        if not (kind := _subject(question := question[-200:].lower())):
            continue
        named = kind == "password" and compiled(PASSWORD).search(question)
        if named and is_in_speech(named):
            continue
        if kind == "password" and not (named or compiled(_ASKING).search(question)):
            continue  # talk of the wifi, but no request for it
        may_be_plain = bool(named and compiled(_ASKING).search(question))
        for line in range(asked + 1, min(asked + 1 + REACH, len(lines))):
            if len(text := lines[line]) > _LONGEST:
                continue
            if compiled(_NEW_QUESTION).match(text):
                break
            value = _unusual_answer(text, kind) if kind == "password" or lines.digits[line] else ""
            if value := value or (_plain_answer(text, line == asked + 1) if may_be_plain else ""):
                yield Secret(line, 0, len(text), kind, value)
                # Take no more plain words, unless this was a user name or a network's name.
                may_be_plain = may_be_plain and ("@" in value or " is " in text)


def _subject(question: str) -> str:
    for kind, pattern in _QUESTIONS.items():
        match = compiled(pattern).search(question)
        if match and not (kind == "access code" and follows(OTHER_CODE, match)):
            return kind
    return ""


def _unusual_answer(text: str, kind: str) -> str:
    """A number, or a word with digits or signs in it."""
    rest = compiled(_LEAD_IN).sub("", text).lstrip(PUNCTUATION)
    if kind == "street address":
        house = compiled(r"(?i)(?:flat |apt )?\d{1,4}[a-z]?,? (?!min|sec|hour)[a-z]{3}")
        return rest if house.match(rest) else ""
    code = compiled(f"(?i){CODE}").match(rest)
    if code and (kind in ("password", "access code", "card number") or len(code[0]) > 4):
        return code[0]
    word = unusual_word(rest, 8 if kind == "password" else 1)
    if word and not (word.isdigit() and len(word) < 6):
        return word
    is_short = len(rest.split()) <= 6
    return lone_number(rest) if is_short and kind in ("password", "access code") else ""


def _plain_answer(text: str, is_next: bool) -> str:
    """Ordinary words on their own. Several must come straight after the question or after "its"."""
    rest = compiled(_LEAD_IN).sub("", text)
    if not (value := quoted(rest) or plain_password(rest)):
        return ""
    is_introduced = compiled(r"(?i)\b(?:it['’]?s|it is|try)\b").search(text.removesuffix(rest))
    is_alone = compiled(_AFTERWORD).match(rest.partition(value)[2])
    if " " in value:
        return value if is_alone and (is_next or is_introduced) else ""
    return value if is_alone or is_introduced else ""
