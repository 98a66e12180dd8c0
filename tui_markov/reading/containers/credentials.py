"""Know a file of keys or passwords, by its name or by its content."""

import re
from typing import IO

from tui_markov.reading.containers import binary

_CREDENTIAL_NAME = (
    r".*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx?|1pif|1pux|gpg|ovpn|keytab|env|tfvars"
    r"|tfstate)(?:\.(?:bak|backup|old|orig|txt|json|local))?"
    r"|id_(?:rsa|dsa|ecdsa|ed25519).*|authorized_keys|known_hosts|kubeconfig|_?netrc|htpasswd"
    r"|pgpass|env(?:\.(?:local|dev|development|prod|production|staging|test))?"
    r"|(?:.*[ ._-])?(?:credentials?|passwords|api[ _-]?keys?|access_?keys"
    r"|(?:recovery|backup)[ _-]codes)"
    r"(?:\.(?:txt|csv|json|xml|ya?ml|toml|ini|cfg|conf|properties))?"
    r"|(?:.*[._-])?secrets?\.(?:json|ya?ml|toml|ini|cfg|conf|properties)"
    r"|(?:client_secret|service[_-]?account).*\.json|token\.(?:json|txt)"
    r"|(?:bitwarden|lastpass|1password|keepass|dashlane).*\.(?:csv|json|xml)"
)
_CREDENTIAL_HEAD = (
    rb'"type": ?"(?:service_account|authorized_user)"|^aws_secret_access_key ?=|<KeePassFile>'
    rb'|\A\W*encrypted": ?(?:true|false),'
    rb"|^PuTTY-User-Key-File-|^AGE-SECRET-KEY-"
    rb"|^ +client-key-data: "
    # The header row of a table with a column of passwords.
    rb'|\A(?:[\w "-]{0,40}[,;\t])+"?(?:login_)?[Pp]assword"?(?:[,;\t][\w "-]{0,40})*\r?\n'
)
# A block has a body, which source code that only mentions the header lacks.
_KEY_BLOCK = (
    rb"PRIVATE KEY(?: BLOCK)? ?-{4,5}(?:\s|\\[rn]|[\"'>#+,]){1,80}(?:[\w+/]{20}|[A-Z][\w-]{1,20}: )"
)


def has_credential_name(name: str) -> bool:
    return bool(re.fullmatch(_CREDENTIAL_NAME, name, re.IGNORECASE))


def holds_credentials(stream: IO[bytes]) -> bool:
    """Its start may give a file away. The rest is read in search of a private key block."""
    piece = _narrow(stream.read(binary.HEAD)).lstrip(b"\xef\xbb\xbf\xfe\xff")
    if re.search(_CREDENTIAL_HEAD, piece, re.MULTILINE):
        return True
    while not (b"PRIVATE KEY" in piece and re.search(_KEY_BLOCK, piece)):
        if not (more := stream.read(1 << 20)):
            return False
        piece = piece[-binary.HEAD :] + _narrow(more)
    return True


def _narrow(data: bytes) -> bytes:
    """Without its zero bytes, ASCII in UTF-16 can be searched like any other."""
    return data.replace(b"\0", b"")
