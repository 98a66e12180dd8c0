"""Passwords, PINs and door codes that are named and given in the same line."""

import re
from collections.abc import Iterable, Iterator

from tui_markov.redaction.rule import PRIVATE, Rule, Secret, compiled, follows, is_in_speech
from tui_markov.redaction.words import (
    mixed_word,
    plain_password,
    quoted,
    run_together,
    unusual_word,
)

CUES = (
    *("passw", "pasw", "passph", "passc", "pass w", "pass:", "pass is", "passe "),
    *("<pw>", "pwd", "pword", "p/w"),
)
MORE_CUES = (
    *("wifi", "wi-fi", "login", "log-in", "creds", "credential", "user ", "user:", "usern"),
    *("wlan", "passe:", "mdp", "clave", "contrase", "senha", "kennwort", "wachtwoord"),
    *("ароль", "密码", "パスワード"),
)
"""In informal text these are always cues. Elsewhere they are `WEAK_CUES`."""
WEAK_CUES = (*MORE_CUES, "pass ")
"""These count only on a line with digits, or shortly before one."""
DOORS = ("alarm", "gate", "door", "lock", "safe", "buzz", "entry")
LOCK_CUES = ("pin", "code", "digo", "comb", "otp", "2fa", "puk", "key", "lock")

PASSWORD = (
    r"(?:\b(?:pass? ?wo?r?d|passwort|passphrase|pass ?code|(?<!\d )pwd?|p/w|pword|kennwort"
    r"|wachtwoord|contraseña|senha|mot de passe|пароль|wi-?fi (?:key|code|pass))\b|密码|パスワード)"
)
LOGIN = r"\b(?:wi-?fi|wlan|log-?in|creds|credentials|mdp|clave)\b"
LOCK = (
    r"\b(?:[mt]?pin|code|c[oó]digo|combo|combination|otp|2fa|puk"
    r"|key ?(?:safe|box|pad|code)|(?:pad)?lock ?box)\b"
)
OTHER_CODE = (
    r"\b(?:error|exit|status|area|dress|promo|discount|voucher|coupon|zip|post|postal|source|qr|bar"
    r"|country|dial\w*|morse|tax|colou?r|sort|product|http|return|response|cheat|safety"
    r"|ten|\d+)[ -]$"
)
CODE = (
    r"(?P<value>[#*]?[a-z]?\d(?:[ -]?\d|[a-z]\d){2,9}[a-z]?)(?![\w%]|[.,:/ -]\d)"
    r"(?! (?:lines|times|people|years|steps|words|miles|metres|feet|[mc]m|quid|euros|[ap]m"
    r"|pounds|x \d+)\b)"
)
DOOR = r"\b(?:alarm|gate|door|(?:pad|un)?lock|safe|buzz(?:er)?|entry)\b"
_NUMBER = rf"(?i)(?<![\w£$€.:/+-])(?<!\d[, ]){CODE}(?! (?!is|opens|was|press|thanks)\w+s\b)"
_BEFORE_AMOUNT = (
    r"\b(?:at|(?<!punch )(?<!type )(?<!put )(?<!key )(?<!get )in|on|since|by|from|until|till|for|of"
    r"|about|around|than|has|have|costs?|paid|room|flat|flight|bus|train|line|order|ticket|issue"
    r"|pr|ref|port|model|error|ext|call|ring|rs\.?) #?$"
)
_KEYING = r"\b(?:get in|(?:punch|type|key) in|then (?:press|hash|star|enter|the \w+ button))\b"
_OWNER = r"(?: (?:for|to|of|on|at|für|de|del|du|do|da)(?: [\w'’-]{1,20}+){1,4}?)??"
_IS = (
    r"(?:['’]s\b| (?:is|was|(?:should|will|might) be|ist|es|c['’]est|est|é|è)\b"
    r"| to\b(?! (?:the|my|our|your)\b)|[是は]| ?[:=：]| [-–—]|[?,])"
    r"(?: (?:now|still|just|actually|probably|changed to|set to)\b)?:? ?"
)


def stated(lines: Iterable[tuple[int, str]]) -> Iterator[Secret]:
    """Passwords in lines such as "wifi pw is tulip42" and "tulip42 is the password"."""
    named = rf"(?i)(?:(?P<sure>{PASSWORD})|(?P<login>{LOGIN})|\bpass\b)"
    named += rf"(?:{_OWNER}(?P<verb>{_IS})| |$|(?=\W))"
    for line, text in lines:
        for match in compiled(named).finditer(text):
            if value := _value_after(match):
                stop = text.index(value, match.end()) + len(value)
                yield Secret(line, match.start(), stop, "password", value)
            elif value := match["sure"] and _value_before(match):
                start = text.rindex(value, 0, match.start())
                yield Secret(line, start, match.end(), "password", value)


def _value_after(match: re.Match[str]) -> str:
    """Ordinary words count only after "is" or a colon, and not in a story's dialogue."""
    rest, verb = match.string[match.end() : match.end() + 200], (match["verb"] or "").strip()
    is_introduced = verb not in ("", "?", ",", "was") if match["sure"] else verb == ":"
    if verb == "to":
        is_introduced = follows(r"\b(?:chang|set|reset|updat)", match)
    elif not verb and follows(r"\buser(?:name)?\W+\S+ (?:and )?$", match):
        is_introduced = True
    value = unusual_word(rest, 4 if is_introduced else 1)
    if match["sure"] or match["login"]:
        value = value or mixed_word(rest, 8)
    if value and (match["sure"] or len(value) > 5 or not value.isdigit()):
        return value
    if is_in_speech(match):
        return ""
    if is_introduced:
        return quoted(rest) or plain_password(rest)
    if not match["sure"] or verb:
        return run_together(rest) if match["login"] and verb in ("is", "'s", "’s") else ""
    is_pair = " " not in rest and match.start() == 0  # "pw hedgehog"
    return quoted(rest) or (plain_password(rest) if is_pair else run_together(rest))


