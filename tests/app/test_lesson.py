import subprocess
import sys

from tui_markov.conversation.lesson import views


async def opened(user, command):
    await user.enter(command)
    screen = await user.dialog("LessonScreen")
    await user.until(lambda: screen.figure.figure)
    return screen


async def shows(user, *texts):
    await user.until(lambda: all(text in user.picture for text in texts))


async def test_each_page_fits_80_by_24_and_the_chat_comes_back(launch):
    async with launch(size=(80, 24), seed=1) as user:
        screen = await opened(user, "/tour")
        await shows(user, "3━▶ socks", "the five lines · words")
        for number in range(1, screen.question.pages):
            await user.press("right")
            await user.until(lambda n=number: screen.question.number == n and screen.question.view)
            view = screen.question.view
            await shows(user, view.facts, view.idea[-8:], view.task, view.caption, "esc Close")
            assert "Enlarge" not in user.picture
            assert number not in (2, 3) or "↵ ends a line" in user.picture
        await user.press("left", "escape")
        await user.until(lambda: user.app.screen is user.screen)
        assert screen.question.number == 6 and not user.shown


async def test_a_small_window_is_said_to_be_so(launch):
    async with launch(size=(60, 18)) as user:
        await opened(user, "/heatmap")
        await shows(user, "Enlarge the window to 80 by 24")


async def test_keys_are_text_while_editing_and_esc_ends_the_edit_first(launch):
    async with launch(size=(80, 24)) as user:
        screen = await opened(user, "/tour")
        await user.press("e", "space", "[", "2", "]", "left", "escape")
        await shows(user, "dads wear warm socks [2]", "▶ [2]", "your lines")
        assert (user.app.screen, screen.question.number) == (screen, 0)
        await user.pilot.click(screen.header, (3, 0))
        await shows(user, "2 Drawing", "your lines")


async def test_one_key_draws_one_token(launch):
    async with launch(size=(80, 24)) as user:
        screen = await opened(user, "/step Today")
        await user.press("space")
        await shows(user, "Today the", "▸the", "●", "rolled", "Next roll")
        await user.press("backspace")
        await user.until(lambda: screen.figure.figure.drawn is None)
        await user.press("e", "x", "enter")
        await shows(user, "Backed off")
        assert isinstance(screen.figure.figure, views.Roll)


def test_the_lesson_is_not_imported_at_launch():
    code = "import sys, tui_markov.ui.app; sys.exit(any('lesson' in name for name in sys.modules))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
