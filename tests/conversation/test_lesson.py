import threading
from pathlib import Path

import pytest

from tui_markov import Model
from tui_markov.conversation.lesson import views
from tui_markov.conversation.lesson.letters import Letters
from tui_markov.conversation.lesson.page import FIVE_LINES
from tui_markov.conversation.lesson.running import OpenPage
from tui_markov.conversation.lesson.views import Action

PAGES = ["counting", "drawing", "letters", "order", "backoff", "temperature", "answering", "llm"]


class Student:
    def __init__(self, user):
        self.user = user

    async def enter(self, command):
        self.user.events.clear()
        self.user.enter(command)
        await self.user.until(lambda: any(page.view for page in self.user.heard(OpenPage)))
        self.page = self.user.heard(OpenPage)[-1]
        return self.page.view

    async def do(self, kind, number=0, text=""):
        """The view that the action leads to."""
        views_before = [self.page.view]
        self.page.answer(Action(kind, number, text))
        if kind in ("turn", "open"):  # The page's last view is shown at once.
            heard = len(self.user.events)
            await self.user.until(lambda: len(self.user.events) > heard + 1)
        await self.user.until(lambda: self.page.view and self.page.view is not views_before[0])
        return self.page.view

    async def open(self, name):
        return await self.do("open", PAGES.index(name))


async def test_the_tour_goes_both_ways_and_leaves_no_trace(launch):
    async with launch(order=7, temperature=3, voice="ANA") as user:
        student, settings = Student(user), user.choices.settings
        facts = [(await student.enter("/tour")).facts]
        facts += [(await student.do("turn", 1)).facts for _ in PAGES]
        assert [each.split(" · ", 2)[::2] for each in facts[:8]] == [
            ["the five lines"],
            ["the five lines"],
            ["farm"],
            ["farm", "order 0"],
            ["farm", "order 5"],
            ["the five lines", "temperature 1"],
            ["farm", "order 2"],
            ["the five lines", "order 1"],
        ]
        assert (await student.do("turn", -1)).figure.pieces
        student.page.answer(None)
        await user.idle()
        assert (user.choices.settings, user.chat.exchanges, user.titles) == (settings, [], [])


async def test_an_edit_changes_the_counts_the_rolls_and_the_temperature_page(launch):
    async with launch() as user:
        student = Student(user)
        view = await student.enter("/tour")
        assert view.figure.counts == Model.from_text(FIVE_LINES, format="lines").table(order=1)
        assert view.caption == "“warm” is followed by “socks” 3 times, “milk” once, “pizza” once."
        view = await student.do("edit", text="go [b]\ngo [b]\ngo \x1b[31m🎸")
        assert view.figure.counts["go"] == {"[b]": 2, "🎸": 1}
        await student.open("drawing")
        assert (await student.do("try")).figure.drawn.token == "go"
        roll = (await student.do("try")).figure
        assert roll.drawn.token == ("[b]" if roll.number < 2 / 3 else "🎸")
        assert "has read" in (await student.do("try")).caption
        await student.open("temperature")
        odds = (await student.do("adjust", 1)).figure.odds
        assert [each.after for each in odds.likeliest] == pytest.approx([0.8, 0.2])
        await student.do("adjust", 1)
        rows = (await student.do("adjust", 1)).figure.odds.likeliest
        assert [(each.token, each.after) for each in rows] == [("[b]", 1), ("🎸", 0)]
        await student.open("counting")
        assert "nothing to count" in (await student.do("edit", text=" \n")).caption
        assert (await student.open("drawing")).facts.startswith("the five lines")


