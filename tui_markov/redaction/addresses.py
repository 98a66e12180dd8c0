"""Rules for e-mail addresses, street addresses and postcodes."""

import re

from tui_markov.redaction.rule import PRIVATE, Rule, compiled, follows, is_in_speech

_STREETS = (
    "street|road|avenue|ave|rd|lane|ln|boulevard|blvd|crescent|terrace|mews|gardens|pkwy"
    "|nagar|marg|enclave|vihar"
)
_ALSO_WORDS = (
    "st|dr|drive|close|court|ct|place|pl|way|square|sq|row|grove|hill|walk|park|circle|parade|rise"
    "|green|view|trail|highway|hwy|parkway|quay|wharf|cottages|loop|alley|plaza"
    "|pde|cres|tce|yard|heights|meadows?|fields|chase|vale|ridge|circuit|cct|cir|ter"
    "|residency|apartments?|apts|towers?|colony|society|layout|mansions"
)
_NOT_A_NAME = (
    r"(?:a|an|the|of|on|in|at|to|up|down|by|for|from|and|or|is|was|so|too|very|my|your|this|that"
    r"|more|other|it|i|we|you|off|[ap]m|min\w{0,4}|h(?:ou)?rs?|miles?|km|met(?:er|re)s?|[gt]b|days?"
    r"|years?|people|lanes?|wheel|hard|star|cars?|then|but|no|if|see|with|quid|o.clock"
    r"|seconds?|foot|feet|blocks?|laps?|long|big|little|bed|way|tennis)\b"
)
_HOUSE = r"\d(?<![\w£$€:.,/+]\d)(?<!\w\w-\d)(?<![\W\d]-\d)\d{0,4}[a-zA-Z]?(?:[-/]\d{1,4})?,? "
_NAME = rf"(?:(?!{_NOT_A_NAME})(?:[^\W\d_][\w'’-]{{0,24}}+|\d{{1,3}}(?:st|nd|rd|th))\.? ){{1,3}}"
_STREET = rf"(?i){_HOUSE}{_NAME}(?:(?P<sure>{_STREETS})|{_ALSO_WORDS})\b"
_FOREIGN = (
    r"\d(?<!\w\d)\d{0,3}(?: bis)?,? (?i:rue|avenue d\w+|boulevard|impasse|allée|chemin|quai) \w+"
    r"|\b(?:(?i:calle|avenida|carrer|paseo|rua|piazza|viale|ul\.|ulica)|Via|Corso)"
    r"(?: d\w{1,4}| l\w\w?){0,2}(?: [A-ZÀ-Ý][\w'’]{1,24}+){1,3},? \d{1,4}\b"
    r"|(?i:stra(?:ß|ss)e|(?<=[a-z ])str\.|straat|gasse|(?<=\w\w)(?:weg|platz|allee|laan|gracht"
    r"|gatan|vägen|vej|veien|katu)) \d{1,3}[a-z]?\b"
)
_HOME = (
    r"\b(?:address|addr|(?:i|we|now|she|he|they) lives?|living|moved?|moving|(?:i|we)['’]?(?:m|re)"
    r"|(?:send|ship|post|deliver|drop)(?: it| them)? (?:to|at)|come (?:to|round)|flat|apt"
    r"|(?:my|our|new|['’]s) (?:new )?(?:house|place|home)|staying"
    r"|(?:house|cottage) is)\b"
)
_STATES = (
    "A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ALN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]"
    "|UT|V[AT]|W[AIVY]"
)


def _is_email(match: re.Match[str]) -> bool:
    """Whether it is not an image's file name, a git remote or a part of a URL."""
    is_other = compiled(r"^git@|\.(?:png|jpe?g|gif|svg|webp|js|py)$").search(match[0])
    return not (is_other or follows(r"://[^\s/]*$", match))


def _is_year_or_title(match: re.Match[str]) -> bool:
    return follows(r"\b(?:in|since|the|watch\w*|read\w*|top) $", match) or bool(
        compiled(r"(?i)10,? Downing|221 ?b,? Baker").match(match[0])
    )


