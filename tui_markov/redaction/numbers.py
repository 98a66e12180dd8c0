"""Rules for card, bank, ID and phone numbers."""

import re

from tui_markov.redaction.rule import PRIVATE, WRITING, Rule, compiled, follows

_START = r"(?<![\w£$€#=+])(?<!\d[.,:/-])"
_END = r"(?![a-zA-Z\d%]|[.,:]\d{1,2}\b(?![.,:]\d))"
_GAP = r"[ .\-‑–]"
_DATE_OR_TIME = (
    r"(?:[0-3]?\d([ ./-])[0-3]?\d\1(?:19|20)\d\d|(?:19|20)\d\d([ ./-]?)[01]\d\2[0-3]\d)\b"
    r"|\d\d?([./-])\d\d?\3\d\d(?!\3?\d)|\d\d?\.\d\d\D{1,3}\d\d?\.\d\d(?!\.\d)"
    r"|(?:[01]\d|2[0-4])[0-5][05]\D{1,3}(?:[01]\d|2[0-4])[0-5][05]\b"
    r"|(?:1[5-9]|20)\d\d\D{1,3}(?:1[5-9]|20)\d\d\b|\d{1,3}(?:\.\d{1,3}){3}$"
    r"|(?=.{13}$)\d-\d+-\d+-\d$"  # an ISBN
)
_OTHER_NUMBER = (
    r"\b(?:isbn|issn|doi|order|invoice|ticket|tracking|serial|version|build|ref|score|sku"
    r"|pages|pp)"
    r"(?:-1[03]|\W{1,3}(?:number|no|is)\b){0,2}\W{0,3}$|[£$€] $"
)
_LINK = r"(?:\W{1,3}(?:number|num|no|nr|is|ist|es|was|s)\b){0,3}\W{0,4}"


def _digits(text: str) -> str:
    return "".join(filter(str.isdecimal, text))


def _is_card(match: re.Match[str]) -> bool:
    """Whether Luhn's checksum holds, or the words before the number say that it is a card."""
    digits = [int(digit) for digit in reversed(_digits(match[0]))]
    total = sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    return len(set(digits)) > 1 and (
        (total % 10 == 0 and not follows(_OTHER_NUMBER, match))
        or follows(r"\b(?:card|visa|mastercard|amex|debit|credit)\b", match)
    )


def _is_iban(match: re.Match[str]) -> bool:
    """Whether the ISO 13616 checksum holds, perhaps without words that were matched after it."""
    groups = match[0].split()
    for text in ("".join(groups[:n]) for n in range(len(groups), 0, -1)):
        number = "".join(str(int(character, 36)) for character in text[4:] + text[:4])
        if len(text) >= 15 and len(_digits(text)) >= 10 and int(number) % 97 == 1:
            return True
    return follows(r"\biban\b", match) or (match[0].isupper() and len(groups) > 4)


def _is_phone(match: re.Match[str]) -> bool:
    """Whether it is not a date, a time, a round amount, or labelled as some other number."""
    is_round = compiled(r"[1-9]\d*(?:\D?000){2}|(?:\d+[05]0\D)+\d+[05]0").fullmatch(match[0])
    return not (
        is_round or compiled(_DATE_OR_TIME).match(match[0]) or follows(_OTHER_NUMBER, match)
    )


def _is_called_a_phone(match: re.Match[str]) -> bool:
    words = (
        r"\b(?:call|ring|te?xt|dial|(?:tele)?phone|t[eé]l\w*|mob(?:ile)?|cell|landline|fax"
        r"|whatsapp|(?:my|his|her|their|our|new|['’]s) (?:number|num|no)|n[uú]m[eé]ro|nummer"
        r"|handy|reach)\b\D*$"
    )
    return follows(words, match) and _is_phone(match)


