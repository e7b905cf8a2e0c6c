"""Naming a caller by its network address."""

from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network


def caller_at(client: tuple[str, int] | None) -> str:
    """Return the name under which an ASGI `client` shares what is scarce."""
    host = client[0] if client else ""
    return _subscriber(host) if ":" in host else host


@lru_cache(maxsize=1024)
def _subscriber(host: str) -> str:
    """Return an IPv6 address's /64, since one subscriber has all of that to choose from."""
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
