"""Mail, in an mbox or on its own: what each sender wrote, without quotations or signature."""

import re
from collections.abc import Iterator
from email.header import decode_header, make_header
from email.message import Message as Mail
from email.parser import BytesParser
from email.utils import parseaddr
from functools import lru_cache
from io import BytesIO
from typing import IO

from tui_markov.corpus import Corpus
from tui_markov.reading.chats import markup
from tui_markov.reading.chats.messages import Thread, Utterance, add_messages
from tui_markov.reading.document import Document, check_size
from tui_markov.reading.passages import Passages
from tui_markov.reading.wrapping import plainly_spaced, unwrap
from tui_markov.text import printable

_SEPARATOR = re.compile(
    rb"\nFrom [^\n]{1,200} \d\d?:\d\d[^\n]{0,30}\d{4}[^\n]{0,9}\n(?=[!-9;-~]+:)"
)
_UNWANTED_LABEL = re.compile(
    r"(?i)\b(?:spam|trash|drafts?|category (?:promotions|updates|social))\b"
)
_END = re.compile(
    r"\n(?:-- \n|--(?=(?:\n.*+){1,8}+\s*+\Z)|Sent from my \w+|Get Outlook for "
    r"|-{2,} ?(?i:original message|forwarded message|next part)|Begin forwarded message:"
    r"|_{10,}\n(?=.* mailing list)"
    r"|(?:_{10,}\s++)?\*?(?:From|Von|De|Da|Van|Fra|Från|Od|От) ?:.*\n\*?\w[\w ]{0,15}:.*\d{4})"
)
"""Where the sender's own words end: at a signature, or at the headers of an earlier mail."""
_QUOTATION = re.compile(
    r"\n(?:(?:On|Am|Le|El|Il|Op|Em) (?=.{0,60}\d).{0,200}(?:\n.{0,200})?"
    r"(?:wrote|schrieb.{0,99}|écrit |escribió|scritto|schreef.{0,99}|escreveu):(?=\n|\Z)"
    r"|(?=.{0,200}(?:\d{4}|@|wr[io]tes?:)).{0,200}:(?=\n\s{0,9}>)"
    r"| ?>(?!From )|[\[<](?:\.\.\.|snip)[\]>](?=\n)).*+"
)
"""A quoted line, or the line that says whose it is."""
_HTML_EXTRAS = re.compile(
    r"(?is)<(head|style|script)\b.*?(?:</\1>|\Z)|<(?:blockquote|div[^<>]{0,99}?gmail_quote).*|<![^<>]*+>"
)
_SHORTEST_WRAPPED = 55


def read(document: Document) -> Iterator[Thread]:
    data = document.text.lstrip().encode()
    yield "", _messages(BytesIO(data), len(data), document)


def from_stream(stream: IO[bytes], size: int, document: Document) -> Corpus:
    """Mail is read a message at a time, since attachments may make the file huge."""
    passages = Passages(document.title)
    add_messages(passages, _messages(stream, size, document))
    return passages.corpus("chat", "mbox")


def _messages(stream: IO[bytes], size: int, document: Document) -> Iterator[Utterance]:
    parser, learned = BytesParser(), 0
    for data in _each_mail(stream, size, document):
        if b" \n" in data or b" \r" in data:  # `email` misreads a header that ends in spaces
            data = b"\n".join(
                line if line == b"-- " else line.rstrip() for line in data.splitlines()
            )
        try:
            mail = parser.parsebytes(data)
            text = _own_words(_body(mail)) if _is_personal(mail) else ""
        except RecursionError:
            continue
        check_size(learned := learned + len(text), document.name)
        yield _sender(str(mail.get("From", ""))), text


def _each_mail(stream: IO[bytes], size: int, document: Document) -> Iterator[bytes]:
    """`mailbox` would need a path, which a file in an archive lacks."""
    rest = b""
    while piece := stream.read(max(1 << 22, len(rest))):
        document.progress("Reading", stream.tell() / size)
        *whole, rest = _SEPARATOR.split(rest + piece)
        check_size(len(rest), f"A mail in {document.name}")
        yield from whole
    yield rest


def _is_personal(mail: Mail) -> bool:
    is_automatic = str(mail.get("Auto-Submitted", "no")).strip().lower() != "no"
    is_newsletter = "List-Unsubscribe" in mail and "List-Post" not in mail
    labels = str(mail.get("X-Gmail-Labels", ""))
    return not (is_automatic or is_newsletter or _UNWANTED_LABEL.search(labels))


def _body(mail: Mail) -> str:
    parts = [part for part in mail.walk() if part.get_content_disposition() != "attachment"]
    for subtype in ("text/plain", "text/html"):
        for part in parts:
            data = part.get_content_type() == subtype and part.get_payload(decode=True)
            if isinstance(data, bytes) and data.strip():
                text = printable(_decoded(data, part.get_content_charset()))
                if subtype == "text/plain":
                    return text
                text = " ".join(_HTML_EXTRAS.sub("", text).split())
                return markup.from_html(text).replace("\n", "\n\n")
    return ""


def _decoded(data: bytes, charset: str | None) -> str:
    try:
        return data.decode(charset if charset and charset != "us-ascii" else "utf-8", "replace")
    except (LookupError, ValueError):
        return data.decode(errors="replace")


def _own_words(body: str) -> str:
    """A line for each paragraph."""
    body = _END.split(f"\n{plainly_spaced(body)}", maxsplit=1)[0]
    if ">" in body or ":" in body:
        body = _QUOTATION.sub("\n", body).replace("\n>From ", "\nFrom ")
    paragraphs = filter(None, map(str.strip, body.split("\n\n")))
    return "\n".join(unwrap(p) if p.find("\n") >= _SHORTEST_WRAPPED else p for p in paragraphs)


@lru_cache(maxsize=4096)
def _sender(header: str) -> str:
    """The name, or else the first part of the address. Mailman writes `ana at host (Ana)`."""
    name, address = parseaddr(re.sub(r"^(\S+) at (\S+)", r"\1@\2", header[:500]))
    try:
        name = str(make_header(decode_header(name)))
    except (LookupError, ValueError):
        name = ""
    return (name or address).partition("@")[0].strip("'\" ")
