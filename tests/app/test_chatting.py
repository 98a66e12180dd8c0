from pathlib import Path

from tui_markov import Chat, Model
from tui_markov.ui import clipboard
from tui_markov.ui.app import create_app
from tui_markov.ui.glass.tour import STEPS


async def test_replies_are_those_of_the_library(launch):
    prompts = ["Tell me about the goat", "why?", "Today the hen..."]
    chat = Chat(Model.open("farm"))
    expected = [chat.say(prompt, seed=5, order=1).text for prompt in prompts]
    async with launch(seed=5, order=1) as user:
        await user.say(*prompts)
        assert [text for _, text in user.shown[1::2]] == expected
        assert user.saved == user.shown
        recipe = user.history.recipe(user.history.load(user.conversation.id)[1][0].version)
        assert (recipe.mix[0].name, recipe.settings["order"], recipe.seed) == ("farm", 1, 5)


async def test_the_first_screen_offers_prompts(launch):
    async with launch() as user:
        assert "Chat with farm" in user.picture
        assert user.app.focused is user.prompt
        await user.click_row(user.chat.welcome.openers, 0)
        await user.idle()
        assert user.shown[0] == ("You", user.stage.cast.model.prompts[0])
        assert len(user.shown) == 2


async def test_what_is_typed_before_the_app_is_ready_is_not_lost():
    app = create_app({"farm": 1.0}, {"speed": 0})
    async with app.run_test() as pilot:
        screen = app.chat_screen
        for text in ("/corpus sea", "hello"):
            screen.prompt.draft += text
            screen.prompt.post_message(screen.prompt.Submitted(screen.prompt.draft))
        while not (workspace := screen.workspace) or workspace.responder.busy:
            await pilot.pause(0.01)
        await pilot.pause()
        assert [entry.who for entry in workspace.chat.transcript.entries] == ["You", "sea"]
        assert (workspace.conversation.title, screen.prompt.draft) == ("hello", "")


async def test_a_stream_can_be_stopped_and_nothing_else_disturbs_it(launch):
    async with launch() as user:
        await user.start_endless_reply()
        assert user.saved == [("You", "Today the")]
        assert user.next_token.token is not None
        await user.enter("a second prompt")
        assert (user.prompt.draft, len(user.shown)) == ("a second prompt", 2)
        await user.enter("/corpus sea")
        await user.enter("/set max-tokens 5")
        await user.press("escape")
        await user.idle()
        stopped = user.conversation.exchanges[0].version.answer
        assert stopped.stopped and stopped.tokens > 5 and "whale" not in stopped.text
        await user.say("the")
        assert [who for who, _ in user.shown] == ["You", "farm", "You", "sea"]
        assert user.saved == user.shown


async def test_quitting_keeps_the_reply_so_far(launch):
    async with launch() as user:
        await user.start_endless_reply()
        await user.app.action_quit()
        assert user.saved[1][1].startswith("Today the ")


async def test_versions_edits_and_going_on(launch):
    model = Model.open("farm")
    async with launch(seed=1) as user:
        await user.say("the goat", "/again")
        assert user.shown[1][1] == model.say("the goat", seed=2).text
        await user.press("f7")
        first = model.say("the goat", seed=1).text
        assert user.shown[1][1] == first
        assert "version 1/2" in user.chat.transcript.entries[1].label

        await user.say("/continue")
        assert user.shown[1][1].startswith(first) and user.shown[1][1] != first

        user.prompt.draft = "half a thought"
        await user.press("f9")
        assert user.prompt.draft == "the goat"
        await user.say("the hen")
        assert user.shown == [("You", "the hen"), ("farm", model.say("the hen", seed=1).text)]
        assert user.prompt.draft == "half a thought"
        await user.press("f8")
        assert user.shown[0] == ("You", "the goat")
        assert user.saved == user.shown


async def test_an_old_reply_is_inspected_and_branched(launch):
    async with launch(seed=1, mode="continue", order=1) as user:
        await user.say("Today the")
        before = user.shown
    async with launch("sea", resume=True) as user:
        assert user.shown == before
        await user.press("f2")
        inspector = user.chat.inspector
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


async def test_a_duet_takes_turns_until_stopped(launch):
    async with launch(voice="ANA") as user:
        await user.enter("/duet sea: CLEO")
        await user.until(lambda: len(user.conversation.exchanges) >= 4)
        await user.press("escape")
        await user.idle()
        assert [who for who, _ in user.shown[:4]] == ["ANA", "CLEO", "ANA", "CLEO"]
        assert user.saved == user.shown
        await user.enter("/duet nobody")
        await user.until(lambda: "nobody" in user.notice)


async def test_the_tour_leaves_the_settings_alone(launch):
    async with launch(order=7) as user:
        await user.enter("/tour")
        await user.until(lambda: len(user.conversation.exchanges) == len(STEPS))
        await user.idle()
        orders = [e.version.recipe.settings["order"] for e in user.conversation.exchanges]
        assert orders == [step.settings["order"] for step in STEPS]
        assert [text for _, text in user.shown[::2]] == [step.explanation for step in STEPS]
        assert user.saved == user.shown
        assert user.stage.settings.order == 7


async def test_copying_and_exporting(launch, monkeypatch):
    async def copy(app, text):
        copied.append(text)
        return clipboard.Copied.OFFERED

    copied = []
    monkeypatch.setattr(clipboard, "copy", copy)
    async with launch() as user:
        await user.say("the ../goat", "/copy")
        assert (copied, user.notice) == ([user.shown[1][1]], clipboard.Copied.OFFERED.value)
        await user.say("/export", "/export", "/export the-goat.md")
        assert sorted(path.name for path in Path().iterdir()) == ["the-goat-2.md", "the-goat.md"]
        assert "File exists" in user.notice
        assert user.shown[1][1] in Path("the-goat.md").read_text(encoding="utf-8")


async def test_mistakes_and_failures_reach_the_user(launch, monkeypatch):
    async with launch() as user:
        for typed, message in {
            "/corpsu sea": "Did you mean 'corpus'",
            "/corpus seaa": "Did you mean 'sea'",
            "/set order 99": "from 0 to 32",
            "/voice nobody": "no speaker called",
            "/again": "no reply yet",
        }.items():
            await user.say(typed)
            assert message in user.notice
        assert user.stage.settings.voice is None
        with monkeypatch.context() as patch:
            patch.setattr(Chat, "say", lambda *_, **__: 1 / 0)
            await user.say("/* not a command")
        assert "ZeroDivisionError" in user.notice
        await user.say("/again")
        assert [who for who, _ in user.saved] == ["You", "farm"]


async def test_a_ban_holds_when_an_earlier_reply_goes_on(launch):
    async with launch(seed=1) as user:
        await user.say("Tell me about the goat")
        first = user.shown[1][1]
        await user.say("/ban the", *["/continue"] * 4)
        added = user.shown[1][1].removeprefix(first)
        assert added and "the" not in added.lower().split()
        assert user.saved == user.shown


async def test_bans_add_up_and_hold(launch):
    async with launch() as user:
        await user.say("/ban goat", "/ban the hen, barn", "Tell me about the goat")
        assert user.stage.settings.ban == ("goat", "the hen", "barn")
        assert "goat" not in user.shown[-1][1].lower()
        await user.say("/unban GOAT")
    async with launch() as user:
        assert user.stage.settings.ban == ("the hen", "barn")
