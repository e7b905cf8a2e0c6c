"""Reading the values of settings as people write them. Each reader raises `ValueError`."""

import os
import re
import socket
from contextlib import suppress
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import NamedTuple

import idna

LOOPBACK = ("127.0.0.1/32", "::1/128")

_ORIGIN = re.compile(r"([a-z][a-z0-9+.-]*)://([^/\s?#*]+?)(:\d+)?")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_PATH_SEGMENT = re.compile(r"(?!\.+$)[A-Za-z0-9._~-]+")
_ROUTES = Path("/proc/net/route")
_RATE = re.compile(r"([0-9]+)\s*(?:/|per)\s*([0-9]*)\s*(s|min|second|minute|hour|day|month|year)s?")
_SECONDS = {"s": 1, "second": 1, "min": 60, "minute": 60, "hour": 3600, "day": 86_400}
_SECONDS |= {"month": 30 * 86_400, "year": 360 * 86_400}


class Rate(NamedTuple):
    amount: int
    seconds: int


def parse_rate_limit(text: str) -> Rate | None:
    """Read a rate such as `600/minute`, `100/min` or `10/s`. Return None for `off`."""
    text = text.strip().lower()
    # YAML turns a bare `off` into `false`.
    if text in ("off", "false"):
        return None
    if found := _RATE.fullmatch(text):
        rate = Rate(int(found[1]), int(found[2] or 1) * _SECONDS[found[3]])
        if all(rate):
            return rate
    raise ValueError("write one rate above zero, like 600/minute or 10/second, or off")


def parse_origins(text: str) -> list[str]:
    """Read a list of origins, and spell each as a browser's `Origin` header does."""
    return [_origin(word.lower().rstrip("/")) for word in _words(text)]


def parse_networks(text: str) -> list[str]:
    """Read a list of addresses and networks, in which `gateway` is a container's host.

    Compose sends `auto`, since its file cannot compare `BIND_ADDRESS` with anything.
    """
    if text.lower() == "auto":
        text = "gateway" if _is_published_on_loopback() else " ".join(LOOPBACK)
    words = [_gateway() if word.lower() == "gateway" else word for word in _words(text)]
    try:
        return [str(ip_network(word.strip("[]"), strict=False)) for word in words]
    except ValueError:
        raise ValueError("list addresses or networks, like 127.0.0.1, 10.0.0.0/8") from None


def parse_root_path(text: str) -> str:
    """Return nothing, or a path with a slash before it and none after: `/cards`."""
    segments = [segment for segment in text.split("/") if segment]
    if not all(_PATH_SEGMENT.fullmatch(segment) for segment in segments):
        raise ValueError("write only the path, in letters, digits and - . _ ~, like /cards")
    return "".join(f"/{segment}" for segment in segments)


def _words(text: str) -> list[str]:
    """Split a list at its commas, semicolons or spaces. It may be bracketed, as in JSON."""
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    return re.findall(r"""[^\s,;"']+""", text)


def _gateway() -> str:
    """Return the address from which Docker's host seems to call."""
    # Docker also relays outside callers from the gateway.
    if os.environ.get("BIND_ADDRESS") and not _is_published_on_loopback():
        raise ValueError(
            "gateway can be trusted only while BIND_ADDRESS is 127.0.0.1; list the proxy"
        )
    return _default_route()


def _is_published_on_loopback() -> bool:
    """Go by the address that Compose passes on."""
    with suppress(ValueError):
        return ip_address(os.environ.get("BIND_ADDRESS", "").strip("[]")).is_loopback
    return False


def _default_route() -> str:
    with suppress(OSError):
        for route in _ROUTES.read_text().splitlines():
            _, destination, gateway, *_ = route.split()
            if destination == "00000000" and gateway != "00000000":
                return str(ip_address(socket.ntohl(int(gateway, 16))))
    raise ValueError("gateway needs a Linux container with a default route; give the address")


def _origin(text: str) -> str:
    if text in ("*", "null"):
        return text
    if not (origin := _ORIGIN.fullmatch(text)):
        raise ValueError(f"{text!r} is not * or an origin like https://example.com")
    scheme, host, port = origin.groups("")
    # What is no domain name, such as an IPv6 address, is sent as it is written.
    with suppress(idna.IDNAError):
        host = idna.encode(host, uts46=True).decode()
    return f"{scheme}://{host}{'' if port == _DEFAULT_PORTS.get(scheme) else port}"
