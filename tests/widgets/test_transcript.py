from tui_markov.history import Exchange, Message
from tui_markov.ui.transcript import layout
from tui_markov.ui.transcript.widget import Transcript


def said(role, speaker, text, label=""):
    return Message(role, speaker, text, Exchange([]), label)


def append(transcript, message):
    transcript.put([message], message.exchange)


def chat(count):
    words = "and a good many more words that need wrapping "
    return [said("user", f"Who{n}", f"message{n} {words * (n % 4)}") for n in range(count)]


async def drag(pilot, transcript, start, stop):
    await pilot.mouse_down(transcript, start)
    await pilot.hover(transcript, stop)
    await pilot.mouse_up(transcript, stop)


async def test_a_long_chat_opens_at_the_bottom_with_little_wrapped(mounted, monkeypatch):
    wrapped, rows = [], layout.Rows
    monkeypatch.setattr(layout, "Rows", lambda *given: wrapped.append(1) or rows(*given))
    transcript = Transcript()
    async with mounted(transcript) as (app, pilot):
        transcript.load(chat(10_000))
        await pilot.pause()
        assert "message9999" in app.text(transcript)
        transcript.scroll_home(immediate=True)
        await pilot.pause()
        assert "Who0" in app.lines(transcript)[0]
        assert len(wrapped) < 60


async def test_scrolling_up_holds_its_place_and_the_bottom_follows(mounted):
    transcript = Transcript()
    async with mounted(transcript) as (app, pilot):
        transcript.load(chat(200))
        for _ in range(5):
            before = app.lines(transcript)
            transcript.scroll_relative(y=-15, immediate=True)
            assert app.lines(transcript)[15:] == before[:5]
        before = app.lines(transcript)
        append(transcript, said("note", "", "news"))
        transcript.put([], transcript.blocks[0].message.exchange)
        await pilot.pause()
        assert app.lines(transcript) == before
        transcript.scroll_end(immediate=True, animate=False)
        append(transcript, said("note", "", "latest"))
        assert "latest" in app.text(transcript)


async def test_resizing_keeps_the_place(mounted):
    transcript = Transcript()
    async with mounted(transcript) as (app, pilot):
        transcript.load([*chat(50), said("assistant", "B", " ".join(f"語{n}" for n in range(900)))])
        transcript.scroll_relative(y=-40, immediate=True)
        first = app.lines(transcript)[0].split()[1]
        for size in (24, 10), (110, 20), (60, 20):
            await pilot.resize_terminal(*size)
            await pilot.pause()
            assert first in app.lines(transcript)[0].split()


async def test_a_selection_is_the_text_as_written(mounted):
    text = "one two three four five six seven\n\tindented 日本語 [/] end"
    transcript = Transcript()
    async with mounted(transcript, size=(24, 20)) as (app, pilot):
        transcript.load([said("user", "You", text), said("user", "You", "second")])
        await drag(pilot, transcript, (7, 1), (22, 4))
        await drag(pilot, transcript, (6, 7), (3, 1))
        selected = [message.text for message in app.posted(Transcript.Selected)]
        assert selected == [text[4:], f"{text}\n\nsec"]


async def test_outside_text_is_shown_as_text(mounted):
    transcript = Transcript()
    async with mounted(transcript) as (app, _):
        append(transcript, said("assistant", "a [/] b", "[Enter Hamlet]\x1b[31m!", "[b]label"))
        assert app.lines(transcript)[:2] == [" │ a [/] b  [b]label", " │ [Enter Hamlet]!"]


async def test_a_label_with_no_room_goes_below_whole(mounted):
    transcript = Transcript()
    async with mounted(transcript, size=(30, 10)) as (app, _):
        append(
            transcript, said("assistant", "Hamlet", "Ay.", "reply · 14 tokens · 3 sources · 2/3")
        )
        assert app.lines(transcript)[2:4] == [" │ reply · 14 tokens", " │ 3 sources · 2/3"]


async def test_replacing_and_removing(mounted):
    transcript = Transcript()
    async with mounted(transcript) as (app, _):
        transcript.load(chat(3))
        first, second, third = (block.message.exchange for block in transcript.blocks)
        transcript.put([said("note", "", "instead")._replace(exchange=second)], second)
        transcript.put([], first)
        transcript.remove_exchanges({third})
        assert app.text(transcript).strip() == "instead"
