import time
from pathlib import Path

import pytest

from tui_markov import library
from tui_markov.conversation import commands, models
from tui_markov.conversation.events import Ended, OneOf, TextWanted
from tui_markov.conversation.presets import PRESET
from tui_markov.history import Part, preferences
from tui_markov.library import forgetting
from tui_markov.progress import CancelledError
from tui_markov.settings import SETTINGS, Settings


def learned(user):
    return " ".join(user.model.corpus.texts())


async def test_settings_from_the_command_line_last_for_one_run(launch):
    async with launch(voice="ANA", order=3) as user:
        await user.say("/set tokens char", "/voice nobody", "/set top-k 5")
        assert user.choices.settings.voice == "ANA"
    assert preferences.load().settings == Settings(tokens="char", top_k=5)
    async with launch(voice="ANA") as user:
        await user.say("/voice ANA")
    for flags in ({"voice": "BEN"}, {"smoothing": "kneser-ney"}):
        async with launch(**flags):
            pass
        assert preferences.load().settings == Settings(tokens="char", top_k=5, voice="ANA")
    async with launch(voice="BEN") as user:
        await user.say("/corpus sea")
    assert preferences.load().settings.voice is None


async def test_a_remembered_corpus_that_has_gone_gives_way_to_the_default(launch, monkeypatch):
    monkeypatch.setattr(preferences.Preferences, "blend", (Part("sea"),))
    preferences.remember(blend=(Part("vanished"),))
    async with launch(None) as user:
        assert "vanished" in user.notice
        assert user.model.name == "sea"


async def test_kneser_ney_gives_way_to_a_voice_or_a_blend(launch):
    preferences.remember(blend=(Part("farm"),), settings={"voice": "ANA"})
    async with launch(smoothing="kneser-ney") as user:
        assert user.choices.settings.voice is None
        user.enter("/duet BEN")
        await user.until(lambda: "BEN" in dict(user.shown))
        await user.turns.finish()
        await user.say("/voice ana")
        assert "backoff again" in user.notice and user.choices.ready.settings.voice == "ANA"
        await user.say("/voice off", "/set smoothing kneser-ney", "/blend sea")
        assert "backoff again" in user.notice and len(user.choices.ready.blend) == 2
        assert preferences.load().settings.smoothing == "backoff"


async def test_keeping_secrets_lasts_for_one_run(launch):
    Path("family.txt").write_text("The wifi password is bluebadger77\n\nCome to dinner.")
    async with launch("family.txt", keep_secrets=True) as user:
        assert "bluebadger" in learned(user)
    async with launch(None) as user:
        assert "dinner" in learned(user) and "bluebadger" not in " ".join(user.model.corpus.texts())


async def test_the_next_reply_knows_what_another_program_forgot(launch):
    async with launch(voice="ANA") as user:
        library.forget(forgetting.by_phrase("farm", "goat").selection)
        await user.say("the goat")
        assert "goat" not in learned(user) and user.shown[-1][0] == "ANA"
    assert preferences.load().settings.voice is None


async def test_indexing_reports_progress_and_stops_when_superseded(launch, monkeypatch):
    def endless(work, progress):
        try:
            while True:
                progress("Indexing", 0.25)
                time.sleep(0.002)
        except CancelledError:
            cancelled.append(work)
            raise

    cancelled = []
    monkeypatch.setattr(models, "in_process", endless)
    async with launch() as user:
        user.enter("/corpus python")
        await user.until(lambda: user.choices.state.progress == ("Indexing", 0.25))
        user.cancel()
        await user.until(lambda: cancelled)
        assert user.choices.blend == (Part("farm"),)

        for text in ("/corpus python", "/set order 1", "hello"):
            user.enter(text)
        await user.chats.flush()
        assert (user.saved, len(cancelled)) == ([("You", "hello")], 1)
        await user.until(lambda: user.choices.progress[0])
        user.cancel()
        await user.until(lambda: "has no reply" in user.notice)
        user.enter("/again")
        await user.say("/corpus sea")
        await user.until(lambda: len(cancelled) == 2)
        assert user.shown[-1][0] == "sea"


async def test_a_corpus_from_the_command_line_that_fails_ends_the_session(launch):
    Path("empty.txt").touch()
    async with launch("empty.txt") as user:
        assert "empty" in str(user.heard(Ended)[0].error)


async def test_a_setting_is_asked_for_until_its_value_is_allowed(launch):
    async with launch() as user:
        user.do(user.choices.ask_for, SETTINGS["order"])
        (await user.question(TextWanted)).answer("99")
        question = await user.question(TextWanted)
        assert (question.value, "from 0 to 32" in question.problem) == ("2", True)
        question.answer("5")
        await user.idle()
        assert question.closed and user.choices.ready.settings.order == 5
        user.do(user.choices.ask_for, PRESET)
        (await user.question(OneOf)).answer(PRESET.choices.index("Letter soup"))
        await user.idle()
        assert user.choices.state.model.resolved.tokens == "char"


@pytest.mark.parametrize(
    ("typed", "weights"),
    [("sea", [1, 1]), ("sea 2.5", [1, 2.5]), ("sea 0", [1]), ("sea -1", [1]), ("farm 0", [1])],
)
async def test_a_weight_may_follow_the_name(launch, typed, weights):
    async with launch() as user:
        await user.say(f"/blend {typed}")
        assert [part.weight for part in user.choices.ready.blend] == weights


async def test_completions(launch):
    def drafts(typed):
        return [each.draft for each in commands.completions(user.session, typed)]

    async with launch() as user:
        assert len(drafts("/")) == len(commands.COMMANDS)
        assert drafts("/voice b") == ["/voice BEN"]
        assert drafts("/set mode c") == ["/set mode continue"]
        assert drafts("/set order ") == ["/set order default"]
        assert drafts("/nothing a") == drafts("/set nothing a") == []


def test_no_key_is_taken_twice():
    keys = [command.key for command in commands.COMMANDS.values() if command.key]
    assert len(keys) == len(set(keys))
