import gzip
import json
import socket
import zipfile
from itertools import pairwise
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest

from tui_markov import library
from tui_markov.cli import main
from tui_markov.errors import CorpusError
from tui_markov.library.proxies import proxy_for
from tui_markov.progress import CancelledError
from tui_markov.version import VERSION

STORY = "The kettle sang all night.\n\nNobody in the house could sleep."
PASSAGES = STORY.split("\n\n")
START = "Title: The Kettle\n\n*** START OF THE PROJECT GUTENBERG EBOOK THE KETTLE ***\n\n"
BOOK = f"{START}{STORY}\n\n*** END OF THE PROJECT GUTENBERG EBOOK THE KETTLE ***\n\nA licence.\n"
ORWELL = "/gutenberg.net.au/ebooks01/0100021.txt"
WIKIPEDIA = "/en.wikipedia.org/w/api.php"


def texts(*sources):
    return [passage.text for passage in library.fetch(sources)]


def book_path(number):
    return f"/www.gutenberg.org/cache/epub/{number}/pg{number}.txt"


def article(**page):
    return json.dumps({"query": {"pages": [page]}})


def test_redirects_are_followed_and_compression_undone(server):
    server.serve("/kettle.txt", gzip.compress(STORY.encode()), Content_Encoding="gzip")
    assert texts(server.serve("/old", "", 302, Location="/kettle.txt")) == PASSAGES
    assert server.requests[0][1]["User-Agent"].startswith("tui-markov/")


def test_a_web_page_is_read_whatever_its_address_ends_in(server):
    page = "<html><body><script>x()</script><p>The kettle sang all night.</p></body></html>"
    assert texts(server.serve("/view.php", page)) == PASSAGES[:1]


def test_files_and_downloads_make_one_corpus_in_order(server, tmp_path):
    (tmp_path / "end.txt").write_text("Then it was morning.")
    url = server.serve("/kettle.txt", STORY)
    assert texts(url, str(tmp_path / "end.txt")) == [*PASSAGES, "Then it was morning."]


def test_a_mistyped_path_fails_before_any_download(server):
    with pytest.raises(CorpusError, match="nowhere"):
        texts(server.serve("/kettle.txt", STORY), "nowhere.txt")
    assert server.requests == []


@pytest.mark.parametrize(
    "source", ["gutenberg:77", "Gutenberg: 077", "https://www.gutenberg.org/ebooks/77"]
)
def test_a_gutenberg_book(server, source):
    server.serve(book_path(77), BOOK)
    corpus = library.fetch([source])
    assert [passage.text for passage in corpus] == PASSAGES
    assert library.suggest_name([source], corpus) == "the-kettle"


def test_a_gutenberg_book_with_no_text_file_is_read_from_its_epub(server, tmp_path):
    with zipfile.ZipFile(tmp_path / "book", "w") as epub:
        epub.writestr("mimetype", "application/epub+zip")
        epub.writestr(
            "META-INF/container.xml",
            '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
            '<rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
        )
        epub.writestr(
            "book.opf",
            '<package xmlns="http://www.idpf.org/2007/opf"><manifest>'
            '<item id="a" href="a.xhtml" media-type="application/xhtml+xml"/>'
            '</manifest><spine><itemref idref="a"/></spine></package>',
        )
        epub.writestr("a.xhtml", "<html><body><p>{}</p><p>{}</p></body></html>".format(*PASSAGES))
    server.serve("/www.gutenberg.org/cache/epub/77/pg77.epub", (tmp_path / "book").read_bytes())
    assert texts("gutenberg:77") == PASSAGES


@pytest.mark.parametrize(("status", "requests"), [(404, 2), (403, 1), (503, 1)])
def test_the_epub_is_asked_for_only_if_the_text_is_missing(server, status, requests):
    server.serve(book_path(77), "", status)
    with pytest.raises(CorpusError, match=f"gutenberg:77: the server answered {status}"):
        texts("gutenberg:77")
    assert len(server.requests) == requests


