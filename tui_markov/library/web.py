"""Texts from the web: any address, a Project Gutenberg book or a Wikipedia article.

A server may answer 200 OK and send an error page or half a book, so what arrives is checked too.
"""

import json
import os
import re
from mimetypes import guess_extension
from pathlib import PurePosixPath
from urllib.parse import unquote, urlencode, urlsplit

from tui_markov import reading
from tui_markov.corpus import Corpus
from tui_markov.errors import CorpusError
from tui_markov.library import wikimedia
from tui_markov.library.download import Download, MissingPageError, download, failure
from tui_markov.progress import Progress

_BOOK_PAGE = re.compile(r"(?i)https?://(?:www\.)?gutenberg\.org/ebooks/(\d+)/?")
_ARTICLE_PAGE = re.compile(
    r"(?i)https?://(?:www\.)?(?:([a-z-]+)\.)?(?:m\.)?wikipedia\.org/wiki/([^?#]+).*"
)
_NOT_HTML = (".txt", ".epub", ".zip", ".gz", ".csv", ".json", ".jsonl", ".srt", ".vtt", ".ass")

_MOST_WORDS_IN_AN_ERROR = 100
_MOST_BYTES_IN_AN_ERROR = 300_000

_HTML = re.compile(
    rb"(?is)(?:\xef\xbb\xbf|\s|<\?xml[^>]*>|<!--.*?-->)*+"
    rb"<(?:!doctype html|html|head|body|title|h1)\b"
)
_ERROR = (
    r"(?:(?:page|file) )?not found|(?:access )?denied|forbidden|unauthori[sz]ed|too many requests"
    r"|rate limit|(?:service |temporarily |service temporarily )?unavailable|bad gateway"
    r"|(?:internal )?(?:server )?error|(?:down for |under |site )maintenance|[45]\d\d\b"
)
_OPENS_WITH_ERROR = re.compile(rf"(?i)\W*(?:(?:sorry|oops|http)\W+)?(?:{_ERROR})\b")
_HEADLINE_OF_ERROR = re.compile(
    rf"(?i)\b(?:{_ERROR}|maintenance|just a moment|attention required|captcha|sign in|log ?in"
    r"|blocked|went wrong)\b"
)


def read_source(source: str, format: str | None, column: str | None, progress: Progress) -> Corpus:
    service, _, wanted = source.partition(":")
    if service.lower() == "gutenberg":
        return _book(wanted.strip(), format, progress)
    if service.lower() == "wikipedia":
        return _article(*wikimedia.language_and_title(wanted), progress)
    if book := _BOOK_PAGE.fullmatch(source):
        return _book(book[1], format, progress)
    if article := _ARTICLE_PAGE.fullmatch(source):
        return _article((article[1] or "en").lower(), unquote(article[2]), progress)
    return _file(source, _shown(source), format, column, progress)


def mirrored(source: str) -> str:
    """With TUI_MARKOV_MIRROR set, `https://host/path` is fetched from `MIRROR/host/path`."""
    mirror = os.environ.get("TUI_MARKOV_MIRROR", "").rstrip("/")
    return source.replace("https:/", mirror, 1) if mirror else source


def _shown(url: str) -> str:
    """An address without its password or query, which may be secret."""
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise CorpusError(f"{url!r} is not a web address. Give one like https://host/book.txt.")
    return parts.netloc.rpartition("@")[2] + parts.path


def _book(number: str, format: str | None, progress: Progress) -> Corpus:
    if not (digits := re.fullmatch(r"0*([1-9][0-9]{0,8})", number)):
        raise CorpusError(
            f"{number!r} is not a book's number. Take it from the book's address: "
            "www.gutenberg.org/ebooks/1342 is gutenberg:1342."
        )
    stem = mirrored(f"https://www.gutenberg.org/cache/epub/{digits[1]}/pg{digits[1]}")
    name = f"gutenberg:{number}"
    try:
        return _file(f"{stem}.txt", name, format, None, progress)
    except MissingPageError:
        # A book with only an HTML source gets no text file. This EPUB is the one without pictures.
        return _file(f"{stem}.epub", name, None, None, progress)


