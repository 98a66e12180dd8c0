import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from tui_markov import library
from tui_markov.conversation import events
from tui_markov.conversation.adding import AddForm, TextToAdd
from tui_markov.conversation.events import CorporaListed, Working, YesOrNo
from tui_markov.conversation.forgetting import forget_passage
from tui_markov.history import Part, preferences
from tui_markov.library.catalogue import catalogue


def names():
    return {entry.name for entry in library.entries() if entry.state == "ready"}


@pytest.fixture
def book_server(monkeypatch):
    """Serves an invented text in the place of `alice`, after one failure."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_response(200 if len(requests) > 1 else 404)
            self.send_header("Content-Type", "text/plain")
            self.end_headers()
            self.wfile.write(b"The kettle sang all day, and the cat sat by the stove.\n\n" * 3000)

        def log_message(self, *_):
            pass

    requests = []
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        url = f"http://127.0.0.1:{server.server_port}/book.txt"
        monkeypatch.setitem(catalogue(), "alice", catalogue()["alice"]._replace(downloads=[url]))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield requests
        server.shutdown()


async def test_a_download_is_asked_for_once(launch, book_server):
    preferences.remember(blend=(Part("farm"),))
    async with launch("alice") as user:
        question = await user.question(YesOrNo)
        assert "public domain" in question.text
        question.answer(None)
        await user.idle()
        assert (book_server, user.choices.blend) == ([], (Part("farm"),))

        user.enter("/corpus alice")
        (await user.question(YesOrNo)).answer(True)
        await user.idle()
        assert "404" in user.notice and "alice" not in names()

        await user.say("/corpus alice")
        assert (user.model.name, len(book_server)) == ("alice", 2)


async def test_adding_survives_a_bad_source_a_cancelled_read_and_a_taken_name(launch):
    Path("more.txt").write_text("The walrus naps on the reef.")
    async with launch() as user:
        user.enter("/add")
        (await user.question(TextToAdd)).answer(AddForm("nowhere.txt"))
        question = await user.question(TextToAdd)
        assert "nowhere.txt" in question.problem
        question.answer(AddForm("more.txt"))
        (await user.question(Working)).answer(None)
        assert (await user.question(TextToAdd)).preview is None
        question.answer(AddForm("more.txt"))
        assert (await user.question(TextToAdd)).preview.suggested_name == "more"
        question.answer(AddForm("more.txt", name="sea"))
        assert (await user.question(TextToAdd)).can_append
        question.answer(AddForm("more.txt", name="sea", append=True))
        await user.idle()
        assert user.model.name == "sea" and "walrus" in user.model.corpus.texts()[-1]


async def test_in_a_blend_the_part_with_the_passage_forgets(launch):
    async with launch(mode="continue", max_tokens=2) as user:
        await user.say("/blend sea", "Today the whale")
        passage = next(text for text in user.model.corpus.texts() if "whale" in text)
        user.do(forget_passage, user.session, user.chat.exchanges[0], passage)
        (await user.question(YesOrNo)).answer(True)
        await user.idle()
        assert "'sea' forgot" in user.notice and len(user.choices.ready.blend) == 2
        assert passage not in user.model.corpus.texts()


async def test_in_a_blend_a_later_part_forgets_what_it_learned(launch):
    for name in ("one.txt", "two.txt"):
        Path(name).write_text(f"Dinner is at eight in room {name}.")
    library.learn("two.txt", "The quokka smiles.")
    async with launch("one.txt") as user:
        await user.say("/blend two.txt", "quokka")
        user.do(forget_passage, user.session, user.chat.exchanges[0], "The quokka smiles.")
        (await user.question(YesOrNo)).answer(True)
        await user.idle()
        assert not library.learned_by("two.txt")


async def test_a_file_is_listed_once_open_but_cannot_forget(launch):
    Path("family.txt").write_text("Dinner is at eight.")
    async with launch("family.txt") as user:
        assert "family.txt" in [each.title for each in user.heard(CorporaListed)[-1].corpora]
        await user.say("dinner")
        user.do(forget_passage, user.session, user.chat.exchanges[0], "Dinner is at eight.")
        await user.idle()
        assert "tui-markov add" in user.notice


@pytest.fixture
def export(tmp_path):
    for title in ("Boats", "Hens"):
        (tmp_path / "export" / title).mkdir(parents=True)
        (tmp_path / "export" / title / "_chat.txt").write_text(f"1/4/23, 7:02 PM - Ana: to {title}")
    (tmp_path / "export/notes.txt").write_text("Not a message.")
    return str(tmp_path / "export")


async def test_adding_an_export_asks_which_chat_and_shows_samples(launch, export):
    async with launch() as user:
        user.enter("/add")
        (await user.question(TextToAdd)).answer(AddForm(export))
        which = await user.question(events.OneOf)
        assert which.options == ["All 2 chats", "Boats (1)", "Hens (1)"]
        which.answer(2)
        preview = (await user.question(TextToAdd)).preview
        assert (preview.suggested_name, preview.passages) == ("hens", ["Ana: to Hens"])
        assert preview.skipped == ["Skipped as not messages: notes.txt."]


async def test_opening_a_folder_names_what_was_skipped(launch, export):
    async with launch(export) as user:
        assert user.notice == "Skipped as not messages: notes.txt."