def _is_street_in_message(match: re.Match[str]) -> bool:
    """A word such as "close" or "way" needs capitals, or words that lead up to an address."""
    return not _is_year_or_title(match) and bool(
        match["sure"]
        or match[0].title() == match[0].replace("'s", "'S")
        or follows(rf"{_HOME}|(?:^|\b(?:at|to|from|outside|it['’]?s) )$", match)
    )


def _is_private_in_prose(match: re.Match[str]) -> bool:
    """Stories name streets too, so it must be in a note or follow words such as "I live"."""
    is_note = len(match.string) < 80 and not match.string.endswith(tuple(".!?;\"'”’"))
    is_note = is_note or follows(r"^(?:\w{3,}ed|went|saw|drove)(?: to| at)? $", match)  # a diary
    return is_note or match.start() == 0 or (follows(_HOME, match) and not is_in_speech(match))


RULES = (
    Rule(
        "e-mail address",
        r"(?<![\w.+%-])[\w.+%-]{1,64}+@(?:[\w-]{1,63}+\.){1,6}[^\W\d_]{2,24}",
        cues=("@",),
        check=_is_email,
    ),
    Rule(
        "e-mail address",
        r"(?i)\w(?: ?[\[(]at[\])] ?| at | ?@ ?)(?!(?:the|this|that|a) )[\w-]{2,40}+"
        r"(?: ?[\[(]dot[\])] ?| dot )(?:com|org|net|edu|gov|co|io|de|fr|uk|me)\b"
        r"|\w(?: @ ?|@ )[\w-]{2,40}+\.(?:com|org|net|edu|co)\b"
        r"|\w(?: [\[(]?at[\])]? |@)(?:gmail|hotmail|yahoo|icloud|protonmail)\b",
        cues=("dot ", "dot]", "dot)", "@", "mail."),
    ),
    Rule(
        "e-mail address",
        r"(?i)(?:\w ?[\[(]at[\])] ?|\be-?mail(?: address)?(?: is|:) \S{1,64}+ at )[\w-]{2,40}+\.\w",
        cues=("(at)", "[at]", "mail is", "mail:", "mail add"),
    ),
    Rule("street address", _STREET, 1, check=_is_street_in_message, styles=("messages",)),
    Rule(
        "street address",
        _STREET,
        digits=1,
        check=lambda match: _is_street_in_message(match) and _is_private_in_prose(match),
        styles=("prose",),
    ),
    Rule("street address", _FOREIGN, 1, styles=("messages",)),
    Rule("street address", _FOREIGN, 1, check=_is_private_in_prose, styles=("prose",)),
    Rule(
        "street address",
        r"(?i)\b(?:p\.? ?o\.? box \d+|address(?: is|:) ?(?:flat |apt )?\d{1,5}[a-z]?,? [a-z]+"
        rf"|(?:{_STREETS}),? (?:number|no\.?) \d{{1,4}}\b)",
        digits=1,
        cues=("box ", "addr", "number", " no"),
        check=lambda match: not is_in_speech(match),
        styles=PRIVATE,
    ),
    Rule(
        "postcode",
        r"\b(?:(?i:[a-z]{1,2}\d[a-z\d]? ?\d(?!mg|gb|tb|hr|nd|rd|st|th|[ap]m|ft|lb|yr|hz)"
        r"[abd-hjlnp-uw-z]{2})(?<= ...)|[A-Z]{1,2}\d\d?\d[ABD-HJLNP-UW-Z]{2}(?<![GT]B)"
        rf"|[A-Z]\d[A-Z] ?\d[A-Z]\d|(?:(?<=[a-z,] )(?:{_STATES})|(?<=, )I[DN]) \d{{5}}"
        r"|(?i:zip(?: ?code)?|post(?:al)? ?code|plz|eircode)(?: is|['’]s)?\W{1,3}"
        r"(?:\d{4,6}|(?i:[a-z]{1,2}\d\w{1,5})))\b",
        digits=2,
        styles=PRIVATE,
    ),
)
