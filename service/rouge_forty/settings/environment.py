"""Undoing what env files do to values, and noticing variables that are no setting."""

import re
from collections.abc import Collection, Mapping

from rouge_forty.errors import CannotRun

PREFIX = "ROUGE_FORTY_"

# Those of the tests, and those that Kubernetes sets for a service whose name begins with ours.
_OTHERS = re.compile(r"TEST_.*|(.*_)?(SERVICE_HOST|SERVICE_PORT.*|PORT_\d+_.*)")
# A remark runs to the end of its line. None begins inside quotes, where libpq escapes with `\`.
_QUOTES_OR_REMARK = re.compile(
    r"""(?<![^\s=,;\[])(?P<quotes>"[^"]*"|'(?:\\.|[^'\\])*')|(?P<remark>(?:\s#|^#(?!\S)).*)"""
)
_IN_QUOTES = re.compile(r"""(["'])(?P<value>(?:(?!\1).)*)\1(#.*)?""", re.DOTALL)


def as_meant(name: str, text: str) -> str:
    """Return a value without its quotes and remarks, which `docker run --env-file` keeps.

    A backslash stays as it is written. Raises `CannotRun` if a remark may be part of the value.
    """

    def unless_remark(found: re.Match[str]) -> str:
        # No other setting can hold a space and a `#`, as a password or a file's name can.
        if name == "database_url" and re.match(r"[ \t]#[^\s#]", found["remark"] or ""):
            raise CannotRun(
                f"{PREFIX}{name.upper()}: a # after a space may begin a remark or be part of the "
                "value; begin a remark with '# ', or put the value in double quotes"
            )
        return found["quotes"] or ""

    lines = "\n".join(text.removeprefix("\N{BYTE ORDER MARK}").splitlines())
    bare = _QUOTES_OR_REMARK.sub(unless_remark, lines).strip()
    return quoted["value"].strip() if (quoted := _IN_QUOTES.fullmatch(bare)) else bare


def unknown_variables(environment: Mapping[str, str], settings: Collection[str]) -> list[str]:
    """Return the variables that have our prefix and would be ignored."""
    return sorted(
        variable
        for variable, text in environment.items()
        if text
        and variable.upper().startswith(PREFIX)
        and (name := variable[len(PREFIX) :]).lower() not in settings
        and not (_OTHERS.fullmatch(name) or text.startswith(("tcp://", "udp://")))
    )
