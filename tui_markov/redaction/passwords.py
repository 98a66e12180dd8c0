"""Passwords, PINs and door codes that are named and given in the same line."""

import re
from collections.abc import Iterable, Iterator

from tui_markov.redaction.rule import PRIVATE, Rule, Secret, compiled, follows, is_in_speech
from tui_markov.redaction.words import plain_password, quoted, unusual_word

CUES = ("passw", "pasw", "passp", "passc", "pass w", "pass:", "pass is", "passe ", "pw", "p/w")
MORE_CUES = (
    *("wifi", "wi-fi", "wlan", "login", "log-in", "cred", "pass ", "passe:", "mdp", "clave"),
    *("contrase", "senha", "kennwort", "wachtwoord", "ароль", "密码", "パスワード"),
)
"""Each cue costs a pass over the text, so in a book these are sought only beside digits."""
LOCK_CUES = ("pin", "code", "digo", "comb", "otp", "2fa", "puk", "key", "lock")

PASSWORD = (
    r"(?:\b(?:pass? ?wo?r?d|passwort|passphrase|pass ?code|(?<!\d )pwd?|p/w|pword|kennwort"
    r"|wachtwoord|contraseña|senha|mot de passe|пароль|wi-?fi (?:key|code|pass))\b|密码|パスワード)"
)
LOGIN = r"\b(?:wi-?fi|wlan|log-?in|creds|credentials|mdp|clave)\b"
LOCK = (
    r"\b(?:pin|code|c[oó]digo|combo|combination|otp|2fa|puk"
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
_DOORS = ("alarm", "gate", "door", "lock", "safe", "buzzer")
_OWNER = r"(?: (?:for|to|of|on|at|für|de|del|du|do|da)(?: [\w'’-]{1,20}+){1,4}?)??"
_IS = (
    r"(?:['’]s\b| (?:is|was|(?:should|will|might) be|ist|es|c['’]est|est|é|è)\b"
    r"| to\b(?! (?:the|my|our|your)\b)|[是は]| ?[:=：]| [-–—]|[?,])"
    r"(?: (?:now|still|just|actually|probably|changed to|set to)\b)?:? ?"
)


def stated(lines: Iterable[tuple[int, str]]) -> Iterator[Secret]:
    """Such as "wifi pw is tulip42" and "tulip42 is the password"."""
    named = rf"(?i)(?:(?P<sure>{PASSWORD})|{LOGIN}|\bpass\b)(?:{_OWNER}(?P<verb>{_IS})| |$|(?=\W))"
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
    value = unusual_word(rest, 4 if is_introduced else 1)
    if value and (match["sure"] or len(value) > 5 or not value.isdigit()):
        return value
    if is_in_speech(match):
        return ""
    if is_introduced:
        return quoted(rest) or plain_password(rest)
    if not match["sure"] or verb:
        return ""
    is_pair = " " not in rest and match.start() == 0  # "pw hedgehog"
    return quoted(rest) or (plain_password(rest) if is_pair else "")


def _value_before(match: re.Match[str]) -> str:
    pattern = compiled(r"(?<!\S)(\S+) (?:is|as|for) (?:the|my|our)(?: \w+){0,2} $")
    if not (before := pattern.search(match.string, max(match.start() - 80, 0), match.start())):
        return ""
    is_whole_line = before.start() == 0 and match.end() == len(match.string)
    return unusual_word(before[1], 1) or (plain_password(before[1]) if is_whole_line else "")


def _is_access_code(match: re.Match[str]) -> bool:
    """Doors and alarms have numbers and times too, and a code of law has a year."""
    lock, value, verb = match["lock"].lower(), match["value"], match["verb"]
    is_year = compiled(r"(?:1[5-9]|20)\d\d").fullmatch(value)
    if follows(OTHER_CODE, match) or (verb == " to " and lock not in ("pin", "code")):
        return False
    if lock in _DOORS:
        is_time = lock == "alarm" and compiled(r"[01]?\d[0-5][05]").fullmatch(value)
        return sum(map(str.isdigit, value)) > 3 and not is_time and bool(verb or not is_year)
    return bool(verb) or not (match["owner"] or (is_year and match["lock"] == "Code"))


RULES = (
    Rule(
        "access code",
        rf"(?i)(?P<lock>{LOCK}|\b(?:padlock|{'|'.join(_DOORS)})\b)(?: (?:number|no))?"
        rf"(?P<owner>{_OWNER})(?:(?P<verb>{_IS})| )[\"“'*]?{CODE}",
        digits=3,
        cues=(*LOCK_CUES, *_DOORS),
        check=_is_access_code,
        styles=PRIVATE,
    ),
    Rule(
        "access code",
        rf"(?i)(?<![\w£$€.,:]){CODE} (?:is (?:the|my|your|our)(?: \w+){{0,2}} {LOCK}|opens the"
        r"|to (?:get in|open|unlock)|(?:on|into|for) the (?:key ?(?:pad|safe)|lock ?box|padlock))",
        digits=3,
        cues=(*LOCK_CUES, "open", "get in"),
        styles=PRIVATE,
    ),
)
