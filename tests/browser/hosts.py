"""Other people's servers, on loopback: a course site, and a proxy that strips a path prefix."""

import mimetypes
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx


@contextmanager
def answering(answer):
    """Serves `answer(method, path, body) -> (status, headers, body)`, and yields the port."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            sent = self.rfile.read(int(self.headers.get("content-length", 0)))
            status, headers, body = answer(self.command, self.path, sent)
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


@contextmanager
def course_site(files):
    """Serves these texts by path. It is at `localhost`, which to a browser is another site than 127.0.0.1."""

    def answer(_, path, __):
        if path not in files:
            return 204, {}, b""
        return 200, {"content-type": f"{mimetypes.guess_type(path)[0]}; charset=utf-8"}, files[path].encode()

    with answering(answer) as port:
        yield f"http://localhost:{port}"


@contextmanager
def behind_prefix(server, prefix):
    def answer(method, path, body):
        if not path.startswith(f"{prefix}/"):
            return 404, {}, b""
        reply = client.request(method, server + path.removeprefix(prefix), content=body)
        dropped = ("content-encoding", "content-length", "transfer-encoding")
        return reply.status_code, {k: v for k, v in reply.headers.items() if k not in dropped}, reply.content

    with httpx.Client(timeout=60) as client, answering(answer) as port:
        yield f"http://127.0.0.1:{port}{prefix}"
