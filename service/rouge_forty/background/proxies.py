"""Outgoing connections, through the proxy that the usual environment variables choose."""

from ipaddress import ip_address, ip_network
from typing import NamedTuple
from urllib.request import getproxies

import httpx

# Many servers close an idle connection after five.
_IDLE_SECONDS = 4


class CannotConnect(Exception):
    """The process's environment allows no connection. Its text is safe to show."""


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


def new_transport(proxy: Proxy | None) -> httpx.AsyncHTTPTransport:
    """Return a pool of connections, direct or through a proxy. Raises `CannotConnect`."""
    try:
        certificates = httpx.create_ssl_context()
    except OSError:
        raise CannotConnect("cannot load certificates: check SSL_CERT_FILE") from None
    try:
        return httpx.AsyncHTTPTransport(
            verify=certificates,
            proxy=proxy.url if proxy else None,
            limits=httpx.Limits(max_connections=None, keepalive_expiry=_IDLE_SECONDS),
        )
    except ImportError:
        assert proxy
        raise CannotConnect(
            f"{proxy.variable} names a SOCKS proxy: pip install 'httpx[socks]' and restart"
        ) from None
    except (ValueError, httpx.InvalidURL):
        assert proxy
        raise CannotConnect(f"{proxy.variable} is not an http, https or socks5 URL") from None


def _covers(entry: str, url: httpx.URL) -> bool:
    """Whether an entry of `NO_PROXY` covers a URL. Neither httpx nor urllib reads networks."""
    name = entry.lower().removeprefix(f"{url.scheme}://").removeprefix("all://").rstrip("/")
    try:
        return ip_address(url.host) in ip_network(name.strip("[]"), strict=False)
    except ValueError:
        domain = name.lstrip("*.")
        hosts = (url.host, url.netloc.decode())
        return name == "*" or any(f".{host}".endswith(f".{domain}") for host in hosts)
