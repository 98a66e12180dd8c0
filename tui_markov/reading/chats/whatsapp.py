"""WhatsApp's exported chats, from Android and iOS, in any locale."""

import re
from collections.abc import Iterator

from tui_markov.reading.chats.messages import Thread, Utterance
from tui_markov.reading.document import Document
from tui_markov.reading.wrapping import without_trailing_space

_DATE = r"\d{1,4}+\u200f?[./-] ?\d{1,2}+\u200f?[./-] ?R?\d{1,4}+"
_GAP = r"[^\d\n\]]{1,16}+"
_TIME = r"\d{1,2}+(?:[:.]| ?h ?)\d\d"
_SECONDS = r"(?:[:.]\d\d)?"
_HALF_DAY = r"[^\d\n\]:–-]{0,18}+"
_CLOCK = _TIME + _SECONDS
_IOS = rf"\[\D{{0,4}}+(?:{_DATE}{_GAP}{_CLOCK}|{_CLOCK}{_GAP}{_DATE}){_HALF_DAY}\]"
_ANDROID = rf"{_DATE}{_GAP}{_TIME}(?:{_SECONDS}{_HALF_DAY}[–-]|[:.]\d\d{_HALF_DAY}:)"
# A notice such as `Ana changed the subject to "Plans: May"` has its colon inside quotes.
_NAME = r'(?:[^\n:"“”„«]{1,60}+|["“„«][^\n:"“”»]{1,30}+["“”»]){1,3}+'
_HEADER = re.compile(rf"\n([\u200e\u200f]*+)(?:{_IOS}|{_ANDROID})\s(?:({_NAME}):(?: |(?=\n|$)))?")
"""The groups are the mark that iOS puts before a message with an attachment, and the name."""

# Placeholders are translated, so they are known by their shape wherever they have one.
_PLACEHOLDER = re.compile(
    r"^\S{1,99}\.\w{2,4} <\u200e?[^\W\d_]++>$"
    r"|[\u200e\u200f]?<[ \u200e]?(?:[^\W\d_]++[ :-][^<>\n]{1,120}+|[^\0-\x7f<>]{3,30}+)>$"
    r"|^\u200e?[A-Z]{3}-\d{8}-WA\d+\.\w+ \([^()\n]{2,40}\)$"
    r"|^[^\n]{1,120}\.\w{2,4} \((?:file attached|Datei angehängt|archivo adjunto|fichier joint"
    r"|file allegato|arquivo anexado|bestand bijgevoegd|файл добавлен|soubor byl přiložen)\)$"
    r"|^\u200e[^\n]{1,120}\.\w{2,4} \([^()\n]{2,40}\)$",
    re.MULTILINE,
)
_NOTICE = re.compile(
    r"null|(?:POLL|EVENT|UMFRAGE|ENCUESTA|SONDAGE|ENQUETE):\n(?s:.*)|[^\W\d_]+: https://maps\.\S+"
    r"|(?:this message was deleted|you deleted this message|missed (?:group )?(?:voice|video) call"
    r"|waiting for this message(?:\. this may take a while)?|live location shared"
    r"|live-standort wird geteilt|ubicación en tiempo real compartida"
    r"|(?:image|video|audio|sticker|gif|document|contact card) omitted"
    r"|(?:bild|video|audio|sticker|gif|dokument) weggelassen|(?:image|vidéo) absente"
    r"|(?:imagen|imagem|v[ií]deo|[aá]udio|sticker) (?:omitid|ocultad)[ao]"
    r"|messages (?:and calls|to this \w+) are .{0,20}end-to-end encrypt.*"
    r"|nachrichten und anrufe sind ende-zu-ende.*|los mensajes y las llamadas están cifrados.*"
    r"|les messages et les appels sont chiffrés.*"
    r"|diese nachricht wurde gelöscht|du hast diese nachricht gelöscht|verpasster \w+anruf"
    r"|se eliminó este mensaje|eliminaste este mensaje|este mensaje fue eliminado"
    r"|(?:video)?llamada (?:de voz )?perdida|appel (?:vocal|vidéo) manqué"
    r"|ce message a été supprimé|vous avez supprimé ce message"
    r"|questo messaggio è stato eliminato|hai eliminato questo messaggio"
    r"|(?:ess?t?a )?mensagem (?:foi )?apagada|(?:você )?apagou es[st]a mensagem"
    r"|dit bericht is verwijderd|(?:je|u) hebt dit bericht verwijderd"
    r"|данное сообщение удалено|вы удалили данное сообщение|bu mesaj silindi|bu mesajı sildiniz"
    r"|ta wiadomość została usunięta|pesan ini (?:telah )?dihapus"
    r"|anda (?:telah )?menghapus pesan ini"
    r"|det här meddelandet har raderats|تم حذف هذه الرسالة|הודעה זו נמחקה|यह मैसेज डिलीट कर दिया गया"
    r"|このメッセージは削除されました|此消息已删除|这条消息已被删除|삭제된 메시지입니다)[.。]?",
    re.IGNORECASE,
)


def matches(text: str) -> bool:
    head = "\n" + text[:20_000].lstrip()
    headers = list(_HEADER.finditer(head))
    if not any(header[2] for header in headers):
        return False
    return headers[0].start() == 0 or (len(headers) > 2 and headers[0].start() < 300)


def chats(document: Document) -> Iterator[Thread]:
    yield "", _messages(document)


def _messages(document: Document) -> Iterator[Utterance]:
    pieces = _HEADER.split("\n" + without_trailing_space(document.text).lstrip())
    for number in document.watch(range(1, len(pieces), 3)):
        has_attachment, name, text = pieces[number : number + 3]
        text = text.strip()
        if ">" in text or ")" in text:
            text = _PLACEHOLDER.sub("", text).strip()
        if not name or len(name) > 60 or text.startswith("\u200e") or _NOTICE.fullmatch(text):
            continue
        is_marked = has_attachment and not has_attachment.startswith("\u200f")
        if is_marked or ("\u200e" in text and _NOTICE.fullmatch(text.rpartition("\u200e")[2])):
            caption = text.partition("\u200e")[0]
            text = "" if re.search(r"\.\w{2,4} (?:• )?$", caption) else caption
        yield name, text.strip("\u200e\u200f")
