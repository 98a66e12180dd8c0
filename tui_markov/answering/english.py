"""The English word lists that answering uses. Other languages use word counts in their place.

They only guide the search through the corpus. No word of a reply comes from them.
"""

import re
from enum import IntEnum
from functools import cache

import numpy as np

from tui_markov.index.arrays import Bools, Ints
from tui_markov.index.lexicon import stem_words


class Class(IntEnum):
    """A word's part in the grammar. Nouns, verbs and the like are all `OPEN`."""

    OPEN = 0
    ARTICLE = 1
    POSSESSIVE = 2
    POINTER = 3
    SUBJECT = 4
    OBJECT = 5
    YOU_OR_IT = 6
    BE = 7
    AUXILIARY = 8
    SUBJECT_AND_VERB = 9
    TO = 10
    PREPOSITION = 11
    CONJUNCTION = 12
    SUBORDINATOR = 13
    QUESTION = 14
    NEGATION = 15
    DEGREE = 16
    ADVERB = 17
    EDGE = 18
    """No word: the start or the end of a clause."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


CLASSES = {
    Class.ARTICLE: _words("a an the some any no every each all another many much such"),
    Class.POSSESSIVE: _words("my your his her our their thy thine mine ur"),
    Class.POINTER: _words("this that these those yon yonder"),
    Class.SUBJECT: _words("i we he she they thou ye"),
    Class.OBJECT: _words(
        "me us him them thee myself yourself thyself himself herself itself themselves yours"
    ),
    Class.YOU_OR_IT: _words("you it u"),
    Class.BE: _words("am is are was were be been wast wert isn't aren't wasn't"),
    Class.AUXILIARY: _words(
        """do does did have has had can could shall should will would may might must hast hath dost
        doth didst shalt wilt canst wouldst shouldst cannot don't doesn't didn't haven't can't won't
        couldn't wouldn't shouldn't dont cant didnt let"""
    ),
    Class.SUBJECT_AND_VERB: _words(
        """i'm i'll i've i'd you're you'll you've you'd we're we'll we've they're they'll he'll
        she'll he'd she'd they'd tis twas twere twill im ive"""
    ),
    Class.TO: _words("to"),
    Class.PREPOSITION: _words(
        """of in on at by for from with without into onto upon unto about against between through
        under over after before around within among towards"""
    ),
    Class.CONJUNCTION: _words("and but or nor yet"),
    Class.SUBORDINATOR: _words(
        "if though although unless because as than since while whilst till until lest whether ere"
    ),
    Class.QUESTION: _words("what who whom whose why how where when which wherefore whence wherein"),
    Class.NEGATION: _words("not never ne'er"),
    Class.DEGREE: _words("so very too more most quite rather really pretty"),
    Class.ADVERB: _words(
        """then there here now thus hence therefore also just only even still ever again always up
        down out off away back else o oh ah"""
    ),
}
FUNCTION_WORDS = frozenset[str]().union(*CLASSES.values())

FIRST_PERSON = _words("i i'm i'll i've i'd im ive me my mine myself")
SECOND_PERSON = _words(
    "you you're you'll you've you'd your yours yourself thou thee thy thine thyself ye u ur"
)
THIRD_PERSON = _words(
    "he him his himself she her herself they them their they're they'll he'll she'll he'd she'd"
)
PLURAL_PERSON = _words("we us our we're we'll we've")
PLACES_AND_TIMES = _words("here there then thus hence therefore hither thither thence else too")
ANYONE = _words("anyone anybody")
NEGATIVES = _words(
    "not no never ne'er nor nothing none cannot can't don't won't isn't didn't doesn't dont cant"
)
PAST = _words(
    """was were wast wert had did didst didn't wasn't twas said came went saw took gave told made
    knew thought heard found got brought spoke sent kept stood fell met"""
)
REGULAR_PAST = re.compile(r"[^e]ed$|'d$")
LIGHT_WORDS = _words(
    """like want wanna need make made get got go gonna went come take give see seen look feel enjoy
    say said tell talk speak ask think know mean believe keep try put seem find thing something
    anything everything nothing anyone someone everyone anybody people good best great nice well
    favourite favorite kind sort type point happen possible way lot bit little one describe explain
    opinion please yes yeah ok okay hey hi hello lol haha sure right today tonight yesterday
    tomorrow day week time last next new first finally actually honestly usually ugh guess rather
    prefer use start whole other same own"""
)
"""Words that are a topic only when the prompt has no better one."""

