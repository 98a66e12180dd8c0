from pathlib import Path

from tui_markov import Chat, Model
from tui_markov.conversation.events import ReplyRestored, Request


async def test_replies_are_those_of_the_library(launch):
    prompts = ["Tell me about the goat", "why?", "Today the hen..."]
    chat = Chat(Model.open("farm"))
    expected = [chat.say(prompt, seed=5, order=1).text for prompt in prompts]
    async with launch(seed=5, order=1) as user:
        await user.say(*prompts)
        assert [text for _, text in user.shown[1::2]] == expected
        assert user.saved == user.shown
        record = user.chats.history.record(user.chats.history.load(user.chat.id)[1][0].version)
        assert (record.blend[0].name, record.settings["order"], record.seed) == ("farm", 1, 5)


async def test_a_duet_takes_turns_until_stopped(launch):
    async with launch(voice="ANA") as user:
        user.enter("/duet sea: CLEO")
        await user.until(lambda: len(user.chat.exchanges) >= 4)
        user.cancel()
        await user.idle()
        assert [who for who, _ in user.shown[:4]] == ["ANA", "CLEO", "ANA", "CLEO"]
        assert user.saved == user.shown
        user.enter("/duet nobody")
        await user.until(lambda: "nobody" in user.notice)


async def test_the_limits_hold_and_one_that_cannot_is_explained(launch):
    async with launch() as user:
        await user.say("/set contains the goat", "/set max-chars 70", "/set min-words 5", "hello")
        text = user.saved[-1][1]
        assert "the goat" in text.lower()
        assert len(text) <= 70
        assert len(text.split()) >= 5
        await user.say("/set contains zebra", "hello")
        assert "never says 'zebra'" in user.notice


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
        assert user.choices.settings.voice is None
        with monkeypatch.context() as patch:
            patch.setattr(Model, "respond", lambda *_, **__: 1 / 0)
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
        assert user.choices.settings.ban == ("goat", "the hen", "barn")
        assert "goat" not in user.shown[-1][1].lower()
        await user.say("/unban GOAT")
    async with launch() as user:
        assert user.choices.settings.ban == ("the hen", "barn")


async def test_only_a_prompt_that_is_accepted_leaves_the_box(launch):
    async with launch() as user:
        await user.start_endless_reply()
        for refused in ("@nobody hello", "/nothing", "/new chat"):
            user.enter(refused)
        taken = [each.text for each in user.heard(Request) if each.action == "take draft"]
        assert taken == ["Today the"] and "takes nothing" in user.notice


async def test_commands_act_on_the_inspected_reply(launch):
    async with launch() as user:
        await user.say("the goat", "the hen")
        user.turns.inspected = user.chat.exchanges[0]
        await user.say("/again")
        assert [len(exchange.versions) for exchange in user.chat.exchanges] == [2, 1]
        assert user.saved == user.shown


async def test_cancelling_undoes_one_thing_at_a_time(launch):
    async with launch() as user:
        await user.start_endless_reply()
        user.enter("/edit")
        user.cancel()
        await user.idle()
        assert user.chat.exchanges[0].version.reply.stopped
        user.cancel()
        assert user.heard(Request)[-1] == Request("stop editing")
        await user.say("/ban goat")
        user.cancel()
        assert user.notice == ""


async def test_a_reply_is_restored_until_its_file_changes(launch):
    (path := Path("notes.txt").absolute()).write_text("The cat sat on the mat. The dog sat too.")
    async with launch(str(path)) as user:
        await user.say("cat")
        await user.turns.restore(user.messages[1])
        path.write_text("Something else entirely.")
        await user.turns.restore(user.messages[1])
        before, after = user.heard(ReplyRestored)
        assert (before.reply.text, after.reply) == (user.shown[1][1], None)


async def test_an_export_never_replaces_a_file(launch):
    async with launch() as user:
        await user.say("the ../goat", "/export", "/export", "/export the-goat.md")
        assert sorted(path.name for path in Path().iterdir()) == ["the-goat-2.md", "the-goat.md"]
        assert "File exists" in user.notice
        assert user.shown[1][1] in Path("the-goat.md").read_text(encoding="utf-8")
