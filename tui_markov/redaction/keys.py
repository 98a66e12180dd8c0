"""Rules for keys and tokens, and for credentials in URLs, code and configuration."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from tui_markov.redaction.lines import Lines
from tui_markov.redaction.rule import WRITING, Rule, Secret, compiled, follows

BLOCK_CUES = "----begin", "---- begin"
_KEY_CUES = "key", "token", "secret"
_KEY_NAME = (
    r"(?i:secret|token|(?:api|access|secret|private|auth|account|signing|encryption)[ _-]?key)"
)
_PASSWORD_NAME = r"(?P<name>(?i:pass(?:word|wd|phrase)|[_.]pass|pwd|[_.]pw))"
_ASSIGNED = (
    r"""["']?\]? ?(?:: ?str )?(?:=>|:=|[:=]|>(?=\w)) ?(?:b?(?P<quote>["']))?(?P<value>(?(quote)"""
    r"""[^\s"']{4,200}+(?=[^"']{0,60}["'])|[^\s"'&;,<()\[\]]{4,200}+(?![(\[])))"""
)
_PLACEHOLDER = (
    r"(?i)[$%<{\[*/]|.*(?:\$\{|\{\w*\}|%s|your|xxx|\.\.\.|example|pass(?:word|wd)\b|changeme)"
    r"|(?:none|null|true|false|secret|token|pass|pwd?|str|string|bytes|required)$"
)


def _is_random(match: re.Match[str]) -> bool:
    """Whether capitals, small letters and digits alternate far more than in a name or a path."""
    text = match[0]
    if compiled(r"(?i)(?:0x)?[\da-f-]+").fullmatch(text):  # a hash or a UUID, unless called a key
        return follows(r"(?:key|token|secret|bearer|auth)\b", match)
    if follows(r"(?:https?://|www\.|base64,|sha\d+-)\S*$", match, reach=200):
        return False
    classes = [c.isdigit() + 2 * c.isupper() for c in text[:200] if c.isalnum()]
    changes = sum(a != b for a, b in pairwise(classes))
    in_words = sum(map(len, compiled(r"[A-Z]?[a-z]{3,}").findall(text[:200])))
    separators = len(text[:200]) - len(classes)
    return changes > 0.33 * len(classes) > 3 * separators - 3 and in_words < 0.55 * len(classes)


def _is_literal_key(match: re.Match[str]) -> bool:
    """Whether what is assigned is a credential, and not a variable or a placeholder."""
    value = match["value"]
    is_variable = not match["quote"] and compiled(r"[a-z]+\d*(?:[._]\w+)*|[a-zA-Z_.]+").fullmatch(
        value
    )
    is_long = len(value) >= (8 if compiled(r"\d").search(value) else 20)
    return is_long and not (is_variable or compiled(_PLACEHOLDER).match(value))


def _is_literal_password(match: re.Match[str]) -> bool:
    value = match["value"]
    is_setting = match["name"].isupper() and follows(r"^(?:export )?\w*$", match)
    is_literal = match["quote"] or is_setting or compiled(r"[^_.]*\d").match(value)
    return bool(is_literal) and not compiled(_PLACEHOLDER).match(value)


def blocks(lines: Lines, candidates: Iterable[tuple[int, str]]) -> Iterator[Secret]:
    """Private key blocks. One may span passages, or be cut short."""
    header = compiled(r"-{4,5} ?BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}")
    body = compiled(r"\s*(?:[\"'>#]\s*)?(?:[\w+/=]{16,}|[\w+/=]*\W*$|[A-Z][\w-]+: |-+ ?END)")
    done = 0
    for number, text in candidates:
        if number < done or not (match := header.search(text)):
            continue
        done = number + 1
        while "--END" not in lines[done - 1] and done < len(lines) and body.match(lines[done]):
            done += 1
        if done > number + 1 or len(text) > match.end() + 40:
            end = text.rfind("KEY--")
            yield Secret(number, match.start(), end if end > match.end() else len(text), "key")
            yield from (Secret(n, 0, len(lines[n]), "") for n in range(number + 1, done))


RULES = (
    Rule(
        "key",
        r"(?a)\b(?:(?:gh[pousr]|github_pat|[sr]k_live|[sr]k_test|whsec|hf|npm|shpat)_"
        r"|(?:sk|xox[abprs]|glpat|pypi)-|A[KS]IA|AIza|ya29\.|SG\.|eyJ|\d{8,10}:AA)"
        r"(?=[\w-]{0,40}[A-Z\d])[\w-]{16,}",
        long_word=True,
    ),
    Rule("key", r"(?a)(?<![\w+/-])[\w+/-]{24,}+", digits=1, long_word=True, check=_is_random),
    Rule(
        "key",
        r"(?a)\b(?:[\da-f]{32,}+(?<![\da-f]{65})(?<!\b[\da-f]{40})\b"
        r"|(?=[A-Z-]{0,20}\d)(?=[\d-]{0,20}[A-Z])[A-Z\d]{4,5}(?:-[A-Z\d]{4,5}){3,7}\b)",
        digits=1,
        long_word=True,
        styles=("messages",),
    ),
    Rule(
        "key",
        r"(?a)(?:Bearer |slack\.com/services/|/api/webhooks/)(?=[\w./-]{0,30}\d)[\w./-]{16,}",
        digits=1,
        long_word=True,
    ),
    Rule(
        "password",
        r"://[^\s/:@]{0,64}+:(?P<value>[^\s/@]{3,128}+)@",
        cues=("@",),
        check=lambda match: not compiled(_PLACEHOLDER).match(match["value"]),
    ),
    Rule(
        "password",
        _PASSWORD_NAME + _ASSIGNED,
        cues=("passw", "passph", "pass=", "pass =", "pass:", 'pass"', "pwd", "_pw", ".pw"),
        check=_is_literal_password,
    ),
    Rule("key", _KEY_NAME + _ASSIGNED, digits=1, cues=_KEY_CUES, check=_is_literal_key),
    Rule("key", _KEY_NAME + _ASSIGNED, long_word=True, cues=_KEY_CUES, check=_is_literal_key),
    Rule(
        "key",
        r"(?i)\b(?:key|token|secret)(?: is|['’]s|:) (?=[\w-]{0,30}\d)(?P<value>[\w-]{12,})",
        digits=1,
        cues=_KEY_CUES,
        styles=WRITING,
    ),
)