@pytest.mark.parametrize(
    ("source", "language", "title"),
    [
        ("wikipedia:Tea & toast", "en", "Tea & toast"),
        ("wikipedia:de:Tee", "de", "Tee"),
        ("wikipedia:Tea: a history", "en", "Tea: a history"),
        ("wikipedia:re:Invent", "en", "re:Invent"),
        ("wikipedia:Re:Zero", "en", "Re:Zero"),
        ("wikipedia:It: Chapter Two", "en", "It: Chapter Two"),
        ("wikipedia:csi: Miami", "en", "csi: Miami"),
        ("wikipedia:war", "en", "war"),
        ("wikipedia: de:CSI: Miami", "de", "CSI: Miami"),
        ("wikipedia:zh-min-nan:Tê", "zh-min-nan", "Tê"),
        ("wikipedia:simple:Tea", "simple", "Tea"),
        ("https://www.wikipedia.org/wiki/re:Invent", "en", "re:Invent"),
        ("https://fr.m.wikipedia.org/wiki/Th%C3%A9#Histoire", "fr", "Thé"),
    ],
)
def test_a_wikipedia_article(server, source, language, title):
    extract = "Tea is a drink.\n\n\n== History ==\nIt is old."
    server.serve(f"/{language}.wikipedia.org/w/api.php", article(title="Tea", extract=extract))
    assert texts(source) == ["Tea is a drink.", "History", "It is old."]
    query = parse_qs(urlsplit(server.requests[0][0]).query)
    assert (query["titles"], query["redirects"], query["explaintext"]) == ([title], ["1"], ["1"])


@pytest.fixture
def sites(server, monkeypatch):
    """Answers for any host without a connection, and notes the User-Agent that each host got."""
    sites = SimpleNamespace(answers={}, agents={})

    def answer(request):
        sites.agents[request.url.host] = request.headers["User-Agent"]
        status, headers, body = sites.answers.get(request.url.host, (200, {}, STORY))
        return httpx.Response(status, headers=headers, stream=httpx.ByteStream(body.encode()))

    monkeypatch.delenv("TUI_MARKOV_MIRROR")
    transport = httpx.MockTransport(answer)
    monkeypatch.setattr("tui_markov.library.download.ProxyTransport", lambda: transport)
    return sites


@pytest.mark.parametrize(
    ("contact", "sent"),
    [
        (" me+tea@example.org ", "me+tea@example.org"),
        ("https://example.org/User:Me_(tea)", "https://example.org/User:Me_%28tea%29"),
    ],
)
def test_only_wikimedia_gets_the_contact(sites, monkeypatch, contact, sent):
    monkeypatch.setenv("TUI_MARKOV_CONTACT", contact)
    hosts = ["a.test", "en.wikisource.org", "wikipedia.org.test", "wikimedia.org", "b.test"]
    for host, following in pairwise(hosts):
        sites.answers[host] = 302, {"Location": f"https://{following}/kettle.txt"}, ""
    sites.answers["de.wikipedia.org"] = 200, {}, article(title="Tee", extract="Tee ist gut.")
    assert texts("https://a.test/", "wikipedia:de:Tee") == [*PASSAGES, "Tee ist gut."]
    told = {host: agent for host, agent in sites.agents.items() if "example.org" in agent}
    assert list(told) == ["en.wikisource.org", "wikimedia.org", "de.wikipedia.org"]
    assert set(told.values()) == {f"tui-markov/{VERSION} ({sent}) httpx/{httpx.__version__}"}


def test_a_mirror_does_not_get_the_contact(server, monkeypatch):
    monkeypatch.setenv("TUI_MARKOV_CONTACT", "me@example.org")
    server.serve(WIKIPEDIA, article(title="Tea", extract="Tea is a drink."))
    texts("wikipedia:Tea")
    assert "example.org" not in str(server.requests[0][1])


@pytest.mark.parametrize("contact", ["me", "me@example.org\nX: y", "mé@example.org", "https://"])
def test_a_malformed_contact_stops_only_requests_to_wikimedia(sites, monkeypatch, contact):
    monkeypatch.setenv("TUI_MARKOV_CONTACT", contact)
    with pytest.raises(CorpusError, match="TUI_MARKOV_CONTACT must be one e-mail address"):
        texts("wikipedia:Tea")
    assert sites.agents == {}
    assert texts("https://a.test/kettle.txt") == PASSAGES


