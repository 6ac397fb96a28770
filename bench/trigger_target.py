"""A target that takes every event of a trigger."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class TriggerTarget(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def trigger_target() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), TriggerTarget) as target:
        threading.Thread(target=target.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{target.server_port}"
        target.shutdown()
