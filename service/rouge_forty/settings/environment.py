"""Undoing what env files do to values, and noticing variables that will not work as meant.

`docker run --env-file` keeps quotes, and it and systemd keep a remark after a value.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from difflib import SequenceMatcher, get_close_matches
from pathlib import Path

from rouge_forty.settings.database_url import parse_database_url

PREFIX = "ROUGE_FORTY_"

_QUOTED = re.compile(r"""(["'])(.*?)\1(\s+#.*)?""", re.DOTALL)
_REMARK = re.compile(r"\s+#.*|^#\s.*", re.DOTALL)
# A URL up to the end of its password, in which nothing begins a remark.
_CREDENTIALS = re.compile(r"[\w+]+://[^:/@]*:(?!\d+[/,])[^@]*@")
# Those of the tests, and those that Kubernetes sets for a service with our name.
_NOT_SETTINGS = re.compile(r"TEST_.*|(.*_)?(SERVICE_HOST|SERVICE_PORT.*|PORT_\d+_.*)")
_FLAGS = ("HOST", "PORT", "WORKERS")


def as_meant(name: str, text: str) -> str:
    """Return a setting's value without its quotes and remark, unless they are in use as it is."""
    if name == "database_url" and _is_an_existing_file(text):
        return text.strip()
    bare = _bare(text)
    if name == "admin_token" and bare and _QUOTED.fullmatch(text) and text.split() == [text]:
        # Programs may be sending the quotes.
        return text
    return bare


def warnings_about(environment: Mapping[str, str], names: Collection[str]) -> Iterator[str]:
    """Yield a line for each variable that is ignored or taken literally. None quotes a value."""
    known = [PREFIX + name.upper() for name in names]
    given = {variable.upper(): text for variable, text in environment.items() if text}
    for variable, text in sorted(given.items()):
        if variable in known:
            if as_meant(variable.removeprefix(PREFIX).lower(), text) != _bare(text):
                yield _taken_literally(variable)
        elif _was_meant_for_us(variable, text):
            yield f"{variable} is not a setting, and is ignored{_suggestion(variable, known)}"
    if "DATABASE_URL" in given and f"{PREFIX}DATABASE_URL" not in given:
        yield f"DATABASE_URL is ignored; did you mean {PREFIX}DATABASE_URL?"


def _bare(text: str) -> str:
    text = text.strip()
    if quoted := _QUOTED.fullmatch(text):
        return quoted[2].strip()
    credentials = _CREDENTIALS.match(text)
    remark = _REMARK.search(text, credentials.end() if credentials else 0)
    return text[: remark.start()] if remark else text


def _is_an_existing_file(text: str) -> bool:
    with suppress(ValueError, OSError):
        url = parse_database_url(text)
        return url.get_backend_name() == "sqlite" and Path(str(url.database)).is_file()
    return False


def _taken_literally(variable: str) -> str:
    if variable.endswith("_URL"):
        return (
            f"{variable} ends in a # remark, which is kept because a file with that whole name "
            "exists; stop the servers, rename the file and remove the remark"
        )
    return f"{variable} is in quotes, which count as part of the token; remove them if not meant"


def _was_meant_for_us(variable: str, text: str) -> bool:
    """Whether the variable begins with our prefix or something like it, such as ROGUE_FORTY_."""
    if SequenceMatcher(a=PREFIX, b=variable[: len(PREFIX)]).ratio() < 0.8:
        return False
    return not _NOT_SETTINGS.fullmatch(variable[len(PREFIX) :]) and not text.startswith("tcp://")


def _suggestion(variable: str, known: list[str]) -> str:
    if (name := variable[len(PREFIX) :]) in _FLAGS:
        return f"; use serve --{name.lower()}"
    close = get_close_matches(name, [each.removeprefix(PREFIX) for each in known], n=1)
    return f"; did you mean {PREFIX}{close[0]}?" if close else ""
