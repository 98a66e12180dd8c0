import gc
import weakref
from functools import partial
from pathlib import Path

from tui_markov import Model
from tui_markov.conversation.session import Launch
from tui_markov.history import Part
from tui_markov.index.index import Index
from tui_markov.ui import clipboard
from tui_markov.ui.app import MarkovApp


async def test_the_first_screen_offers_prompts(launch):
    async with launch() as user:
        assert "Chat with farm" in user.picture
        assert user.app.focused is user.prompt
        await user.click_row(user.welcome.prompts, 0)
        await user.idle()
        assert user.shown[0] == ("You", user.choices.ready.model.prompts[0])
        assert len(user.shown) == 2


async def test_what_is_typed_before_the_app_is_ready_is_not_lost():
    app = MarkovApp(Launch((Part("farm"),), {"speed": 0}))
    async with app.run_test() as pilot:
        screen = app.chat_screen
        for text in ("/corpus sea", "hello"):
            screen.prompt.draft += text
            screen.prompt.post_message(screen.prompt.Submitted(screen.prompt.draft))
        while not app.session or app.session.turns.busy:
            await pilot.pause(0.01)
        await pilot.pause()
        assert [block.message.speaker for block in screen.transcript.blocks] == ["You", "sea"]
        assert (app.session.turns.chat.title, screen.prompt.draft) == ("hello", "")


async def test_a_stream_can_be_stopped_and_nothing_else_disturbs_it(launch):
    async with launch() as user:
        await user.start_endless_reply()
        await user.until(lambda: user.saved == [("You", "Today the")])
        await user.until(lambda: "%" in user.next_token.render().plain)
        await user.enter("the")
        assert (user.prompt.draft, len(user.shown)) == ("", 3)
        await user.enter("/corpus sea")
        await user.enter("/set max-tokens 5")
        await user.press("escape")
        await user.idle()
        stopped = user.turns.chat.exchanges[0].version.reply
        assert stopped.stopped and stopped.token_count > 2 and "whale" not in stopped.text
        assert [who for who, _ in user.shown] == ["You", "farm", "You", "sea"]
        assert user.saved == user.shown


async def test_quitting_keeps_the_reply_so_far(launch):
    async with launch() as user:
        await user.start_endless_reply()
        await user.press("ctrl+q")
        await user.until(lambda: user.app.return_code == 0)
        assert user.saved[1][1].startswith("Today the ")


async def test_versions_edits_and_going_on(launch):
    model = Model.open("farm")
    async with launch(seed=1) as user:
        await user.say("the goat", "/again")
        assert user.shown[1][1] == model.say("the goat", seed=2).text
        await user.press("f7")
        first = model.say("the goat", seed=1).text
        assert user.shown[1][1] == first
        assert "version 1/2" in user.transcript.blocks[1].message.label

        await user.say("/continue")
        assert user.shown[1][1].startswith(first) and user.shown[1][1] != first

        user.prompt.draft = "half a thought"
        await user.press("f9")
        assert user.prompt.draft == "the goat"
        await user.say("the hen")
        assert user.shown == [("You", "the hen"), ("farm", model.say("the hen", seed=1).text)]
        assert user.prompt.draft == "half a thought"
        await user.press("f8")
        await user.idle()
        assert user.shown[0] == ("You", "the goat")
        assert user.saved == user.shown


async def test_an_old_reply_is_inspected_and_branched(launch):
    async with launch(seed=1, mode="continue", order=1) as user:
        await user.say("Today the")
        before = user.shown
    async with launch("sea", resume=True) as user:
        assert user.shown == before
        await user.press("f2")
        inspector = user.inspector
        await user.until(lambda: inspector.findings)
        assert "Backoff ladder" in user.picture
        number, other = next(
            (n, each) for n, each in enumerate(inspector.findings.candidates, 1) if not each.drawn
        )
        await user.press(str(number))
        await user.idle()
        assert user.shown[1][0] == "farm"
        assert user.shown[1][1].startswith(f"Today the {other.token}")
        assert user.saved == user.shown
        await user.press("escape")
        assert user.app.focused is user.prompt


async def test_a_reply_outlives_its_corpus(launch):
    path = Path("notes.txt")
    path.write_text("The cat sat on the mat. The dog sat on the cat.")
    async with launch(str(path.absolute())) as user:
        await user.say("cat")
        before = user.shown
    path.write_text("Something else entirely.")
    async with launch(resume=True) as user:
        await user.press("f2")
        await user.until(lambda: "changed or gone" in user.picture)
        path.unlink()
        await user.press("ctrl+g")
        await user.until(lambda: "is gone" in user.notice)
        assert user.shown == before


async def test_copying(launch, monkeypatch):
    async def copy(app, text):
        copied.append(text)
        return clipboard.Copied.OFFERED

    copied = []
    monkeypatch.setattr(clipboard, "copy", copy)
    async with launch() as user:
        await user.say("the ../goat", "/copy")
        assert (copied, user.notice) == ([user.shown[1][1]], clipboard.Copied.OFFERED.value)


async def test_every_reply_of_the_first_release_can_be_inspected(launch, old_home):
    def is_explained(exchange):
        found, number = user.inspector.findings, user.transcript.inspected.number
        return found and (found.exchange, found.number) == (exchange, number)

    async with launch(None, size=(120, 40)) as user:
        await user.say("/colour surprise")
        for chat in (1, 2, 3):
            await user.return_to_chat(chat)
            await user.idle()
            await user.press("f2")
            for exchange in reversed(user.turns.chat.exchanges):
                for direction in ("end", "home"):
                    user.transcript.move_cursor(direction)
                    await user.until(partial(is_explained, exchange))
                    assert "Backoff ladder" in user.inspector.render().plain
                user.transcript.move_cursor("left")
            await user.press("w")
            assert "drawn word by word" in user.picture and not user.notice
            await user.press("w")


async def test_the_indexes_of_earlier_choices_are_freed(launch, request):
    def alive():
        return sum(index() is not None for index in built)

    built = []
    gc.disable()  # Nothing may wait for the collector, which seldom runs in the app.
    request.addfinalizer(gc.enable)
    async with launch(mode="continue", max_tokens=3) as user:
        for number in range(6):
            Path(f"{number}.txt").write_text(f"The cat sat on mat {number}. The dog sat too.")
            await user.say(f"/corpus {number}.txt", "/blend sea 2", "The cat")
            before = {id(index()) for index in built}
            found = (each for each in gc.get_objects() if isinstance(each, Index))
            built += [weakref.ref(each) for each in found if id(each) not in before]
            if number == 1:
                steady = alive()
        assert alive() <= steady < len(built) - 4
        await user.press("f3", "f2")
        await user.until(lambda: sum(bool(block.tokens) for block in user.transcript.blocks) > 2)
        await user.press("escape")
        await user.say("/colour off")
        assert [bool(block.tokens) for block in user.transcript.blocks] == [False] * 11 + [True]