@pytest.mark.parametrize(
    ("source", "status", "contact", "advised"),
    [
        ("wikipedia:Tea", 403, "", True),
        ("wikipedia:Tea", 429, "", True),
        ("https://en.wikipedia.org/tea.txt", 403, "", True),
        ("wikipedia:Tea", 403, "me@example.org", False),
        ("wikipedia:Tea", 404, "", False),
        ("https://a.test/tea.txt", 403, "", False),
    ],
)
def test_a_refusal_says_how_to_give_a_contact(sites, monkeypatch, source, status, contact, advised):
    monkeypatch.setenv("TUI_MARKOV_CONTACT", contact)
    sites.answers["en.wikipedia.org"] = sites.answers["a.test"] = status, {}, ""
    with pytest.raises(CorpusError, match=str(status)) as caught:
        texts(source)
    assert ("TUI_MARKOV_CONTACT to your e-mail address" in str(caught.value)) == advised


def test_each_article_takes_a_request_of_its_own(server):
    server.serve(WIKIPEDIA, article(title="Tea", extract="Tea is a drink."))
    assert len(texts("wikipedia:Tea", "wikipedia:Chai")) == len(server.requests) == 2


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (article(title="Teaa", missing=True), "no article 'Teaa'"),
        (
            article(title="Teaa", extract="Or:", pageprops={"disambiguation": ""}),
            "several meanings",
        ),
        ('{"query": {"interwiki": [{"title": "it:Teaa", "iw": "it"}]}}', "no article 'Teaa'"),
        ('{"error": {"code": "ratelimited"}}', "error page"),
        ("<html>Back soon</html>", "error page"),
    ],
)
def test_what_is_not_an_article(server, answer, message):
    server.serve(WIKIPEDIA, answer)
    with pytest.raises(CorpusError, match=message):
        texts("wikipedia:Teaa")


