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


async def test_the_chat_comes_first_at_any_size(launch):
    async with launch(size=(80, 24), top_k=5) as user:
        shown = ("farm", "1984", "Preset", "Mode", "Order", "Temp", "Voice", "Top-k", "Next token")
        assert all(words in user.picture for words in shown)
        assert not any(words in user.picture for words in ("Top-p", "Sherlock"))
        await user.say("the goat")
        assert user.transcript.content_region.width >= 54 and "source" not in user.picture
        await user.press("f6", "f5")
        assert user.app.focused is user.screen.chats.list and "● the goat" in user.picture
        await user.press("escape")
        assert "Order" in user.picture
        await user.pilot.resize_terminal(260, 50)
        await user.pilot.pause()
        assert user.transcript.blocks[-1].rows.width == 100 and user.screen.chats.size.width > 40


async def test_the_other_books_are_offered_in_add_a_text(launch):
    async with launch() as user:
        await user.press("ctrl+o")
        await user.until(lambda: "↓ Sherlock Holmes" in user.picture)
        await user.press("down", "down", "enter")
        assert (await user.dialog("Confirm")).question.title == "Download Sherlock Holmes?"


async def test_a_mention_is_completed_and_each_speaker_has_a_colour(launch):
    async with launch() as user:
        await user.press("@", "b", "tab")
        assert user.prompt.draft == "@BEN "
        await user.say("@BEN the goat", "@ana the hen", "@ben the cow")
        lines = (user.transcript.render_line(y) for y in range(user.transcript.size.height))
        names = [
            (s.text, s.style.color) for line in lines for s in line if s.text in ("ANA", "BEN")
        ]
        assert [name for name, _ in names] == ["BEN", "ANA", "BEN"] and len(set(names)) == 2
        assert names[0][1] != names[1][1]


async def test_a_second_ctrl_c_quits(launch):
    async with launch() as user:
        await user.press("ctrl+c")
        assert user.app.is_running and "ctrl+c again" in user.notice
        await user.press("ctrl+c")
        await user.until(lambda: user.app.return_code == 0)


async def test_settings_by_keyboard_and_mouse(launch):
    async with launch(size=(80, 24)) as user:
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

        await user.press("end", "enter")
        await user.pilot.pause()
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
        await user.press("escape")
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
    async with launch(HOSTILE, size=(120, 40)) as user:
        assert "Chat with [/] and [red]" in user.picture and "    [red]" in user.picture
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
