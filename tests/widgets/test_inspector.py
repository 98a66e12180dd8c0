import re
import threading

import pytest

from tui_markov import Model, Token
from tui_markov.answering.score import BASE, weights
from tui_markov.history import Exchange, Message, SavedReply, Version
from tui_markov.ui.inspector import figures, panes, reasons
from tui_markov.ui.inspector.next_token import NextToken, chart
from tui_markov.ui.inspector.passage import PassageDialog
from tui_markov.ui.inspector.reasons import in_plain_words
from tui_markov.ui.inspector.widget import Inspector
from tui_markov.ui.transcript.tokens import ReplyTokens
from tui_markov.ui.transcript.widget import Inspected


def at(tokens, number):
    saved = SavedReply("text", "Bot", "continue", token_count=7, sources=3, longest_copy=4)
    exchange = Exchange([Version("", saved)])
    return Inspected(Message("assistant", "Bot", saved.text, exchange), tokens, number)


@pytest.fixture
def greeting():
    """After `Hello,` come `World!` twice and `[/]` once; top-k leaves only the first."""
    model = Model.from_text("Hello, World! Hello, [/] Hello, World!", title="a [/] b")
    reply = model.say("Oh Hello,", mode="continue", order=2, top_k=1)
    return ReplyTokens(reply)


def squeezed(app, widget):
    return " ".join(app.text(widget).replace("│", " ").split())


@pytest.mark.parametrize("size", [(120, 40), (80, 24), (40, 16)])
async def test_the_inspector_shows_odds_ladder_and_source(mounted, greeting, size):
    inspector, shown = Inspector(), ""
    async with mounted(inspector, size=size) as (app, pilot):
        inspector.show(at(greeting, 0))
        await app.settle(pilot)
        for _ in range(3):
            shown += squeezed(app, inspector)
            await pilot.press("space")
        for fact in "▸World! 2 67% 100%", "[/] 1 33% cut", "▸1 Hello, 3", "Source a [/] b":
            assert fact in shown
        assert "Hello, never" in shown
        assert "top-k 1" in shown
        if size[0] >= 80:
            for words in "chance at top-k 1", "0.0 bits: it was certain", "At a seam", "shortens":
                assert words in shown
            assert "continue · 3 sources · longest copy 4 words" in shown


async def test_equal_chances_have_one_column_and_a_banned_word_is_not_offered(mounted, model):
    tokens, inspector = ReplyTokens(model.say("sat on the", mode="continue", seed=1)), Inspector()
    rival = next(each.token for each in tokens.token(0).candidates() if not each.drawn)
    inspector.ban = [f"on the {rival}"]
    seam = next(n for n in range(1, tokens.count) if tokens.token(n).run)
    async with mounted(inspector, size=(80, 24)) as (app, pilot):
        inspector.show(at(tokens, 0))
        await app.settle(pilot)
        assert "count chance Backoff" in squeezed(app, inspector)
        offered = {each.token for each in inspector.findings.candidates}
        assert {each.token for each in tokens.token(0).candidates()} - offered == {rival}
        inspector.show(at(tokens, seam))
        await app.settle(pilot)
        assert "Seam here the reply jumps" in squeezed(app, inspector)


async def test_choosing_a_candidate_by_number_highlight_or_click(mounted, greeting):
    inspector = Inspector()
    async with mounted(inspector, size=(80, 24)) as (app, pilot):
        inspector.show(at(greeting, 0))
        await app.settle(pilot)
        await pilot.press("1", "9", "j", "j", "enter", "left")
        await pilot.click(inspector, (6, 5))
        await app.settle(pilot)
        chosen = [message.candidate.token for message in app.posted(Inspector.Chosen)]
        assert chosen == ["World!", "[/]", "[/]"]
        assert [message.direction for message in app.posted(Inspector.Moved)] == ["left"]
        await pilot.press("m")
        assert isinstance(app.screen, PassageDialog)
        await pilot.press("escape")
        assert app.focused is inspector


async def test_a_reply_whose_corpus_has_gone(mounted):
    inspector = Inspector()
    async with mounted(inspector) as (app, pilot):
        inspector.show(at(None, 0))
        await pilot.press("m", "enter", "j")
        await app.settle(pilot)
        assert "changed or gone" in squeezed(app, inspector)
        assert "7 tokens · continue · 3 sources" in squeezed(app, inspector)
        assert not app.posted(Inspector.Chosen)


def test_an_answer_says_how_it_was_made(model):
    reply = model.say("moon?", mode="reply", seed=1)
    summary = " ".join(line.plain for line in panes.summary(reply, reply[0], 300, 1))
    for fact in "Picked for the prompt", "used “moon”", f"best of {reply.candidates:,}":
        assert fact in summary
    assert f"as it {in_plain_words(reply.reasons[0])}" in summary


def test_a_word_that_the_corpus_lacks_is_named_with_its_stand_in():
    reply = Model.from_text("I love a pie. The night is long.").say("Do you like pizza?", seed=1)
    assert "never seen “pizza”; tried “pie”" in panes.why(reply, 80, 8)[0].plain


