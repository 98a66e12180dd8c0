"""Get one page over HTTP, into memory, so that a failure leaves nothing behind."""

import zlib
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import closing
from gzip import BadGzipFile, GzipFile
from io import BytesIO
from threading import Thread
from typing import NamedTuple

import httpx

from tui_markov.errors import CorpusError
from tui_markov.library import wikimedia
from tui_markov.library.proxies import ProxySettingError, ProxyTransport
from tui_markov.library.streams import gather, read_all
from tui_markov.progress import CancelledError, Progress
from tui_markov.reading.document import check_size
from tui_markov.version import VERSION

TIMEOUT_SECONDS = 20.0
_REPORT_EVERY_SECONDS = 0.1
_BROKEN_TRANSFER = (
    httpx.RemoteProtocolError,
    httpx.NetworkError,
    EOFError,
    BadGzipFile,
    zlib.error,
)
_MISSING = (404, 410)
_HEADERS = {"Accept-Encoding": "gzip"}


class MissingPageError(CorpusError):
    """The server has nothing at the address."""


class Download(NamedTuple):
    """What a server sent."""

    data: bytes
    media_type: str
    path: str
    """The path of the address that the redirects led to."""


def download(url: str, name: str, progress: Progress) -> Download:
    """Download a page. Error messages refer to it as `name`.

    The transfer has a thread of its own, so that `progress` can cancel while a server is silent.
    """
    progress("Downloading", None)
    transfer = _Transfer(url, name)
    transfer.start()
    try:
        while not wait([transfer.page], _REPORT_EVERY_SECONDS).done:
            progress("Downloading", transfer.share)
        return transfer.page.result()
    except (*_BROKEN_TRANSFER, httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
        raise failure(name, _reason(error)) from error
    finally:
        transfer.wanted = False


def failure(name: str, reason: str, kind: type[CorpusError] = CorpusError) -> CorpusError:
    return kind(f"Could not download {name}: {reason}")


class _Transfer(Thread):
    def __init__(self, url: str, what: str) -> None:
        super().__init__(daemon=True)
        self.url, self.what = url, what
        self.page: Future[Download] = Future()
        self.share: float | None = None
        self.wanted = True

    def run(self) -> None:
        try:
            with (
                httpx.Client(
                    headers=_HEADERS, timeout=TIMEOUT_SECONDS, transport=ProxyTransport()
                ) as client,
                closing(self._follow(client)) as response,
            ):
                data = gather(self._blocks(response), self.what)
            if "gzip" in response.headers.get("content-encoding", "").lower():
                # httpx would unpack with no limit, and not notice a missing end.
                data = read_all(GzipFile(fileobj=BytesIO(data)), self.what)
            media_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
            self.page.set_result(Download(data, media_type, response.url.path))
        except Exception as error:
            self.page.set_exception(error)

    def _follow(self, client: httpx.Client) -> httpx.Response:
        """Follow redirects without reading their bodies, which httpx would do with no limit."""
        request = client.build_request("GET", self.url)
        for _ in range(client.max_redirects):
            request.headers["User-Agent"] = _user_agent(request.url.host)
            response = client.send(request, stream=True)
            if response.next_request is None:
                return response
            response.close()
            request = response.next_request
        raise failure(self.what, "its redirects go round in a circle. Check the address.")

    def _blocks(self, response: httpx.Response) -> Iterator[bytes]:
        if response.status_code not in (200, 203):
            kind = MissingPageError if response.status_code in _MISSING else CorpusError
            raise failure(self.what, _refusal(response, self.what), kind)
        size = int(response.headers.get("content-length", 0))
        check_size(size, self.what)
        for block in response.iter_raw():
            if not self.wanted:
                raise CancelledError
            self.share = min(response.num_bytes_downloaded / size, 1) if size else None
            yield block


def _user_agent(host: str) -> str:
    """Only Wikimedia's hosts get the user's contact, so each redirect needs a new header."""
    contact = wikimedia.contact() if wikimedia.owns(host) else ""
    comment = contact or "terminal Markov chat; one page at its user's request"
    return f"tui-markov/{VERSION} ({comment}) httpx/{httpx.__version__}"


def _refusal(response: httpx.Response, name: str) -> str:
    status = response.status_code
    seconds = response.headers.get("retry-after", "")
    if status in _MISSING:
        remedy = "Check the address or the number."
    elif status in (408, 429) or status >= 500:
        remedy = f"Try again in {seconds} seconds." if seconds.isdecimal() else "Try again later."
    else:
        remedy = "Save it with a browser and add the file."
    for_wikimedia = wikimedia.owns(response.url.host) or name.startswith("wikipedia:")
    if status in (403, 429) and for_wikimedia and not wikimedia.contact():
        advice = wikimedia.CONTACT_ADVICE
        remedy = advice if status == 403 else f"{remedy} {advice}"
    answer = f"{status} {httpx.codes.get_reason_phrase(status)}".strip()
    return f"the server answered {answer}. {remedy}"


def _reason(error: Exception) -> str:
    match error:
        case ProxySettingError():
            return str(error)
        case httpx.TimeoutException():
            return f"it timed out after {TIMEOUT_SECONDS:g} seconds of silence. Try again later."
        case httpx.ConnectError() | httpx.ProxyError():
            return f"there is no connection ({error}). Check the address, your network and proxy."
        case _ if isinstance(error, _BROKEN_TRANSFER):
            return "the connection was cut, or the data came damaged. Try again."
        case _:
            return f"{str(error).rstrip('.')}. Check the address and your proxy settings."
