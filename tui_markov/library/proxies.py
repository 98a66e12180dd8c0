"""Send each request through the proxy that the environment names for it, or directly.

httpx can read these variables itself, but one value that it does not know, such as `socks://` or
`[::1]` in NO_PROXY, stops every request, and it ignores ranges of addresses.
"""

import re
from ipaddress import ip_address, ip_network
from typing import Any
from urllib.request import getproxies

import httpcore
import httpx
from httpcore._backends.sync import SyncStream
from python_socks import ProxyError, ProxyType
from python_socks.sync import Proxy

_SOCKS = {
    "socks": ProxyType.SOCKS5,
    "socks5": ProxyType.SOCKS5,
    "socks5h": ProxyType.SOCKS5,
    "socks4": ProxyType.SOCKS4,
    "socks4a": ProxyType.SOCKS4,
}
_SOCKS_PORT = 1080
_WEB_PORTS = {"http": 80, "https": 443}
_HOST_AND_PORT = re.compile(r"(\[.*\]|[^:]*):([0-9]+)")


class ProxySettingError(ValueError):
    """A proxy variable does not hold the address of a proxy."""


class ProxyTransport(httpx.BaseTransport):
    """Chooses the proxy for each request, since a redirect may change the host or the scheme."""

    def __init__(self) -> None:
        self._transports: dict[httpx.URL | None, httpx.HTTPTransport] = {}

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        proxy = proxy_for(request.url)
        if proxy not in self._transports:
            self._transports[proxy] = _transport(proxy)
        return self._transports[proxy].handle_request(request)

    def close(self) -> None:
        for transport in self._transports.values():
            transport.close()


def proxy_for(url: httpx.URL) -> httpx.URL | None:
    """The proxy's address, or None for a direct connection."""
    settings = getproxies()
    key = url.scheme if url.scheme in settings else "all"
    address = settings.get(key, "").strip()
    exceptions = settings.get("no", "").lower().replace(",", " ").split()
    if not address or any(_covers(entry, url) for entry in exceptions):
        return None
    try:
        proxy = httpx.URL(address if "://" in address else f"http://{address}")
    except httpx.InvalidURL:
        proxy = httpx.URL()
    has_host = re.fullmatch(r"[\w.:-]+", proxy.host) and 0 <= (proxy.port or 0) < 2**16
    if not has_host or proxy.scheme not in (*_WEB_PORTS, *_SOCKS):
        # The value is left out of the message, because it may hold a password.
        raise ProxySettingError(
            f"{key.upper()}_PROXY (or {key}_proxy) is not the address of a proxy. "
            "Give one like http://host:3128 or socks5://host:1080, or unset it."
        )
    return proxy


def _covers(entry: str, url: httpx.URL) -> bool:
    """Whether an entry of NO_PROXY applies: `*`, a domain, an address or a range of addresses."""
    host = entry.rpartition("://")[2].rstrip("/")
    if with_port := _HOST_AND_PORT.fullmatch(host):
        host, port = with_port.groups()
        if int(port) != (url.port or _WEB_PORTS.get(url.scheme)):
            return False
    try:
        return ip_address(url.host) in ip_network(re.sub(r"[\[\]]", "", host), strict=False)
    except ValueError:
        return host == "*" or f".{url.host}".endswith(f".{host.lstrip('*.')}")


def _transport(proxy: httpx.URL | None) -> httpx.HTTPTransport:
    if proxy is None or proxy.scheme not in _SOCKS:
        return httpx.HTTPTransport(proxy=proxy)
    # httpx's own SOCKS lacks version 4 and waits for ever on a silent proxy. It has no public way
    # to take a network backend.
    context = httpx.create_ssl_context()
    transport = httpx.HTTPTransport(verify=context)
    transport._pool = httpcore.ConnectionPool(context, network_backend=_SocksBackend(proxy))
    return transport


class _SocksBackend(httpcore.NetworkBackend):
    def __init__(self, proxy: httpx.URL) -> None:
        self._proxy = Proxy(
            _SOCKS[proxy.scheme],
            proxy.host,
            proxy.port or _SOCKS_PORT,
            proxy.username,
            proxy.password,
            rdns=proxy.scheme != "socks4",  # The others let the proxy look up host names.
        )

    def connect_tcp(
        self, host: str, port: int, timeout: float | None = None, *args: Any, **kwargs: Any
    ) -> httpcore.NetworkStream:
        try:
            return SyncStream(self._proxy.connect(host, port, timeout))
        except TimeoutError as error:
            raise httpcore.ConnectTimeout from error
        except (ProxyError, OSError) as error:
            raise httpcore.ProxyError(f"SOCKS proxy: {error}") from error
