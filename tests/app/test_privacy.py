from pathlib import Path

from tui_markov import library
from tui_markov.history import preferences
from tui_markov.library import forgetting
from tui_markov.reading import read_text

CHAT = """1/4/23, 7:01 PM - +44 7700 900456: the wifi password is bluebadger77
1/4/23, 7:02 PM - Ana: Cleo has [b]quit[/b] her job
1/4/23, 7:03 PM - Ben: dinner is at eight
1/4/23, 7:04 PM - Ben: bring some bread
1/4/23, 7:05 PM - +44 7700 900456: will do
"""


def learned(user):
    return " ".join(user.stage.cast.model.corpus.texts())


async def test_the_add_dialog_counts_secrets_and_shows_none(launch):
    Path("family.txt").write_text(CHAT)
    async with launch() as user:
        await user.enter("/add family.txt")
        await user.until(lambda: "Left out 2 secrets" in user.picture)
        assert "bluebadger" not in user.picture and "900456" not in user.picture
        await user.press("enter")
        await user.until(lambda: user.stage.cast.model.name == "family")
        assert "bluebadger" not in learned(user)
    assert "bluebadger" in library.locate("family", keep_secrets=True).read().texts()[0]


async def test_keeping_secrets_lasts_for_one_run(launch):
    Path("family.txt").write_text(CHAT)
    async with launch("family.txt", keep_secrets=True) as user:
        assert "bluebadger" in learned(user)
    async with launch(None) as user:
        assert "dinner" in learned(user) and "bluebadger" not in learned(user)


async def test_the_inspector_forgets_a_passage_after_asking(launch, home):
    library.store("family", read_text(CHAT))
    async with launch("family", voice="Ana", mode="continue", max_tokens=2) as user:
        await user.say("Cleo has")
        await user.press("f2")
        await user.until(lambda: user.chat.inspector.findings)
        await user.press("f")
        await user.dialog("Confirm")
        assert "Ana: Cleo has [b]quit[/b] her job" in user.picture
        await user.press("enter")
        await user.dialog("ChatScreen")
        assert "Cleo" in learned(user)
        await user.press("f")
        await user.dialog("Confirm")
        await user.press("y")
        await user.until(lambda: "forgot 1 passage" in user.notice)
        assert "Cleo" not in learned(user) and user.stage.settings.voice is None
        assert all(entry.reply is None for entry in user.chat.transcript.entries)
    files = [*home.rglob("*.index"), *home.rglob("*.corpus")]
    assert not [file for file in files if b"her job" in file.read_bytes()]


async def test_in_a_blend_the_part_with_the_passage_forgets(launch):
    async with launch(mode="continue", max_tokens=2) as user:
        await user.say("/blend sea", "Today the whale")
        await user.press("f2")
        await user.until(lambda: user.chat.inspector.findings)
        passage = user.chat.inspector.findings.token.passage()
        await user.press("f")
        await user.dialog("Confirm")
        await user.press("y")
        await user.until(lambda: "'sea' forgot" in user.notice)
        assert passage not in learned(user) and len(user.stage.cast.mix) == 2


async def test_a_file_cannot_forget(launch):
    Path("family.txt").write_text(CHAT)
    async with launch("family.txt") as user:
        await user.say("dinner")
        await user.press("f2")
        await user.until(lambda: user.chat.inspector.findings)
        await user.press("f")
        await user.until(lambda: "tui-markov add" in user.notice)


async def test_the_next_reply_knows_what_another_program_forgot(launch):
    async with launch(voice="ANA") as user:
        library.forget(forgetting.by_phrase("farm", "goat").selection)
        await user.say("the goat")
        assert "goat" not in learned(user) and user.shown[-1][0] == "ANA"
    assert preferences.load().settings.voice is None