async def test_w_shows_why_the_reply_won(mounted, model):
    reply, inspector = model.say("moon?", mode="reply", seed=1), Inspector()
    async with mounted(inspector, size=(80, 24)) as (app, pilot):
        inspector.show(at(ReplyTokens(reply), 0))
        inspector.focus()
        await app.settle(pilot)
        await pilot.press("w")
        assert all(in_plain_words(reason) in app.text(inspector) for reason in reply.reasons)
        await pilot.press("w")
        assert "Candidates" in app.text(inspector)


@pytest.mark.parametrize("tokens", ["word", "symbol", "char"])
def test_panes_keep_to_their_room_and_mark_the_token(model, tokens):
    reply = model.say("", tokens=tokens, order=8, sentences=0, max_tokens=40, temperature=2, seed=2)
    for token in reply:
        found = token.candidates(50)
        drawn = [each.drawn for each in found].index(True)
        for width, height in (30, 3), (50, 12):
            odds = panes.candidates(found, drawn, ["temperature 2"], width, height)
            ladder = panes.ladder(token.ladder(), token, reply.settings, width, height)
            source = panes.source(token, False, width, height)
            for lines in odds, ladder, source:
                assert len(lines) <= height
                assert max(line.cell_length for line in lines) <= width
            assert [sum("▸" in line.plain for line in pane) for pane in (odds, ladder)] == [1, 1]
            marks = [
                line.plain[span.start : span.end]
                for line in source
                for span in line.spans
                if "reverse" in span.style
            ]
            assert "".join(marks).strip("↵ ") == token.word.strip()


async def test_the_next_token_panel_ends_on_the_latest_token(mounted, greeting):
    panel = NextToken()
    async with mounted(panel, size=(20, 8)) as (app, pilot):
        panel.show(greeting.reply, greeting.token(1))
        panel.show(greeting.reply, greeting.token(0))
        await app.settle(pilot)
        lines = [line.strip("│ ").split() for line in app.lines(panel)[1:4]]
        assert lines == [["after", "“Hello,”"], ["▸World!", "███", "100%"], ["[/]", "cut"]]


async def test_the_next_token_panel_rests_on_the_most_open_choice(mounted):
    panel, model = NextToken(), Model.from_text("a b c x\na b d x\na b e x", format="lines")
    async with mounted(panel, size=(24, 8)) as (app, pilot):
        panel.show(model.say("a", mode="continue", sentences=1, seed=1))
        await app.settle(pilot)
        assert "Most open choice" in app.text(panel) and "after “a b”" in app.text(panel)
        assert app.text(panel).count("33%") == 3
        panel.show(model.say("b c", mode="continue", sentences=1, seed=1))
        await app.settle(pilot)
        assert "no choice" in app.text(panel) and "100%" not in app.text(panel)


def test_kneser_neys_odds_are_headed_by_the_longest_context(model):
    settings = {"mode": "continue", "sentences": 0, "max_tokens": 200, "seed": 1}
    reply = model.say("the", smoothing="kneser-ney", max_copy=0, **settings)
    token = next(token for token in reply if token.order == 0)
    lines = [line.plain for line in chart(token, 30, 8, mixed=True)]
    assert lines[0].startswith("after “") and lines[-1] == "all orders mixed"


async def test_slow_odds_hold_up_no_key_and_a_choice_waits_for_them(mounted, greeting, monkeypatch):
    def slowly(token, *arguments):
        assert released.wait(10)
        return candidates(token, *arguments)

    released, candidates, inspector, panel = (
        threading.Event(),
        Token.candidates,
        Inspector(),
        NextToken(),
    )
    monkeypatch.setattr(Token, "candidates", slowly)
    async with mounted(inspector, panel, size=(80, 24)) as (app, pilot):
        panel.show(greeting.reply, greeting.token(0))
        inspector.show(at(greeting, 1))
        inspector.show(at(greeting, 0))
        await pilot.press("2", "left")
        assert app.posted(Inspector.Moved) and not app.posted(Inspector.Chosen)
        released.set()
        await app.settle(pilot)
        (chosen,) = app.posted(Inspector.Chosen)
        assert (chosen.number, chosen.candidate.token) == (0, "[/]")


def test_figures():
    shares = 0, 0.0001, 0.004, 0.05, 0.999, 1
    assert [*map(figures.percent, shares)] == ["0%", "<.1%", "0.4%", "5%", ">99%", "100%"]
    assert [figures.tail("日本語の文", width) for width in (4, 5, 10)] == [
        "…文",
        "…の文",
        "日本語の文",
    ]


def test_a_picked_word_is_not_explained_as_a_roll(model):
    reply = model.say("moon?", mode="reply", seed=1)
    token = reply[0]
    assert panes.summary(reply, token, 76, 1)[0].plain.startswith("Picked for the prompt, not roll")
    assert "played no part" in panes.surprise(token.candidates()[0], 14, 76, True).plain
    ladder = panes.ladder(token.ladder(), token, reply.settings, 31, 6)
    assert ladder[-1].plain == "not used: this was picked"
    assert chart(token, 20, 3, False)[0].plain == "picked, not rolled"


def test_every_feature_has_plain_words():
    for name in weights().keys() - {BASE}:
        if pairing := re.fullmatch(r"(?:meets (.+)|follows up) with (.+)", name):
            assert pairing[1] in {None, *reasons.PROMPTS} and pairing[2] in reasons.ANSWERS
        else:
            assert name in reasons.FEATURES
        assert not re.search("seam|clause|graft|splice|prompt", in_plain_words(name))
        assert len(in_plain_words(name)) <= 59