def _value_before(match: re.Match[str]) -> str:
    pattern = compiled(r"(?<!\S)(\S+) (?:is|as|for) (?:the|my|our)(?: \w+){0,2} $")
    if not (before := pattern.search(match.string, max(match.start() - 80, 0), match.start())):
        return ""
    is_whole_line = before.start() == 0 and match.end() == len(match.string)
    return unusual_word(before[1], 1) or (plain_password(before[1]) if is_whole_line else "")


def _is_access_code(match: re.Match[str]) -> bool:
    """Rule out a door's number, an alarm's time, and a year such as that of "Penal Code 1860"."""
    lock, value, verb = match["lock"].lower(), match["value"], match["verb"]
    is_year = compiled(r"(?:1[5-9]|20)\d\d").fullmatch(value)
    if follows(OTHER_CODE, match) or (verb == " to " and lock not in ("pin", "code")):
        return False
    if lock != "padlock" and compiled(DOOR).match(lock):
        fewest = 3 if lock == "lock" else 4
        is_time = lock == "alarm" and compiled(r"[01]?\d[0-5][05]").fullmatch(value)
        return sum(map(str.isdigit, value)) >= fewest and not is_time and bool(verb or not is_year)
    return bool(verb) or not (match["owner"] or (is_year and match["lock"] == "Code"))


def lone_number(text: str) -> str:
    """The first number in a text that could be a code, or ""."""
    return next((m["value"] for m in compiled(_NUMBER).finditer(text) if _stands_alone(m)), "")


def _stands_alone(match: re.Match[str]) -> bool:
    """It has four to eight digits, and is not a year, a round amount or the number of a thing."""
    is_other = compiled(r"(?:1[5-9]|20)\d\d(?:-.*)?|\d+00|\d{4}-\d{4}").fullmatch(match["value"])
    size = sum(map(str.isdigit, match["value"]))
    return 4 <= size <= 8 and not (is_other or follows(_BEFORE_AMOUNT, match))


def _is_near_a_lock(match: re.Match[str]) -> bool:
    """Whether its sentence names a lock: "key safe by the bins 5512", "7719 for the gate"."""
    start, stop = match.span()
    before = compiled(r"[.!?] ").split(match.string[max(start - 60, 0) : start])[-1]
    after = compiled(r"[.!?] ").split(match.string[stop : stop + 40])[0]
    is_time = compiled(r"[012]\d[0-5][05]").fullmatch(match["value"])
    if _is_named_as_code(match):
        return True
    locks = compiled(f"(?i){LOCK}" if is_time else f"(?i){LOCK}|{DOOR}|{_KEYING}")
    is_near = any(not follows(OTHER_CODE, lock) for lock in locks.finditer(f"{before}# {after}"))
    return is_near and _stands_alone(match)


def _is_named_as_code(match: re.Match[str]) -> bool:
    """Whether words such as "is the code" follow. Then even a year or a short number counts."""
    naming = (
        rf"(?i) (?:is (?:the|my|your|our)(?: \w+){{0,2}} {LOCK}|opens the|to (?:get in|open|unlock)"
        r"|(?:on|into|for) the (?:key ?(?:pad|safe)|lock ?box|padlock))"
    )
    return bool(compiled(naming).match(match.string, match.end()))


def _is_password_by_shape(match: re.Match[str]) -> bool:
    """Whether it is like "Maple$yrup4". With no symbol in it, it must follow "try" or a label."""
    word = mixed_word(match[0], 1)
    if not word or len(match[0]) < 8 or not compiled(r"[a-z]{3}").search(word):
        return False
    if compiled(r"\w[!#$%*@]+\w|\d[#$%*@]$").search(word):
        return True
    is_offered = follows(
        r"(?:\b(?:try|type|enter|(?:set|changed?) it to)|^[\w ]{2,30}(?::| -)) $", match
    )
    return is_offered or (match[0] == match.string and match[0].endswith("!"))


RULES = (
    Rule(
        "access code",
        rf"(?i)(?P<lock>{LOCK}|{DOOR})(?: (?:number|no))?"
        rf"(?P<owner>{_OWNER})(?:(?P<verb>{_IS})| )[\"“'*]?{CODE}",
        digits=3,
        cues=(*LOCK_CUES, *DOORS),
        check=_is_access_code,
        styles=PRIVATE,
    ),
    Rule(
        "access code",
        _NUMBER,
        digits=3,
        cues=(*LOCK_CUES, *DOORS, "open", "get in", "punch", "type in", "then "),
        check=_is_near_a_lock,
        styles=PRIVATE,
    ),
    Rule(
        "password",
        r"(?a)(?<!\S)(?=[a-zA-Z!#$%*@]{0,30}\d)[a-zA-Z][a-zA-Z\d!#$%*@]{7,31}+(?![.,]?[^\s.,])",
        digits=1,
        check=_is_password_by_shape,
        styles=PRIVATE,
    ),
)