def _file(
    url: str, name: str, format: str | None, column: str | None, progress: Progress
) -> Corpus:
    page = download(url, name, progress)
    wants_file = urlsplit(url).path.lower().endswith(_NOT_HTML) and format != "html"
    if _is_error_page(page.data) or (wants_file and _is_html(page.data)):
        raise _not_the_text(name)
    if _is_cut_short(page.data):
        raise failure(name, "the book was cut short. Try again.")
    file_name = _file_name(page, urlsplit(url).hostname or name)
    return reading.read_bytes(
        page.data, name=file_name, format=format, column=column, progress=progress
    )


def _file_name(page: Download, host: str) -> str:
    """A file name whose suffix tells the format, which `/view.php` or `/export` does not."""
    path = PurePosixPath(page.path)
    if _is_html(page.data):
        return f"{path.stem or host}.html"
    if path.suffix:
        return path.name
    return f"{path.name or host}{guess_extension(page.media_type) or ''}"


def _article(language: str, title: str, progress: Progress) -> Corpus:
    if not title or "|" in title:
        raise CorpusError("Give one title after each `wikipedia:`, as in 'wikipedia:Markov chain'.")
    query = {
        "action": "query",
        "format": "json",
        "formatversion": 2,
        "prop": "extracts|pageprops",
        "ppprop": "disambiguation",
        "explaintext": 1,
        "redirects": 1,
        "titles": title,
    }
    url = mirrored(
        f"https://{language}.wikipedia.org/w/api.php?{urlencode(query, errors='replace')}"
    )
    name = f"wikipedia:{title}"
    page = download(url, name, progress)
    try:
        answer = json.loads(page.data)["query"]
        # Wikipedia takes the "It:" of "It: Chapter Two" for a link to another wiki: no page.
        [article] = [{"title": title}] if "interwiki" in answer else answer["pages"]
        text, title = article.get("extract", "").strip(), str(article["title"])
        ambiguous = "disambiguation" in article.get("pageprops", ())
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise _not_the_text(name) from error
    if ambiguous:
        raise CorpusError(f"On Wikipedia, {title!r} has several meanings. Give one's full title.")
    if not text:
        raise CorpusError(
            f"{language}.wikipedia.org has no article {title!r}. "
            "Check its spelling, punctuation and capitals."
        )
    return reading.read_text(text, title=title, format="wikipedia")


def _not_the_text(name: str) -> CorpusError:
    return failure(
        name,
        "the server sent an error page or a web page in place of the text. "
        "Check the address, or try again later.",
    )


def _is_html(data: bytes) -> bool:
    return bool(_HTML.match(data[:4096]))


def _is_error_page(data: bytes) -> bool:
    """Whether the headline names an error and the page is short, unlike an article on errors."""
    if len(data) > _MOST_BYTES_IN_AN_ERROR:
        return False
    text = data.decode(errors="replace")
    if _is_html(data):
        headlines, text = _headlines_and_text(text)
        names_an_error = bool(_HEADLINE_OF_ERROR.search(headlines or text))
    else:
        names_an_error = bool(_OPENS_WITH_ERROR.match(text)) and len(text.strip().splitlines()) <= 5
    return names_an_error and len(text.split()) <= _MOST_WORDS_IN_AN_ERROR


def _is_cut_short(data: bytes) -> bool:
    """Whether a Gutenberg book lacks its end marker, as when a transfer of unknown size is cut."""
    starts = re.search(rb"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG", data[:20_000])
    return bool(starts) and not re.search(rb"(?i)end of (?:the |this )?project gutenberg", data)


def _headlines_and_text(html: str) -> tuple[str, str]:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(html)
    page.strip_tags(["script", "style", "nav", "footer"])
    return " ".join(node.text() for node in page.css("title, h1")), page.text(separator=" ")
