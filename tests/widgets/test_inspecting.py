"""The transcript's token cursor and colouring, with real replies."""

import pytest

from tui_markov.ui.transcript import COLOURINGS, Entry, Transcript


def said(reply):
    return Entry("bot", "Bot", reply.text, reply=reply)


def styled(transcript, line):
    return list(transcript.render_lines(transcript.outer_size.region)[line])[2:]


def under_cursor(transcript):
    lines = transcript.render_lines(transcript.outer_size.region)
    return "".join(s.text for line in lines for s in line if s.style and s.style.reverse)


async def test_streaming_shows_a_cursor_and_can_be_inspected_meanwhile(stage, model):
    reply = model.say("the", mode="continue", sentences=0, max_tokens=10_000_000, seed=1)
    transcript, text = Transcript(), "the"
    async with stage(transcript, size=(30, 6)) as (app, _):
        entry = transcript.append(Entry("bot", "Bot", reply.lead, reply=reply, shown=0))
        for _, token in zip(range(40), reply, strict=False):
            transcript.stream(entry, [token])
            text += token.text
            if token.word.strip():
                assert app.text(transcript).rstrip().endswith(f"{token.word}▌")
        transcript.inspect(entry, 100)
        assert (entry.text, transcript.inspected) == (text, (entry, 39))
        transcript.replace(entry, Entry("bot", "Bot", entry.text))
        assert "▌" not in app.text(transcript)


@pytest.mark.parametrize("tokens", ["word", "symbol", "char"])
async def test_the_cursor_visits_every_token_of_every_reply_in_view(stage, model, tokens):
    settings = {"mode": "continue", "sentences": 0, "max_tokens": 40, "tokens": tokens}
    entries = [said(model.say("the", seed=seed, **settings)) for seed in (1, 2)]
    transcript = Transcript()
    async with stage(transcript, size=(24, 5)) as (_, _):
        transcript.load([entries[0], Entry("user", "You", "go on"), entries[1]])
        transcript.inspect(entries[0])
        for entry in entries:
            for index, token in enumerate(entry.reply):
                assert transcript.inspected == (entry, index)
                assert under_cursor(transcript).strip("↵ ") == token.word.strip()
                assert under_cursor(transcript)
                transcript.move_cursor("right")
        for _ in range(80):
            transcript.move_cursor("up")
        assert transcript.inspected[0] is entries[0]


async def test_the_cursor_waits_for_the_first_token(stage, model):
    reply, transcript = model.say("cat", seed=1), Transcript()
    async with stage(transcript):
        entry = transcript.append(Entry("bot", "Bot", reply.lead, reply=reply, shown=0))
        transcript.inspect()
        transcript.move_cursor("end")
        transcript.stream(entry, [reply[0], reply[1]])
        assert under_cursor(transcript) == reply[1].word


async def test_a_click_inspects_the_token_under_it(stage, model):
    entry, transcript = said(model.say("the", mode="continue", seed=1)), Transcript()
    async with stage(transcript) as (app, pilot):
        transcript.load([entry])
        await pilot.click(transcript, (50, 15))
        await pilot.click(transcript, (3 + len(f"the{entry.reply[0].text} "), 1))
        assert [message.index for message in app.posted(Transcript.Inspected)] == [1]
        transcript.replace(entry)
        await pilot.pause()
        assert transcript.inspected is None
        assert app.posted(Transcript.InspectionEnded)


async def test_only_old_replies_in_view_are_asked_for_and_only_once(stage, model):
    reply, transcript = model.say("cat", seed=1), Transcript()
    async with stage(transcript, size=(100, 6)) as (app, pilot):
        transcript.load(Entry("bot", "Bot", reply.text) for _ in range(100))
        await pilot.pause()
        assert not app.posted(Transcript.ReplyWanted)
        transcript.colouring = "source"
        transcript.inspect()
        await pilot.pause()
        *_, gone, last = transcript.entries
        assert {m.entry for m in app.posted(Transcript.ReplyWanted)} == {gone, last}
        assert transcript.is_waiting_for(last)
        transcript.give_reply(last, reply)
        transcript.give_reply(gone, None)
        await pilot.pause()
        assert under_cursor(transcript) == reply[0].word
        assert not transcript.is_waiting_for(gone)
        assert len(app.posted(Transcript.ReplyWanted)) == 2


@pytest.mark.parametrize("colouring", COLOURINGS)
async def test_tokens_look_like_the_legend_which_needs_no_colour(stage, model, colouring):
    reply = model.say("the", mode="continue", order=1, sentences=1, seed=4)
    transcript, (title, legend, rank) = Transcript(), COLOURINGS[colouring]
    async with stage(transcript, size=(200, 6)) as (app, pilot):
        transcript.load([said(reply)])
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
async def test_a_long_reply_is_not_read_on_the_event_loop(stage, model, how):
    entry = said(model.say("the", mode="continue", sentences=0, max_tokens=3000, seed=1))
    transcript = Transcript()
    async with stage(transcript) as (app, pilot):
        transcript.load([entry])
        if how == "colour":
            transcript.colouring = "order"
        else:
            transcript.inspect()
            transcript.move_cursor("end")
        app.lines(transcript)
        assert entry.read < 100
        await app.settle(pilot)
        if how == "colour":
            assert max(index for _, index in entry.shades) == 2999 > 5 * len(entry.shades)
        else:
            assert transcript.inspected == (entry, 2999)
