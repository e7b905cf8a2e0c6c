"""Choosing the proxy for an outgoing request, by the usual environment variables."""

from ipaddress import ip_address, ip_network
from typing import NamedTuple
from urllib.request import getproxies

import httpx


class Proxy(NamedTuple):
    variable: str
    url: str


def proxy_for(url: httpx.URL) -> Proxy | None:
    """Return the proxy that a URL is reached through, or None if it is reached directly."""
    proxies = getproxies()
    if any(_covers(entry, url) for entry in proxies.get("no", "").replace(",", " ").split()):
        return None
    for scheme in (url.scheme, "all"):
        if address := proxies.get(scheme, "").strip():
            whole = address if "://" in address else f"http://{address}"
            return Proxy(f"{scheme.upper()}_PROXY", whole)
    return None


def _covers(entry: str, url: httpx.URL) -> bool:
    """Whether an entry of `NO_PROXY` covers a URL. Neither httpx nor urllib reads networks."""
    name = entry.lower().removeprefix(f"{url.scheme}://").removeprefix("all://").rstrip("/")
    try:
        return ip_address(url.host) in ip_network(name.strip("[]"), strict=False)
    except ValueError:
        domain = name.lstrip("*.")
        hosts = (url.host, url.netloc.decode())
        return name == "*" or any(f".{host}".endswith(f".{domain}") for host in hosts)
