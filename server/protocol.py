"""uvicorn's fast HTTP/1.1, mended for clients that offer to switch to another protocol."""

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class DecliningUpgrades(HttpToolsProtocol):
    """Java's default client, and curl for HTTP/2, send `Upgrade: h2c`, at which httptools drops the body.

    Such a request is read again without that header.
    """

    def _should_upgrade(self) -> bool:
        """If true, uvicorn does not start on the request."""
        return any(name == b"upgrade" for name, _ in self.headers)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        while data:
            try:
                return self.parser.feed_data(data)
            except httptools.HttpParserError:
                return self.send_400_response("Invalid HTTP request received.")
            except httptools.HttpParserUpgrade as stop:
                [end_of_head] = stop.args
                data = self._head_without_upgrade() + data[end_of_head:] if self._should_upgrade() else b""
                self.parser = httptools.HttpRequestParser(self)
        return None

    def _head_without_upgrade(self) -> bytes:
        version = self.parser.get_http_version().encode()
        lines = [b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, version)]
        lines += [b"%s: %s" % (name, value) for name, value in self.headers if name != b"upgrade"]
        return b"\r\n".join([*lines, b"", b""])
