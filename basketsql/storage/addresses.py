"""Database and cluster addresses, of which only the parts known to be safe are shown or stored.

A password can stand anywhere in text that was mistyped, so such text is never repeated, and never
handed to a driver, which could send the password out as a host's name.
"""

import os
import re
from typing import TYPE_CHECKING

from basketsql.errors import OptionError

if TYPE_CHECKING:
    from sqlalchemy import URL

UNREADABLE = "the database URL"

_SCHEME = r"[A-Za-z][\w+.-]+:"
_SECRET_KEY = r"(?:password|passwd|pwd|token|secret)\s*="
# These may also be the name of a file, and are that if there is one.
_MISTYPED = (
    rf"{_SCHEME}[/\\]",
    r"(?:jdbc|odbc):",
    r"(?![a-z]:[/\\]|[.~]*/[^/]|\\\\)\S*:\S.*@\S",
    rf".*{_SECRET_KEY}",
)
_SETTING = r"""([\w.-]+)\s*=\s*('(?:\\.|[^'\\])*'|"[^"]*"|\{(?:\}\}|[^}])*\}|[^\s;&]+)"""
# Settings whose values a driver's error may repeat.
_PLAIN_SETTINGS = {"host", "port", "server", "user", "uid", "dbname", "database", "driver"}
_PLAIN_SETTINGS |= {"sslmode", "charset", "mode", "uri", "use_ssl", "connect_timeout"}


def is_url(source: object) -> bool:
    """Whether this is meant as an address and not as a file, even if it is mistyped."""
    if not isinstance(source, str | os.PathLike):
        return False
    text = str(os.fspath(source)).lstrip(" \t\n'\"")
    if re.match(rf"(?i){_SCHEME}//|[^/\\]*\b{_SECRET_KEY}", text):
        return True
    return bool(re.match("(?is)" + "|".join(_MISTYPED), text)) and not os.path.lexists(text)


def parse_url(text: object) -> "URL":
    """SQLAlchemy's reading of a URL, unless a password could have ended up in the wrong part."""
    from sqlalchemy import exc, make_url

    try:
        url = make_url(str(text).strip())
    except (exc.ArgumentError, ValueError):
        url = None
    if url is None or _is_misread(url, str(text)):
        raise OptionError(
            "This is not a URL that can be read, and is not repeated here in case it holds a"
            " password. Write it as postgresql+psycopg://NAME:PASSWORD@HOST:5432/DATABASE, with"
            " %40 for any other @."
        )
    return url


def _is_misread(url: "URL", text: str) -> bool:
    address, _, settings = text.partition("://")[2].partition("?")
    # A drive's letter is not a user's name.
    if re.match(r"(?s)(?![A-Za-z]:[/\\]).*:.*@", url.database or ""):
        return True
    if address.startswith("/"):
        return False
    if url.password is not None:
        # As in host:5432/db?user=a@b, where the only @ belongs to a setting.
        if re.match(r"[^@:]*:\d*(/[^@]*)?\?[^@]*=[^@]*@", f"{address}?{settings}"):
            return True
        address, _, settings = text.split(":", 2)[2].partition("@")[2].partition("?")
        if "@" in address or ("@" in settings and not re.fullmatch(r"\w+=.*@[^/:@]*", settings)):
            return True
    return bool(
        not re.fullmatch(r"[\w.,:%\\-]*", url.host or "")
        or re.search(r"[?=]", url.username or "")
        or ("@" in settings and url.database is None and "=" not in settings.partition("@")[0])
    )


def without_secrets(text: object) -> str:
    """An address's scheme, user, host, port and database or path. A plain name stays as it is."""
    if not is_url(text):
        return str(text)
    try:
        url = parse_url(text)
    except OptionError:
        return UNREADABLE
    # With no password beside it, a user's name may be a token.
    has_user = url.password and re.fullmatch(r"[\w.@+\\-]+", url.username or "")
    host = f"[{url.host}]" if ":" in (url.host or "") else url.host or ""
    path = re.split(rf"(?i)[;&#]|\s\w+\s*=|\w*{_SECRET_KEY}", url.database or "")[0]
    return (
        f"{url.drivername}://{f'{url.username}@' if has_user else ''}{host}"
        f"{f':{url.port}' if url.port else ''}{'' if url.database is None else '/'}{path}"
    )


def hide_secrets(message: str, *texts: str) -> str:
    """Someone else's `message`, without what may be secret in the addresses that `texts` hold."""
    for text in texts:
        if is_url(text):
            spellings = {text, repr(text)[1:-1], text.replace("//", "/"), os.path.normpath(text)}
            for spelling in sorted(spellings, key=len, reverse=True):
                if spelling in message:
                    message = message.replace(spelling, without_secrets(text))
    secrets = {secret for text in texts for secret in _secrets(text)}
    for secret in sorted(secrets, key=len, reverse=True):
        # Blanking a short one inside other words would spell it out.
        pattern = re.escape(secret) if len(secret) > 5 else rf"(?<!\w){re.escape(secret)}(?!\w)"
        message = re.sub(pattern, "***", message, flags=re.IGNORECASE)
    return message


def _secrets(text: str) -> set[str]:
    from urllib.parse import unquote, unquote_plus

    if not (is_url(text) or "://" in text):
        return set()
    found = set()
    for spelling in {text, unquote(text), unquote_plus(text)}:
        found.update(re.findall(r"(?s)://[^:/]*:([^@]*)@", spelling))
        # Elsewhere, as in a query or the path day=1, only some names give a secret away.
        parameters = re.split(r"[?;]", spelling, maxsplit=1)[1:] if is_url(text) else []
        found.update(value for key, value in _settings(spelling) if _is_secret(key))
        found.update(
            value
            for key, value in _settings("".join(parameters))
            if key.lower() not in _PLAIN_SETTINGS
        )
    found |= {unquote(secret) for secret in found}
    found |= {secret.strip("'\"{}") for secret in found}
    return {spelling for secret in found for spelling in (secret, repr(secret)[1:-1]) if secret}


def _settings(text: str) -> list[tuple[str, str]]:
    """Each name=value, also those inside another's value."""
    return re.findall(rf"(?<![\w.-])(?={_SETTING})", text)


def _is_secret(key: str) -> bool:
    return re.search(_SECRET_KEY, f"{key}=", re.IGNORECASE) is not None
