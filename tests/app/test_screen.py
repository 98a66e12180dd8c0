import pytest
from textual import events

from tui_markov import library
from tui_markov.conversation.commands import COMMANDS
from tui_markov.conversation.presets import PRESETS
from tui_markov.corpus import Corpus, Speaker
from tui_markov.errors import MarkovError
from tui_markov.settings import SETTINGS
from tui_markov.ui.bars import rounded

HOSTILE = "a [/] b"


def row_of(user, name):
    return user.settings.rows.index(SETTINGS[name])


async def test_settings_by_keyboard_and_mouse(launch):
    async with launch(size=(80, 24)) as user:
        assert all(title in user.picture for title in ("Corpora", "Chats", "Speed", "Next token"))
        await user.press("f6", "right")
        assert user.choices.settings.temperature == PRESETS[2].values["temperature"]
        user.settings.move_to(row_of(user, "order"))
        await user.press("right")
        assert user.choices.settings.order == PRESETS[2].values["order"] + 1
        await user.press("backspace", "down", "enter")
        assert user.choices.settings.order is None
        (await user.dialog("Ask")).query_one("Input").value = "hot"
        await user.press("enter")
        assert "must be a number" in user.picture
        user.app.screen.query_one("Input").value = "0.45"
        await user.press("enter")
        await user.dialog("ChatScreen")
        assert user.choices.settings.temperature == 0.45

        await user.click_row(user.settings, row_of(user, "top_p"), x=11)
        assert user.choices.settings.top_p == 0.95
        await user.click_row(user.settings, row_of(user, "mode"))
        await user.dialog("Pick")
        await user.press("down", "enter")
        await user.until(lambda: user.choices.settings.mode == "reply")
        await user.press("h", "i")
        assert user.prompt.draft == "hi"


async def test_a_small_terminal_opens_panels_on_a_key(launch):
    async with launch(size=(40, 12)) as user:
        assert "f6 Model" in user.picture and "Order" not in user.picture
        await user.press("f6")
        assert "Order" in user.picture
        await user.press("f4")
        assert "Shakespeare" in user.picture and "Order" not in user.picture
        await user.pilot.resize_terminal(100, 30)
        assert "Shakespeare" in user.picture and "Order" in user.picture
        await user.pilot.resize_terminal(40, 12)
        await user.until(lambda: user.app.focused is user.prompt)
        assert "Say something" in user.picture


async def test_the_palette_and_help_know_every_command(launch):
    async with launch(size=(100, 100)) as user:
        await user.press("f1")
        await user.dialog("Help")
        assert all(each.help in user.picture for each in (*COMMANDS.values(), *SETTINGS.values()))
        await user.press("escape")
        await user.dialog("ChatScreen")
        await user.press("ctrl+p")
        user.app.screen.query_one("Input").value = "letter soup"
        await user.until(lambda: "Invents words" in user.picture and "Quit\n" not in user.picture)
        await user.press("enter")
        await user.until(lambda: user.choices.settings.tokens == "char")


@pytest.mark.parametrize("no_color", [False, True])
async def test_markup_in_names_is_only_text(launch, monkeypatch, no_color):
    if no_color:
        monkeypatch.setenv("NO_COLOR", "1")
    texts, speakers = ["[Enter] a [/] b here.", "[b]x[/i] y."], [Speaker("[/]"), Speaker("[red]")]
    library.store(HOSTILE, Corpus.of(texts, title="t", kind="chat", format="x", speakers=speakers))
    async with launch(HOSTILE, size=(120, 30)) as user:
        assert f"Chat with {HOSTILE}" in user.picture and "    [red]" in user.picture
        await user.say("/voice [/]", HOSTILE)
        assert user.picture.count(HOSTILE) >= 5  # title bar, corpus, chat, its frame, prompt
        await user.say("/corpus [/x]")
        assert "[/x]" in user.picture
        await user.press("ctrl+p")
        user.app.screen.query_one("Input").value = "[/]"
        await user.until(lambda: "voice     [/]" in user.picture)


async def test_keys_straight_after_a_panels_key_go_to_that_panel(launch):
    async with launch() as user:
        for key in ("f6", "down", "down"):
            user.app.post_message(events.Key(key, None))
        await user.until(lambda: user.settings.cursor == 2)
        assert user.app.focused is user.settings


async def test_commands_as_people_guess_them(launch):
    async with launch(size=(40, 12)) as user:
        await user.say("/top-k 5", "/color order")
        assert (user.choices.settings.top_k, user.transcript.colouring) == (5, "order")
        await user.enter("/duet pyton")
        await user.until(lambda: "'python'" in user.notice)
        await user.say("/temprature 2")
        assert "'temperature'" in user.notice
        user.channel.report(MarkovError("a long cause " * 16 + "and its remedy"))
        await user.until(lambda: "remedy" in user.picture)


def test_sizes_are_short():
    sizes = 950, 1_480, 9_990, 902_000, 999_700, 84_000_000
    assert [rounded(n) for n in sizes] == ["950", "1.5k", "10k", "902k", "1.0M", "84M"]


async def test_a_paste_into_the_palette_loses_its_control_characters(launch):
    async with launch() as user:
        await user.press("ctrl+p")
        box = (await user.dialog("Palette")).query_one("CommandInput")
        user.app.post_message(events.Paste("the\x1b]0;title\x07\x1b[2J\x9bme"))
        await user.until(lambda: box.value)
        assert box.value == "theme"
        user.app.copy_to_clipboard("\x1b[2J")
        await user.press("ctrl+v")
        assert "theme\ufffd[2J" in user.picture
