"""A small OpenAI-compatible server on loopback, for what `transformers serve` lacks: log-probabilities and schemas."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def model_server(answer):
    """`answer` takes a path, a body and headers, and gives a status and the reply's one choice, or an error."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status, choice = answer(self.path, body, self.headers)
            reply = (
                {"choices": [{"index": 0, "finish_reason": "stop"} | choice]} if status == 200 else {"error": choice}
            )
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"model@http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()


def chatting(reply):
    """A server with chat alone. `reply` takes a body and gives the message's text, or a whole choice."""

    def answer(path, body, _):
        if not path.endswith("/chat/completions"):
            return 404, {"message": "no such page"}
        given = reply(body)
        return 200, {"message": {"role": "assistant", "content": given}} if isinstance(given, str) else given

    return model_server(answer)
