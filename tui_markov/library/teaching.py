"""Teach messages to any corpus, list them and undo them. They last until they are undone.

The corpus itself, built in, stored or a file, is not changed. `Model.open`, `say` and `cat` give
it with its messages, less their secrets. No index on disk ever holds them.

>>> from tui_markov import Model, library
>>> library.learn("big-brother", "The quokka is loyal to the Party.", speaker="Ana")
True
>>> library.learned_by("big-brother")
[LearnedMessage(text='The quokka is loyal to the Party.', speaker='Ana')]
>>> Model.open("big-brother").next_tokens("The quokka")
{'is': 1.0}
>>> library.unlearn("big-brother")
[LearnedMessage(text='The quokka is loyal to the Party.', speaker='Ana')]

A model that is open does not change. To follow a change, open it again, which inserts the messages
into the cached index. `Origin.revision()` tells when that is due. Each function blocks.
"""

from tui_markov.errors import CorpusError
from tui_markov.library import storage
from tui_markov.library.changes import changing
from tui_markov.library.learned import Learned, Taught
from tui_markov.library.origins import NotFoundError, absolute, locate
from tui_markov.messages import LearnedMessage


def learn(name: str, text: str, speaker: str | None = None, *, chat: str | None = None) -> bool:
    """Keep a message. Return False, and keep nothing, if it is blank or was forgotten.

    `chat` is that of `locate`. A message with a secret is kept too, so that the secret is known
    when it comes again. `Model.learned` tells what a model has of each message.
    """
    message = LearnedMessage.checked(text, speaker)
    with changing():
        if (origin := locate(name)).fingerprint is None:
            raise CorpusError("A stream cannot keep what it learns. Save its text, or `add` it.")
        stored = storage.find(origin.name)
        if not message.text or (stored and stored.label().forgotten.among([message.text])):
            return False
        learned = Learned(origin.name)
        learned.write([*learned.read(), Taught(*message, chat)])
        return True


def learned_by(name: str, *, chat: str | None = None) -> list[LearnedMessage]:
    """The messages, oldest first, as they were given: with their secrets."""
    return _file_of(name).messages(chat)


def unlearn(
    name: str, *, chat: str | None = None, everything: bool = False
) -> list[LearnedMessage]:
    """Delete the last message, or all of them, and return those. There may be none."""
    with changing():
        learned = _file_of(name)
        try:
            taught = learned.read()
        except CorpusError:
            if not everything:
                raise
            taught = []  # A damaged file can still be deleted.
        numbers = [number for number, each in enumerate(taught) if each.is_for(chat)]
        gone = set(numbers if everything else numbers[-1:])
        learned.write([each for number, each in enumerate(taught) if number not in gone])
        return [LearnedMessage(*taught[number][:2]) for number in sorted(gone)]


def _file_of(name: str) -> Learned:
    """A file that has since moved or gone keeps its messages under its old path."""
    try:
        return Learned(locate(name).name)
    except NotFoundError:
        if (learned := Learned(str(absolute(name)))).exists():
            return learned
        raise
