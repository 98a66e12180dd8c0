"""Know a file that is not text by its first bytes, and say what it is."""

import codecs
import re

HEAD = 4096
"""How many bytes it takes."""

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
PDF = b"%PDF-"
OURS = b"TUIMARKV"
"""A saved model or a library's corpus. It is read if it is named, but not as part of a folder."""
_COMPRESSED = re.compile(rb"\x1f\x8b\x08|BZh[1-9](?:1AY&SY|\x17rE8P)|\xfd7zXZ\0")

_SAVE_AS_TEXT = "Save it as plain text first."
_GIVE_TEXT = "Give a text, a book, a chat export or source code."
_UNPACK = "Unpack it and give the folder."
_SIGNATURES = {
    OURS: ("a file that tui-markov saved", "Give it by its own name."),
    b"{\\rtf": ("an RTF document", _SAVE_AS_TEXT),
    b"\xd0\xcf\x11\xe0": ("an Office document", _SAVE_AS_TEXT),
    b"\x89PNG": ("a binary file (a PNG image)", _GIVE_TEXT),
    b"\xff\xd8\xff": ("a binary file (a JPEG image)", _GIVE_TEXT),
    b"GIF87a": ("a binary file (a GIF image)", _GIVE_TEXT),
    b"GIF89a": ("a binary file (a GIF image)", _GIVE_TEXT),
    b"\x7fELF": ("a binary file (a program)", _GIVE_TEXT),
    b"SQLite format 3\0": ("a binary file (an SQLite database)", "Export a table as CSV."),
    b"7z\xbc\xaf": ("a binary file (a 7-Zip archive)", _UNPACK),
    b"Rar!\x1a": ("a binary file (a RAR archive)", _UNPACK),
}
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_CONTROLS = bytes([*range(7), *range(14, 26), *range(28, 32)])


def is_tar(head: bytes) -> bool:
    return head[257:262] == b"ustar" and b"\0" in head


def is_archive(head: bytes) -> bool:
    return head.startswith(ZIP) or bool(_COMPRESSED.match(head)) or is_tar(head)


def may_hold_text(head: bytes) -> bool:
    """False for photos, programs and the like. Zeros count, so that their size is refused."""
    is_document = head.startswith((PDF, b"{\\rtf", b"\xd0\xcf")) or is_archive(head)
    return is_document or not complaint(head) or not head.strip(b"\0")


def complaint(head: bytes) -> str | None:
    """What these bytes begin and what to do about it, or None if they begin a text."""
    for signature, (what, remedy) in _SIGNATURES.items():
        if head.startswith(signature):
            return f"is {what}, which cannot be read. {remedy}"
    controls = len(head) - len(head.translate(None, _CONTROLS))
    if controls > min(4 + len(head) // 20, len(head) // 2) and not _is_wide_text(head):
        return f"is a binary file, not text. {_GIVE_TEXT}"
    return None


def _is_wide_text(head: bytes) -> bool:
    """UTF-16 with no mark has small bytes at every other place, and few between them."""
    fewer, more = sorted(len(head[start::2].translate(None, _CONTROLS)) for start in (0, 1))
    return head.startswith(_WIDE_MARKS) or (fewer < len(head) / 10 and more > len(head) / 4)