STORY_OPENING = re.compile(
    r"(once upon a time|long ago|a long time ago|in the beginning"
    r"|there once was|there was once)\b.*"
)

OLD_FORMS = {
    "you": ("thou", "thee", "ye"),
    "your": ("thy", "thine"),
    "yourself": ("thyself",),
    "are": ("art",),
    "have": ("hast",),
    "do": ("dost",),
    "will": ("wilt",),
    "shall": ("shalt",),
}
CONTRACTIONS = {
    "i am": ("i'm", "im"),
    "i have": ("i've", "ive"),
    "i will": ("i'll",),
    "i would": ("i'd",),
    "you are": ("you're",),
    "you have": ("you've",),
    "you will": ("you'll",),
    "we are": ("we're",),
    "it is": ("it's", "its", "tis"),
    "that is": ("that's", "thats"),
    "there is": ("there's", "theres"),
    "what is": ("what's", "whats"),
    "who is": ("who's", "whos"),
    "how is": ("how's", "hows"),
    "where is": ("where's", "wheres"),
    "when is": ("when's", "whens"),
    "let us": ("let's", "lets"),
    "do not": ("don't", "dont"),
    "does not": ("doesn't", "doesnt"),
    "did not": ("didn't", "didnt"),
    "is not": ("isn't", "isnt"),
    "are not": ("aren't", "arent"),
    "was not": ("wasn't", "wasnt"),
    "have not": ("haven't", "havent"),
    "will not": ("won't", "wont"),
    "cannot": ("can't", "cant"),
}
_IN_FULL = {short: full for full, shorts in CONTRACTIONS.items() for short in shorts}
_IN_FULL |= {
    "youre": "you are",
    "u": "you",
    "ur": "your",
    "r": "are",
    "pls": "please",
    "plz": "please",
}
_OTHER_SIDE = {"i": "you", "me": "you", "my": "your", "am": "are", "myself": "yourself"}
_OTHER_SIDE |= {"you": "i", "your": "my", "yourself": "myself"}
_ASKING = "|".join(CLASSES[Class.BE] | CLASSES[Class.AUXILIARY])


def is_any(classes: Ints, *wanted: Class) -> Bools:
    table = np.zeros(len(Class), np.bool_)
    table[list(wanted)] = True
    return table.take(classes)


def in_full(words: list[str]) -> list[str]:
    """Write out contractions.

    >>> in_full(["whats", "ur", "name"])
    ['what', 'is', 'your', 'name']
    """
    return " ".join(_IN_FULL.get(word, word) for word in words).split()


def turned_round(words: list[str]) -> list[str]:
    """The words as the other person would say them back: a statement, with the persons changed.

    >>> " ".join(turned_round("do you like my hat".split()))
    'i like your hat'
    >>> " ".join(turned_round("what is love".split()))
    'love is'
    """
    text = " ".join(words)
    text = re.sub(r"^(?:what|who|where) (is|are) (.+)", r"\2 \1", text)
    text = re.sub(
        rf"^(?:(?:wh\w+|how)(?: \w+)? )?({_ASKING}) (i|you|we|it|there)\b", r"\2 \1", text
    )
    text = re.sub(r"^(i|you|we) do (?!not)", r"\1 ", text)
    turned = " ".join(_OTHER_SIDE.get(word, word) for word in text.split())
    turned = re.sub(r"\bi are\b", "i am", turned)
    return re.sub(r"(?<=\w )i$", "me", turned).split()


def is_light(word: str) -> bool:
    """Whether a word, in any form, is one of `LIGHT_WORDS`."""
    return stem_words([word], "english")[0] in _light_stems()


@cache
def _light_stems() -> frozenset[str]:
    return frozenset(stem_words(list(LIGHT_WORDS), "english"))