RULES = (
    Rule(
        "bank number",
        r"(?a)\b[A-Za-z]{2}\d\d(?: ?[A-Za-z\d]{4}){2,7}(?: ?[A-Za-z\d]{1,3})?\b",
        digits=10,
        check=_is_iban,
    ),
    Rule(
        "card number",
        rf"{_START}[2-6]\d{{3}}(?:({_GAP})\d{{4}}\1\d{{4}}\1\d{{4}}|{_GAP}\d{{6}}{_GAP}\d{{4,5}}"
        rf"|(?<![26]\d{{3}})\d{{11}}|\d{{12}}){_END}",
        digits=14,
        check=_is_card,
    ),
    Rule(
        "card number",
        rf"(?i)\b(?:(?:cv[vc]2?|ccv){_LINK}\d{{3,4}}\b"
        r"|exp(?:iry|ires)?\W{1,3}\d\d/\d\d(?![\d/]))",
        digits=3,
        styles=PRIVATE,
    ),
    Rule(
        "bank number",
        r"(?i)\b(?:acc(?:oun)?t|acc|a/c|sort ?code|s/?c|routing|aba|bsb|ifsc|konto(?:nummer)?|blz"
        rf"|cuenta|compte|transit){_LINK}\d(?:[ -]?\d){{5,17}}\b(?! (?:follow|point|overdr))"
        r"|^(?!19|20)\d{8}(?<!000)$|\b\d{6} \d{8}\b"
        r"|\b\d\d-\d\d-\d\d\D{1,16}\d{8}\b|\b\d{8}\D{1,16}\d\d-\d\d-\d\d\b",
        digits=6,
        styles=WRITING,
    ),
    Rule(  # a name at a payment service
        "bank number",
        r"(?i)\b(?:upi|vpa|gpay|phonepe|paytm|venmo|cash ?app|revolut|paypal|payid)\b[\w :'’]{0,30}"
        r"(?:(?:[.-]\w{1,30})?@|\$)[a-z][\w-]{2,40}+(?!\.\w)",
        cues=("@", "$"),
        styles=PRIVATE,
    ),
    Rule(
        "ID number",
        rf"{_START}(?:\d{{3}}-\d\d-\d{{4}}|\d{{3}}\.\d{{3}}\.\d{{3}}-\d\d|\d{{8}}-?[A-Z]"
        r"|[A-Za-z]{2} ?\d\d ?\d\d ?\d\d ?(?:[A-D]|(?<! )[a-d])"
        r"|[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]|[A-Z]{5}\d{6}[A-Z\d]{5})(?![\w-])",
        digits=6,
        check=lambda match: not follows(_OTHER_NUMBER, match),
        styles=WRITING,
    ),
    Rule(
        "ID number",
        r"(?i)\b(?:ssn|social(?: security)?|national (?:insurance|id)|ni|nino|nhs|passport|sin|tfn"
        r"|licen[cs]e|dni|nie|cpf|bsn|pesel|aadhaa?r|pan|medicare|tax (?:id|file)|utr|ein|id card"
        rf"|my id|personnummer|steuer-?id){_LINK}"
        r"(?!(?:19|20)\d\d[ .-]\d\d(?:\d\d)?\b)[a-z]{0,5}\d(?:[ .-]?\d){5,14}",
        digits=6,
        styles=WRITING,
    ),
    Rule(
        "phone number",
        rf"(?<![a-zA-Z\d)])\+ ?[1-9](?=[\d ().‑-]{{8}})(?!\d*\.\d+(?![\d.]))"
        rf"(?:[ ().‑/-]{{0,2}}\d){{7,14}}{_END}",
        digits=8,
        check=lambda match: not match[0].startswith("+ ") or follows(r"(?:^|[a-z:] )$", match),
        styles=WRITING,
    ),
    Rule(
        "phone number",
        r"(?<![\w)])(?:\+[1-9]\d{0,2}(?:[ ()-]{1,2}\d{2,5}){3,5}"
        r"|(?<=['\"])\+[1-9]\d{9,13}(?=['\"])"
        r"|\([2-9]\d\d\) \d{3}-\d{4}|[2-9]\d\d-\d{3}-\d{4})\b",
        digits=10,
        styles=("code",),
    ),
    Rule(
        "phone number",
        r"(?a)(?<![\w£$€#=+])(?<!\d[.:/-])(?<!\b\d,)(?:"
        r"\(?00? ?[1-9](?:[ ().‑–/-]{0,3}\d){7,13}"  # with a trunk or an international prefix
        rf"|(?:[18]{_GAP}?)?(?:\(\d{{2,4}}\) ?|[2-9]\d\d{_GAP})\d{{3,5}}{_GAP}?\d\d-?\d\d"
        rf"|1[3-9]\d{_GAP}?\d{{4}}{_GAP}?\d{{4}}|[2-9]\d{{4}}{_GAP}\d{{5}}|1?[2-9]\d{{9}}"
        rf"|[67]\d\d(?: \d\d){{3}}|(?<!\d )[67]\d\d \d{{3}} \d{{3}}(?! \d)"
        rf"|(?<!\d )[6-9]\d{{3}} \d{{3}} \d{{3}}(?! \d)|[2-9]\d\d-\d{{4}}){_END}",
        digits=7,
        check=_is_phone,
        styles=WRITING,
    ),
    Rule(  # WhatsApp writes a mention, and sometimes a name, as the number without its plus
        "phone number",
        r"(?:^(?=\d+$)|@\W?)(?!97[89])[1-9]\d{10,12}\b",
        digits=11,
        check=_is_phone,
        styles=("messages",),
    ),
    Rule(
        "phone number",
        rf"{_START}\d(?:{_GAP}?\d){{6,13}}{_END}",
        digits=7,
        check=_is_called_a_phone,
        styles=PRIVATE,
    ),
)
