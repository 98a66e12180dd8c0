"""The kinds of corpus, and how the program treats each. Other modules ask `Traits`, not the name.

This module does not import NumPy, so that listing the library stays quick.
"""

from typing import Literal, NamedTuple

Kind = Literal["prose", "play", "chat", "lines", "names", "code"]
"""What a corpus's passages are. These strings are stored in corpus files and indexes."""


class Traits(NamedTuple):
    """Everything that depends on the kind of a corpus."""

    description: str = ""
    """What the library calls it. If this is empty, the name of its format is used."""
    may_be_book: bool = True
    """It could be a download from the catalogue."""

    is_dialogue: bool = False
    """Its passages are the turns of a conversation."""
    has_messages: bool = False
    """Its passages are real people's messages. An answer is one message, with its sender's name."""
    has_names: bool = False
    """Each passage is one name. A reply is a name that the list lacks."""
    has_syntax: bool = False
    """Its lines and punctuation are syntax. A line counts as a sentence, and nothing is mended."""
    may_quote_speech: bool = False
    """It is searched for a novel's speech in quotation marks."""
    may_have_interviewer: bool = False
    """One speaker may only ask questions. Answers avoid that speaker's lines."""

    tokenizer: str = "word"
    """The default. Text without spaces gets `char` in place of `word`."""
    char_order: int | None = None
    """The default order for `char`, if it is not the tokenizer's own."""
    answers_prompts: bool = True
    """`mode="auto"` may answer a prompt. Otherwise it always continues it."""
    usual_sentences: int = 1
    """By default a continuation ends after this many sentence ends past `usual_words`."""
    usual_words: int = 68

    passage_break: str = "\n\n"
    """What is written between two passages."""
    has_label_lines: bool = False
    """A speaker's name is written in capitals, on a line of its own."""

    secret_rules: Literal["messages", "prose", "code"] = "messages"
    """Which rules look for its secrets."""
    has_short_passages: bool = False
    """A passage that holds a secret is left out whole."""
    is_informal: bool = False
    """A word such as "wifi" or "login" is enough reason to look for a password."""

    def label(self, speaker: str) -> str:
        """What is written before a passage to say who speaks."""
        return f"{speaker.upper()}:\n" if self.has_label_lines else f"{speaker}: "


_LIST = Traits(passage_break="\n", has_short_passages=True)

TRAITS: dict[str, Traits] = {
    "prose": Traits(may_quote_speech=True, secret_rules="prose"),
    "play": Traits(
        is_dialogue=True, may_quote_speech=True, may_have_interviewer=True, has_label_lines=True
    ),
    "chat": _LIST._replace(
        may_be_book=False, is_dialogue=True, has_messages=True, is_informal=True
    ),
    "lines": _LIST._replace(is_informal=True),
    "names": _LIST._replace(
        description="List of names",
        may_be_book=False,
        has_names=True,
        tokenizer="char",
        char_order=3,
        answers_prompts=False,
        usual_words=0,
    ),
    "code": Traits(
        may_be_book=False,
        has_syntax=True,
        tokenizer="symbol",
        answers_prompts=False,
        usual_sentences=15,
        usual_words=0,
        secret_rules="code",
    ),
}
