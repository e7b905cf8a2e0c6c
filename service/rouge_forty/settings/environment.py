"""Undoing what env files do to values, and noticing variables that are no setting."""

import re
from collections.abc import Collection, Mapping
from io import StringIO

from dotenv.parser import parse_stream

PREFIX = "ROUGE_FORTY_"

# Those of the tests, and those that Kubernetes sets for a service whose name begins with ours.
_OTHERS = re.compile(r"TEST_.*|(.*_)?(SERVICE_HOST|SERVICE_PORT.*|PORT_\d+_.*)")


def as_meant(text: str) -> str:
    """Return a value without its quotes and remark, which `docker run --env-file` keeps."""
    [binding, *_] = parse_stream(StringIO(f"NAME={' '.join(text.splitlines())}"))
    return (text if binding.value is None else binding.value).strip()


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
