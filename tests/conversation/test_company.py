"""Queued prompts, `@name`, scenes, names and sharing."""

from itertools import pairwise, product
from pathlib import Path

import pytest
from PIL import Image

from tui_markov import library
from tui_markov.conversation import commands
from tui_markov.conversation.events import Request
from tui_markov.conversation.welcome import greeting
from tui_markov.reading import read_text

NAMES = "\n".join(
    map("".join, product(["Ma", "Li", "Ro", "Sa"], "rnlt", ["a", "ina", "ona", "el"]))
)


@pytest.fixture
def group():
    people = ["Jake 🎸", "Ana Lopez", "Ben", "Cleo", "Dot"]
    lines = (f"1/4/23, 7:02 PM - {people[n % 5]}: the boat is {n} days late" for n in range(40))
    library.store(
        "WhatsApp Chat with Boats", read_text("\n".join(lines), title="WhatsApp Chat with")
    )
    return "WhatsApp Chat with Boats"


def speakers(user):
    return [who for who, _ in user.shown]


async def test_prompts_sent_during_a_reply_are_saved_and_answered_in_order(launch):
    async with launch() as user:
        await user.start_endless_reply()
        user.choices.change(mode="reply", sentences=None, max_tokens=None, speed=0)
        user.enter("the goat")
        user.enter("@ben the hen")
        await user.until(lambda: len(user.saved) == 3)
        user.cancel()
        await user.idle()
        assert speakers(user) == ["You", "farm", "You", "farm", "You", "BEN"]
        assert user.saved == user.shown


async def test_a_new_chat_leaves_a_queued_prompt_in_the_old_one(launch):
    async with launch() as user:
        await user.start_endless_reply()
        user.enter("the goat")
        old = user.chat
        await user.say("/new")
        assert user.shown == [] and old.exchanges[-1].version.prompt == "the goat"


async def test_a_mention_asks_one_speaker_once(launch, group):
    async with launch(group) as user:
        await user.say("@ana lopez, is it late?", "/again", "@jake how late?")
        assert speakers(user) == ["You", "Ana Lopez", "You", "Jake 🎸"]
        assert user.choices.settings.voice is None
        await user.say("what do you think @cleo?", "mail @ noon to me@cleo or @nobody")
        assert speakers(user)[5] == "Cleo" and user.chat.exchanges[-1].version.reply
        assert commands.completions(user.session, "hi @cl")[0].draft == "hi @Cleo "
        await user.say("@bem hello")
        assert "no speaker called 'bem'" in user.notice and len(user.shown) == 8
        assert [c.draft for c in commands.completions(user.session, "@lo")] == ["@Ana Lopez "]


async def test_with_no_speakers_a_mention_is_text(launch):
    library.store("notes", read_text("The boat is late. Nobody knows why."))
    async with launch("notes") as user:
        await user.say("@ana is the boat late?")
        assert speakers(user) == ["You", "notes"]
        await user.say("/scene")
        assert "needs several speakers" in user.notice


@pytest.mark.parametrize("at_launch", [True, False])
async def test_a_part_of_a_name_chooses_the_whole_voice(launch, group, at_launch):
    async with launch(group, **({"voice": "jake"} if at_launch else {})) as user:
        await user.say(*["/voice jake"] * (not at_launch))
        assert user.choices.settings.voice == "Jake 🎸"


async def test_in_a_scene_each_answers_the_last_and_the_user_may_join(launch, group):
    async with launch(group) as user:
        user.enter("/scene ben cleo and jake")
        await user.until(lambda: len(user.chat.exchanges) >= 5)
        user.enter("@dot are you there?")
        await user.until(lambda: "You" in speakers(user)[:-2])
        user.cancel()
        await user.idle()
        who, lines = speakers(user), user.chat.exchanges
        assert who[:3] == ["Ben", "Cleo", "Jake 🎸"] and who[who.index("You") + 1] == "Dot"
        assert all(a != b for a, b in pairwise(who)) and user.saved == user.shown
        assert lines[1].version.prompt == lines[0].version.reply.text
        assert user.chat.title == "Ben, Cleo, Jake 🎸"
        user.turns.inspected = lines[1]
        await user.say("/again")
        assert [version.reply.speaker for version in lines[1].versions] == ["Cleo", "Cleo"]


async def test_a_scene_gathers_a_speakers_partners_and_waits_for_a_draft(launch, group):
    async with launch(group) as user:
        user.turns.held = True
        user.enter("/scene ben")
        await user.until(lambda: user.saved)
        assert {guest.voice for guest in user.turns.scene.guests} > {"Ben", "Ana Lopez", "Cleo"}
        user.enter("hello all")
        await user.until(lambda: len(user.saved) == 3)
        assert speakers(user)[:2] == ["Ben", "You"]


async def test_a_duet_finds_a_speaker_of_another_corpus(launch, monkeypatch):
    monkeypatch.setattr("tui_markov.conversation.speakers._MOST_WORDS_SEARCHED", 20_000)
    async with launch() as user:
        user.enter("/duet cleo")
        await user.until(lambda: len(user.shown) > 2)
        assert speakers(user)[:3] == ["farm", "CLEO", "farm"]


async def test_a_list_of_names_gives_ten_and_then_ten_more(launch):
    library.store("hens", read_text("\n".join(NAMES.split()[::3] + NAMES.split()[1::7])))
    async with launch("hens", order=1) as user:
        await user.say("give me ten names", "", "three names")
        first, more, three = (text.split("\n") for who, text in user.shown if who == "hens")
        assert [len(first), len(more), len(three)] == [10, 10, 3]
        assert len({*first, *more, *three}) == 23 and speakers(user).count("You") == 2


async def test_sharing_copies_the_last_messages_or_draws_them(launch, group):
    async with launch(group) as user:
        await user.say("/share")
        assert "nothing to share" in user.notice
        await user.say("hello", "@jake late?", "/share 2", "/share picture", "/share picture")
        [copied] = [each.text for each in user.heard(Request) if each.action == "copy"]
        assert copied == f"You: @jake late?\nJake 🎸: {user.shown[-1][1]}"
        assert sorted(path.name for path in Path().iterdir()) == ["hello-2.png", "hello.png"]
        with Image.open("hello.png") as picture:
            assert len(picture.getcolors(10_000)) > 20
        await user.say("/share notes.txt")
        assert "ends in .png" in user.notice


async def test_the_welcome_suits_the_corpus(launch, group):
    async with launch(group) as user:
        heading, _, suggestions = greeting(user.choices.state.model)
        assert heading == "Chat with Jake 🎸, Ana Lopez, Ben and 2 more"
        assert [text for text, _ in suggestions[-2:]] == ["/scene", "/duet hamlet"]


async def test_a_corpus_added_by_another_program_is_noticed(launch):
    async with launch() as user:
        library.store("notes", read_text("The boat is late."))
        await user.corpora.update_if_changed()
        assert user.corpora.entry("notes")
