"""A web server on loopback that stands in for every service, and a SOCKS proxy before it."""

import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        answer = self.server.pages.get(self.path.partition("?")[0])
        with suppress(ConnectionError):
            answer(self) if answer else self.reply(b"No such page", 404)

    def reply(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            if value is not None:
                self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages, self.requests = {}, []
        self.closing = threading.Event()

    def serve(self, path, body, status=200, **headers):
        body = body.encode() if isinstance(body, str) else body
        self.pages[path] = lambda handler: handler.reply(body, status, **headers)
        return self.url + path

    def stall(self, path):
        self.pages[path] = lambda handler: self.closing.wait(10)
        return self.url + path


class SocksHandler(StreamRequestHandler):
    """Notes where the client wants to go, and connects it to the web server whatever that is."""

    def handle(self):
        version = self.rfile.read(1)[0]
        self.server.asked.append((version, *(self.socks4() if version == 4 else self.socks5())))
        Handler(self.request, self.client_address, self.server.web)

    def socks4(self):
        request = self.rfile.read(7)
        login, host = self.until_nul(), socket.inet_ntoa(request[3:])
        if host.startswith("0.0.0."):
            host = self.until_nul()
        self.wfile.write(b"\0\x5a" + bytes(6))
        return host, int.from_bytes(request[1:3]), login

    def socks5(self):
        login = ""
        if 2 in self.counted():
            self.wfile.write(b"\5\2")
            self.rfile.read(1)
            login = f"{self.counted().decode()}:{self.counted().decode()}"
            self.wfile.write(b"\1\0")
        else:
            self.wfile.write(b"\5\0")
        is_name = self.rfile.read(4)[3] == 3
        host = self.counted().decode() if is_name else socket.inet_ntoa(self.rfile.read(4))
        port = int.from_bytes(self.rfile.read(2))
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        return host, port, login

    def counted(self):
        return self.rfile.read(self.rfile.read(1)[0])

    def until_nul(self):
        return b"".join(iter(lambda: self.rfile.read(1).strip(b"\0"), b"")).decode()


def loopback_only(host, *arguments, look_up=socket.getaddrinfo, **options):
    assert host == "127.0.0.1", f"A test tried to reach {host}"
    return look_up(host, *arguments, **options)


@pytest.fixture
def server(monkeypatch):
    with Server() as server:
        for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
            monkeypatch.delenv(name.upper(), raising=False)
        monkeypatch.delenv("TUI_MARKOV_CONTACT", raising=False)
        monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
        monkeypatch.setenv("TUI_MARKOV_MIRROR", server.url)
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def socks(server):
    with ThreadingTCPServer(("127.0.0.1", 0), SocksHandler) as proxy:
        proxy.web, proxy.asked = server, []
        proxy.address = f"127.0.0.1:{proxy.server_address[1]}"
        threading.Thread(target=proxy.serve_forever, args=[0.005], daemon=True).start()
        yield proxy
        proxy.shutdown()
