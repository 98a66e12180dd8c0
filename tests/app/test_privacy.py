from pathlib import Path

from tui_markov import library
from tui_markov.reading import read_text

CHAT = """1/4/23, 7:01 PM - +44 7700 900456: the wifi password is bluebadger77
1/4/23, 7:02 PM - Ana: Cleo has [b]quit[/b] her job
1/4/23, 7:03 PM - Ben: dinner is at eight
1/4/23, 7:04 PM - Ben: bring some bread
1/4/23, 7:05 PM - +44 7700 900456: will do
"""


def learned(user):
    return " ".join(user.choices.ready.model.corpus.texts())


async def test_the_add_dialog_counts_secrets_and_shows_none(launch):
    Path("family.txt").write_text(CHAT)
    async with launch() as user:
        await user.enter("/add family.txt")
        await user.until(lambda: "Left out 2 secrets" in user.picture)
        assert "bluebadger" not in user.picture and "900456" not in user.picture
        await user.press("enter")
        await user.until(lambda: user.choices.ready.model.name == "family")
        assert "bluebadger" not in learned(user)
    assert "bluebadger" in library.locate("family", keep_secrets=True).read().texts()[0]


async def test_the_inspector_forgets_a_passage_after_asking(launch, home):
    library.store("family", read_text(CHAT))
    async with launch("family", voice="Ana", mode="continue", max_tokens=2) as user:
        await user.say("Cleo has")
        await user.press("f2")
        await user.until(lambda: user.inspector.findings)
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
        assert "Cleo" not in learned(user) and user.choices.settings.voice is None
        assert all(block.tokens is None for block in user.transcript.blocks)
    files = [*home.rglob("*.index"), *home.rglob("*.corpus")]
    assert not [file for file in files if b"her job" in file.read_bytes()]