@pytest.mark.parametrize(
    ("body", "status", "headers", "message"),
    [
        ("", 404, {}, "404 Not Found"),
        ("", 429, {"Retry_After": 30}, "429 .* 30 seconds"),
        ("", 503, {}, "503 .* later"),
        ("", 302, {"Location": "/text"}, "circle"),
        (STORY, 206, {}, "206"),
        (STORY, 200, {"Content_Length": 5000}, "cut"),
        (STORY, 200, {"Content_Encoding": "gzip"}, "damaged"),
        (gzip.compress(STORY.encode(), mtime=0)[:-20], 200, {"Content_Encoding": "gzip"}, "cut"),
        (START + STORY, 200, {"Content_Length": None}, "cut short"),
        (STORY, 200, {"Content_Length": 500_000_001}, "500 MB"),
        ("", 200, {}, "empty"),
        ("<!DOCTYPE html><title>404 Not Found</title><p>Try the search.", 200, {}, "error page"),
        ("<html><title>Just a moment...</title></html>", 200, {}, "error page"),
        ("Too many requests. Slow down.", 200, {}, "error page"),
        ('{"error": "no such file"}', 200, {}, "error page"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_failure_says_why_and_leaves_nothing(server, home, body, status, headers, message):
    url = server.serve("/text", body, status, **headers)
    with pytest.raises(CorpusError, match=message):
        library.fetch([url])
    assert not home.exists()


def test_a_page_in_place_of_a_book_is_refused_however_it_reads(server):
    server.serve(book_path(77), "<html><body>" + "<p>Welcome to the hotel network.</p>" * 100)
    with pytest.raises(CorpusError, match="error page"):
        texts("gutenberg:77")


def test_an_article_about_errors_is_no_error(server):
    page = "<html><title>404 Not Found</title><body>" + "<p>It is a famous number.</p>" * 30
    assert "It is a famous number." in texts(server.serve("/about", page))


def test_the_unpacked_size_counts(server, monkeypatch):
    monkeypatch.setattr("tui_markov.corpus.MAX_BYTES", 1_000_000)
    url = server.serve("/big.txt", gzip.compress(b"tea " * 500_000), Content_Encoding="gzip")
    with pytest.raises(CorpusError, match="1 MB"):
        texts(url)


def test_a_silent_server_times_out(server, monkeypatch):
    monkeypatch.setattr("tui_markov.library.download.TIMEOUT_SECONDS", 0.05)
    with pytest.raises(CorpusError, match="timed out"):
        texts(server.stall("/slow.txt"))


def test_cancelling_does_not_wait_for_a_silent_server(server):
    def cancel_once_asked(stage, done):
        if server.requests:
            raise CancelledError

    with pytest.raises(CancelledError):
        library.fetch([server.stall("/slow.txt")], progress=cancel_once_asked)


def test_a_proxy_is_used(server, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", server.url)
    url = f"{server.url}/kettle.txt"
    server.serve(url, STORY)  # A proxy is asked for the whole address.
    assert texts(url) == PASSAGES


@pytest.mark.parametrize(
    ("proxy", "host", "version", "login"),
    [
        ("socks5://", "books.invalid", 5, ""),
        ("socks5h://", "books.invalid", 5, ""),
        ("SOCKS://", "books.invalid", 5, ""),
        ("socks5://me:p%40ss@", "books.invalid", 5, "me:p@ss"),
        ("socks4://", "127.0.0.1", 4, ""),
        ("socks4a://me@", "books.invalid", 4, "me"),
    ],
)
def test_a_socks_proxy_is_used(server, socks, monkeypatch, proxy, host, version, login):
    monkeypatch.setenv("ALL_PROXY", f"{proxy}{socks.address}/")
    server.serve("/kettle.txt", STORY)
    assert texts(f"http://{host}:{server.server_port}/kettle.txt") == PASSAGES
    assert socks.asked == [(version, host, server.server_port, login)]


def test_the_proxy_is_chosen_again_after_a_redirect(server, socks, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks5://{socks.address}")
    monkeypatch.setenv("NO_PROXY", "localhost,[::1],::1,fe80::/10,[,127.0.0.0/8")
    server.serve("/kettle.txt", STORY)
    url = server.serve("/old", "", 302, Location="http://books.invalid/kettle.txt")
    assert texts(url) == PASSAGES
    assert socks.asked == [(5, "books.invalid", 80, "")]


@pytest.mark.parametrize(("listens", "message"), [(True, "timed out"), (False, "SOCKS proxy")])
def test_a_socks_proxy_that_is_silent_or_down(server, monkeypatch, listens, message):
    monkeypatch.setattr("tui_markov.library.download.TIMEOUT_SECONDS", 0.05)
    with socket.socket() as proxy:
        proxy.bind(("127.0.0.1", 0))
        if listens:
            proxy.listen()
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.getsockname()[1]}")
        with pytest.raises(CorpusError, match=message):
            texts(server.serve("/kettle.txt", STORY))
    assert server.requests == []


@pytest.mark.parametrize(
    ("no_proxy", "direct", "proxied"),
    [
        ("[::1]", "[::1]:8000", "[::2]"),
        ("::1", "[0:0:0:0:0:0:0:1]", "127.0.0.1"),
        ("[::1]:8000", "[::1]:8000", "[::1]:8001"),
        ("fd00::/8", "[fd12::1]", "[fe12::1]"),
        ("[fd00::]/8", "[fd12::1]", "books.test"),
        ("10.0.0.0/8", "10.1.2.3", "11.0.0.0"),
        ("a.test, Books.Test", "www.books.test", "ebooks.test"),
        (".books.test", "books.test", "books.test.invalid"),
        ("*.books.test", "www.books.test", "ebooks.test"),
        ("books.test:443", "books.test", "books.test:8443"),
        ("<local>,,10.0.0.0/99,https://books.test/", "books.test", "10.0.0.1"),
    ],
)
def test_no_proxy(server, monkeypatch, no_proxy, direct, proxied):
    monkeypatch.setenv("ALL_PROXY", "proxy.test:3128")
    monkeypatch.setenv("NO_PROXY", no_proxy)
    assert proxy_for(httpx.URL(f"https://{direct}/")) is None
    assert proxy_for(httpx.URL(f"https://{proxied}/")) == "http://proxy.test:3128"


@pytest.mark.parametrize(
    "proxy",
    ["ftp://me:secret@a.test", "http://me:secret", "socks5://", "a.test:99999", "[::1", "a b"],
)
def test_a_malformed_proxy_is_named_when_it_is_needed(server, monkeypatch, proxy):
    url = server.serve("/kettle.txt", STORY)
    monkeypatch.setenv("HTTPS_PROXY", proxy)
    assert texts(url) == PASSAGES
    monkeypatch.setenv("ALL_PROXY", proxy)
    with pytest.raises(CorpusError, match=r"ALL_PROXY .* not the address of a proxy") as caught:
        texts(url)
    assert "secret" not in str(caught.value)
    monkeypatch.setenv("NO_PROXY", "a.test,*")
    assert texts(url) == PASSAGES


def test_a_password_is_not_repeated(server):
    with pytest.raises(CorpusError) as caught:
        texts(server.url.replace("//", "//me:secret@") + "/gone?key=secret")
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize(
    "source",
    ["gutenberg:emma", "gutenberg:../1", "wikipedia:", "wikipedia:a|b", "http://", "file:///x"],
)
def test_a_malformed_source_makes_no_request(server, source):
    with pytest.raises(CorpusError):
        texts(source)
    assert server.requests == []


def test_a_book_of_the_catalogue_may_have_several_parts(server):
    for number in (11, 12):
        server.serve(book_path(number), BOOK)
    entry = library.store("alice", library.fetch(["alice"]))
    assert (entry.title, entry.state, entry.own, entry.words) == ("Alice", "ready", False, 22)


@pytest.mark.parametrize("heading", ["[Illustration: PRIDE\n\n\nChapter I.]", "Chapter I."])
def test_austen_is_learned_without_her_editors(server, heading):
    opening = "IT is a truth universally acknowledged, that a single man must be in want of a wife."
    ending = "They had been the means of uniting them."
    edition = [
        "PREFACE.",
        "_Walt Whitman has somewhere a fine and just distinction._",
        "_She begins, “It is a truth universally acknowledged,” and so on._",
        heading,
        opening,
        "[Illustration:\n\n“He came down to see the place”\n\n[_Copyright 1894._]]",
        "CHAPTER II.",
        ending,
        "CHISWICK PRESS:--CHARLES WHITTINGHAM AND CO.",
    ]
    note = "[At this point in the first and second editions, Volume 1 ends.]"
    server.serve(book_path(1342), BOOK.replace(STORY, "\n\n\n".join(edition)))
    server.serve(book_path(158), BOOK)  # An edition without the expected words is kept whole.
    server.serve(book_path(161), BOOK.replace(STORY, f"{STORY}\n\n{note}"))
    corpus = library.fetch(["austen"])
    learned = [text for text in corpus.texts() if text != "Chapter I."]
    assert learned == [opening, "CHAPTER II.", ending, *PASSAGES, *PASSAGES]
    assert "Preface" not in [place.section for place in corpus.places]
    if heading == "Chapter I.":
        assert corpus.texts()[0] == heading


def test_when_1984_fails_there_are_two_ways_on(server):
    with pytest.raises(CorpusError, match=r"404.*\n.*add FILE --name 1984.*big-brother is ready"):
        texts("1984")


def test_1984_is_not_requested_until_the_user_agrees(server, capsys):
    server.serve(ORWELL, STORY)
    with pytest.raises(SystemExit, match="1"):
        main(["add", "1984"])
    assert "in copyright in the United States" in capsys.readouterr().err
    assert server.requests == []
    with pytest.raises(SystemExit) as finished:
        main(["add", "1984", "--yes"])
    assert not finished.value.code
    assert [passage.text for passage in library.locate("1984").read()] == PASSAGES


def test_a_file_with_a_book_s_name_is_not_the_book(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "1984").write_text("My own year.")
    with pytest.raises(SystemExit):
        main(["add", "1984", "--name", "year"])
    assert (texts("year"), server.requests) == (["My own year."], [])
    server.serve(ORWELL, STORY)
    assert texts("1984") == PASSAGES
