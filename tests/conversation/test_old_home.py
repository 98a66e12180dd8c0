"""What release 0.1.0 stored opens whole.

The archive is the home that its app wrote in a terminal, for two short invented texts: answers,
continuations, versions, an edit, each kind of token, a voice, a blend, the tour and a duet.
"""

import json
import sqlite3
from contextlib import closing

import pytest

from tui_markov import Model
from tui_markov.conversation.events import ReplyRestored
from tui_markov.history import History, Part
from tui_markov.history.records import RECORD_VERSION

pytestmark = pytest.mark.usefixtures("old_home")


async def test_its_choices_corpora_and_chats_are_there(launch):
    async with launch(None, resume=True) as user:
        settings = user.choices.settings
        assert (user.choices.blend, user.look.theme) == ((Part("harbour"),), "light")
        assert (settings.voice, settings.top_k, settings.seed) == ("MIRA", 5, 7)
        assert user.corpora.entry("kitchen").words == 32
        assert user.titles[-1] == "At the harbour" and len(user.titles) == 3
        before = user.shown
        await user.say("Is the ferry late?")
        assert user.saved == user.shown == [*before, *user.shown[-2:]]


async def test_every_reply_is_explained_and_can_go_on(launch):
    restored = 0
    async with launch() as user:
        for chat in (1, 2, 3):
            await user.return_to_chat(chat)
            for exchange in user.chat.exchanges:
                for version in list(exchange.versions):
                    record = await user.chat.record(version)
                    reply = user.choices.models.restore(record)
                    assert (record.version, reply.text) == (0, version.reply.text)
                    for token in reply:
                        assert any(each.drawn for each in token.candidates(50))
                        assert token.ladder() and token.surprise >= 0 and token.source.excerpt
                    restored += 1
                user.turns.inspected, text = exchange, exchange.version.reply.text
                await user.say("/continue")
                assert not user.notice and exchange.version.reply.text.startswith(text)
                assert user.chats.history.record(exchange.version).version == RECORD_VERSION
            assert user.saved == user.shown
    assert restored == 18


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda data: {}, "cannot be read"),
        (lambda data: data | {"steps": [[10**6], [0], [0]]}, "cannot be read"),
        (lambda data: data | {"settings": {"order": "two"}}, "cannot be read"),
        (lambda data: data | {"version": RECORD_VERSION + 1}, "newer"),
    ],
)
async def test_a_damaged_or_newer_record_leaves_the_text(launch, harm, message):
    with closing(sqlite3.connect(History.path())) as db, db:
        (record,) = db.execute("SELECT record FROM recipes ORDER BY version DESC").fetchone()
        db.execute("UPDATE recipes SET record = ?", [json.dumps(harm(json.loads(record)))])
    async with launch(None, resume=True) as user:
        before = user.shown
        await user.turns.restore(user.messages[-1])
        assert user.heard(ReplyRestored)[0].reply is None and not user.notice
        await user.say("/continue")
        assert message in user.notice and user.shown == before


def test_a_record_has_the_fields_of_its_version():
    """If a field goes or changes its meaning, raise `RECORD_VERSION` and still read the old."""
    fields = "prompt mode settings speaker keywords candidates quoted mended steps fingerprint"
    assert RECORD_VERSION == 1
    assert Model.open("farm").say("goat").record().keys() >= {*fields.split()}
