"""Tell a possible password ("bluebadger") from a remark about one ("too short")."""

from tui_markov.redaction.rule import compiled

PUNCTUATION = "\"'“”‘’«»`*()[].,;:!?"

_UNUSUAL = r"\d|[!#$%&*+@_](?<=\w.)[!#$%&*+@_]?\w|[A-Z](?<=[a-z]{3}.)"
_AMOUNT = (
    r"(?i)[£$€]\S+|\d+(?:[.:]\d+)?(?:[ap]m|st|nd|rd|th|[gm]hz|[gm]b|mbps|mins?|k|g|s|%)"
    r"|\d\d?[:./]\d[\d:./]\S*|@.*|\d+-\w+"
    r"|(?:wpa|windows|office|iphone|playstation|formula|route|covid|python|channel)-?\d{1,3}"
)
_GRAMMAR = """
a about above after again all already also always an and another any anyone anything are as at back
be because been before behind being below but by can cant could did didnt do does doesnt dont down
either even ever everyone for from had has have he her here hes him his how i id if ill im in inside
into is isnt it its ive just lemme let like me might mine much my near never next no nobody not
nothing now of off on one only or our ours out over probably quite really she should so some someone
something somewhere still than that thats the their them then there these they this those to too u
under up ur us usually very was wasnt way we were what whatever whats when where which who why will
with wont would you your yours auf das der die ein el en est et ich ist la le les mi nicht pas que
sur un una und
"""
_REMARKS = """
absolutely ah ahh alright annoying anyway apparently ask asking attached awesome awful bad blank brb
brilliant broken busy bye case changed changing characters check checking cheers clue coming
complicated cool correct course crap dad damn danke default definitely different disabled dm done
dumb dunno easy empty encrypted enough error exactly expired fab falsch fine forgot forgotten found
friday funny god gone good got gracias great guys hang hard hashed hello help hey hi hidden
hilarious hint hm hmm hold honestly idea idk important impossible incorrect insane insecure invalid
issue issues join kidding know knows later leaked literally lmao locked lol long looking lost lovely
lowercase manager mate maybe merci minute missing mom moment monday morning mum nah necessary needed
nein new nice night non nope np nvm obvious obviously oh ok okay old omg oops optional oui password
perfect pinned please pls policy printed private problem protected ready rejected remember required
reset ridiculous right rubbish rules safe same saturday saved sec second secret secure see sending
sensitive sent seriously set sharing shit short showing silly simple soon sorry sorted stored strong
stuck stupid sunday sure sweet ta taped terrible text thank thanks thanx think thursday thx today
tomorrow tonight true try tuesday ty typical ugh um unchanged unknown updated updating uppercase
useless valid vergessen visible wait weak wednesday weird welcome well wifi work worked working
works wow written wrong wtf xx xxx yay yeah yep yes yesterday yup
"""

_GRAMMAR_WORDS = frozenset(_GRAMMAR.split())
_ORDINARY = _GRAMMAR_WORDS | frozenset(_REMARKS.split())


def is_unusual(word: str) -> bool:
    """Whether it has digits, or signs or capitals inside it, as no ordinary word or amount does."""
    return bool(
        len(word) >= 4 and compiled(_UNUSUAL).search(word) and not compiled(_AMOUNT).fullmatch(word)
    )


def unusual_word(text: str, limit: int) -> str:
    """The first word that `is_unusual` among the first `limit`, or ""."""
    if not compiled(_UNUSUAL).search(text):
        return ""
    words = (word.strip(PUNCTUATION) for word in text.split()[:limit])
    return next(filter(is_unusual, words), "")


def mixed_word(text: str, limit: int) -> str:
    """The first word such as "biscuit99" among the first few, or "". "404ing" is not one."""
    words = (word.strip(PUNCTUATION) for word in text.split()[:limit])
    mixed = compiled(r"(?=.*\d)(?=.*[a-zA-Z]{2})(?!\d+[a-zA-Z]+$)[^/:]{6,40}").fullmatch
    return next((word for word in words if mixed(word) and is_unusual(word)), "")


def run_together(text: str) -> str:
    """The text, if it is one long word without a common ending, as "purplemonkey" is."""
    endings = r"(?i)(?:ing|ed|ly|ble|ous|ful|[ae]nt|ish|ion|ive|ic|al|te|ce|ry|ty|[ae]re|s)$"
    is_long = text.isalpha() and len(text) >= 10
    return plain_password(text) if is_long and not compiled(endings).search(text) else ""


def quoted(text: str) -> str:
    """What is in the quotation marks that the text starts with, or ""."""
    match = compiled(r"[\"“'‘`]([^\"”'’`]{4,60})(?<![.,!?])[\"”'’`](?!\w)").match(text)
    return match[1] if match else ""


def plain_password(text: str) -> str:
    """The password of ordinary letters that a clause starts with, or "" if it reads as a remark.

    >>> [plain_password(text) for text in ("bluebadger I think", "too short", "big red bus")]
    ['bluebadger', '', 'big red bus']
    """
    clause = compiled(r"[\w'’ -]*").match(text[:100].lstrip(PUNCTUATION))
    words: list[str] = []
    for word in clause[0].split() if clause else ():
        if _spelling(word) in _GRAMMAR_WORDS:
            break
        words.append(word.strip(PUNCTUATION))
    is_remark = [_spelling(word) in _ORDINARY or _is_laughter(word) for word in words]
    if len(words) > 2 and sum(is_remark) < 2:
        return " ".join(words)
    if not words or is_remark[0]:
        return ""
    value = " ".join(words[: 1 + (is_remark[1:2] == [False])])
    return value if len(value) >= 4 else ""


def _spelling(word: str) -> str:
    return word.lower().replace("'", "").replace("’", "")


def _is_laughter(word: str) -> bool:
    return bool(compiled(r"(?i)^a?(?:h[ae]){2,}h?$|([^\W\d])\1\1").search(word))