async def test_a_prompt_opens_the_page_that_continues_it(launch):
    async with launch(seed=1) as user:
        student = Student(user)
        figure = (await student.enter("/tour Today the hen")).figure
        assert (figure.lead, figure.forced[0]) == ("Today the hen ", 0)
        assert figure.forced[8] > figure.forced[2]
        await student.open("backoff")
        view = await student.do("edit", text="my robot feeds the")
        assert [rung.context for rung in view.figure.rungs if rung.used] == ["feeds the"]
        assert "dropped 2 words" in view.caption and "Punctuation is part" in view.idea
        view = await student.open("llm")
        (_, first), (_, second) = view.figure.texts
        assert first == second and "same chances" in view.figure.verdict
        tokens, odds = (await student.do("edit", text="Hello")).figure.texts[1]
        assert (tokens[0], odds) == (("Hello", False), first)


async def test_no_page_offers_a_banned_word(launch):
    async with launch(ban=["socks", "goat"]) as user:
        student = Student(user)
        await student.enter("/tour")
        for name in PAGES[::-1]:
            assert not {"socks", "goat"} & set(repr((await student.open(name)).figure).split("'"))


@pytest.mark.parametrize(
    "text", ["hi", "Ana\nBen\nCleo\nDan\n" * 9, "猫が好きです。犬も好きです。"]
)
async def test_every_page_has_a_figure_on_an_odd_corpus(launch, text):
    Path("odd.txt").write_text(text, encoding="utf-8")
    async with launch("odd.txt") as user:
        student = Student(user)
        await student.enter("/tour")
        for name in PAGES[1:]:
            assert (await student.open(name)).figure, student.page.view.caption


async def test_stepping_and_the_heat_map_use_the_real_settings(launch):
    settings = {"voice": "BEN", "temperature": 0.5, "order": 3}
    async with launch(**settings) as user:
        student = Student(user)
        view = await student.enter("/step my robot feeds the")
        assert view.facts == "BEN · farm · words · order 3 · temperature 0.5"
        assert "Backed off from order 3 to 2" in view.caption and "Punctuation" in view.idea
        chances = {each.token: each.after for each in view.figure.odds.likeliest}
        assert chances == pytest.approx(user.model.next_tokens("robot feeds the", **settings))
        roll = (await student.do("try")).figure
        assert [text for text, marked in roll.said if marked] == [" feeds", " the"]
        assert roll.coming.context.context.endswith(roll.drawn.token)
        assert (await student.do("undo")).figure == view.figure
        assert "order 2" in (await student.do("adjust", 1)).facts
        student.page.answer(None)
        await user.idle()
        figure = (await student.enter("/heatmap")).figure
        wanted = user.model.next_tokens("h", **settings | {"tokens": "char", "order": 1})
        assert figure.chances["h"] == pytest.approx(wanted)
        assert user.choices.settings.order == 3


async def test_a_slow_page_can_be_left(launch, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(Letters, "view", lambda _: released.wait(20) and views.View())
    async with launch() as user:
        student = Student(user)
        await student.enter("/tour")
        student.page.answer(Action("open", PAGES.index("letters")))
        await user.until(lambda: student.page.title == "Letters")
        assert student.page.view is None and "counts the letters" in student.page.opening.idea
        student.page.answer(Action("open", 0))
        await user.until(student.page.actions.empty)
        assert isinstance(student.page.view.figure, views.Graph)
        student.page.answer(None)
        await user.idle()
        released.set()


@pytest.mark.parametrize(
    ("text", "question", "title"),
    [
        (
            "The sun heats the water in the sea. Then the water rises.",
            "What is the water?",
            "small",
        ),
        ("Ana\nBen\nCleo\nDan\n" * 9, "Do you like pizza?", "the five lines"),
    ],
)
async def test_the_last_pages_suit_a_small_text(launch, text, question, title):
    Path("small.txt").write_text(text)
    async with launch("small.txt", seed=1) as user:
        student = Student(user)
        await student.enter("/tour")
        view = await student.open("answering")
        assert (view.text, view.facts.split(" · ")[0]) == (question, title) and view.figure.reasons
        (_, first), (_, second) = (await student.open("llm")).figure.texts
        assert first == second and first.likeliest[0][:2] == ("socks", 3)
