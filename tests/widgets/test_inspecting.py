"""The transcript's token cursor and colouring, with real replies."""

import pytest

from tui_markov.history import Exchange, Message
from tui_markov.ui.transcript.tokens import COLOURINGS
from tui_markov.ui.transcript.widget import Transcript


def said(text, role="assistant"):
    return Message(role, "Bot", text, Exchange([]))


def show(transcript, reply, streaming=False):
    message = said(reply.lead if streaming else reply.text)
    transcript.put([message], message.exchange, reply, 0 if streaming else None)
    return transcript.blocks[-1]


def cursor(transcript):
    return transcript.inspected.message, transcript.inspected.number


def styled(transcript, line):
    return list(transcript.render_lines(transcript.outer_size.region)[line])[2:]


def under_cursor(transcript):
    lines = transcript.render_lines(transcript.outer_size.region)
    return "".join(s.text for line in lines for s in line if s.style and s.style.reverse)


async def test_streaming_shows_a_cursor_and_can_be_inspected_meanwhile(mounted, model):
    reply = model.say("the", mode="continue", sentences=0, max_tokens=10_000_000, seed=1)
    transcript, text = Transcript(), "the"
    async with mounted(transcript, size=(30, 6)) as (app, _):
        block = show(transcript, reply, streaming=True)
        for _, token in zip(range(40), reply, strict=False):
            transcript.stream([token])
            text += token.text
            if token.word.strip():
                assert app.text(transcript).rstrip().endswith(f"{token.word}▌")
        transcript.inspect()
        transcript.move_cursor("end")
        assert (block.text, cursor(transcript)) == (text, (block.message, 39))
        transcript.put([block.message._replace(text=text)], block.message.exchange)
        assert "▌" not in app.text(transcript)


@pytest.mark.parametrize("tokens", ["word", "symbol", "char"])
async def test_the_cursor_visits_every_token_of_every_reply_in_view(mounted, model, tokens):
    settings = {"mode": "continue", "sentences": 0, "max_tokens": 40, "tokens": tokens}
    replies = [model.say("the", seed=seed, **settings) for seed in (1, 2)]
    transcript = Transcript()
    async with mounted(transcript, size=(24, 5)) as (_, _):
        messages = [said(reply.text) for reply in replies]
        transcript.load([messages[0], said("go on", "user"), messages[1]])
        transcript.scroll_home(immediate=True)
        transcript.inspect()
        for message, reply in zip(messages, replies, strict=True):
            transcript.give_reply(message, reply)
            for number, token in enumerate(reply):
                assert cursor(transcript) == (message, number)
                assert under_cursor(transcript).strip("↵ ") == token.word.strip()
                assert under_cursor(transcript)
                transcript.move_cursor("right")
        for _ in range(80):
            transcript.move_cursor("up")
        assert transcript.inspected.message is messages[0]


async def test_the_cursor_waits_for_the_first_token(mounted, model):
    reply, transcript = model.say("cat", seed=1), Transcript()
    async with mounted(transcript):
        show(transcript, reply, streaming=True)
        transcript.inspect()
        transcript.move_cursor("end")
        transcript.stream([reply[0], reply[1]])
        assert under_cursor(transcript) == reply[1].word


async def test_a_click_inspects_the_token_under_it(mounted, model):
    reply, transcript = model.say("the", mode="continue", seed=1), Transcript()
    async with mounted(transcript) as (app, pilot):
        block = show(transcript, reply)
        await pilot.click(transcript, (50, 15))
        assert transcript.inspected is None
        await pilot.click(transcript, (3 + len(f"the{reply[0].text} "), 1))
        assert cursor(transcript) == (block.message, 1)
        transcript.put([], block.message.exchange)
        await pilot.pause()
        assert transcript.inspected is None
        assert len(app.posted(Transcript.CursorMoved)) == 2


async def test_only_old_replies_in_view_are_asked_for_and_only_once(mounted, model):
    reply, transcript = model.say("cat", seed=1), Transcript()
    async with mounted(transcript, size=(100, 6)) as (app, pilot):
        transcript.load(said(reply.text) for _ in range(100))
        await pilot.pause()
        assert not app.posted(Transcript.ReplyWanted)
        transcript.colouring = "source"
        transcript.inspect()
        await pilot.pause()
        *_, gone, last = (block.message for block in transcript.blocks)
        assert {m.shown for m in app.posted(Transcript.ReplyWanted)} == {gone, last}
        assert transcript.inspected.awaited
        transcript.give_reply(last, reply)
        transcript.give_reply(gone, None)
        await pilot.pause()
        assert under_cursor(transcript) == reply[0].word
        transcript.move_cursor("left")
        assert transcript.inspected == (gone, None, 0, False)
        assert len(app.posted(Transcript.ReplyWanted)) == 2


@pytest.mark.parametrize("colouring", COLOURINGS)
async def test_tokens_look_like_the_legend_which_needs_no_colour(mounted, model, colouring):
    reply = model.say("the", mode="continue", order=1, sentences=1, seed=4)
    transcript, (title, legend, rank) = Transcript(), COLOURINGS[colouring]
    async with mounted(transcript, size=(200, 6)) as (app, pilot):
        show(transcript, reply)
        transcript.colouring = colouring
        assert title in app.lines(transcript)[-1]
        await app.settle(pilot)
        key = [s.style for s in styled(transcript, 5) if s.text in legend.values()]
        assert len({(style.bold, style.underline) for style in key}) == 4
        cells = [s.style for s in styled(transcript, 1) for _ in s.text]
        end = len(reply.lead)
        for token in reply:
            end += len(token.text)
            assert not token.word.strip() or cells[end - 1] == key[rank(reply, token)]


@pytest.mark.parametrize("how", ["colour", "end"])
async def test_a_long_reply_is_not_read_on_the_event_loop(mounted, model, how):
    reply = model.say("the", mode="continue", sentences=0, max_tokens=3000, seed=1)
    transcript = Transcript()
    async with mounted(transcript) as (app, pilot):
        block = show(transcript, reply)
        if how == "colour":
            transcript.colouring = "order"
        else:
            transcript.inspect()
            transcript.move_cursor("end")
        app.lines(transcript)
        assert block.tokens.read < 100
        await app.settle(pilot)
        if how == "colour":
            assert (
                max(index for _, index in block.tokens.shades)
                == 2999
                > 5 * len(block.tokens.shades)
            )
        else:
            assert cursor(transcript) == (block.message, 2999)
