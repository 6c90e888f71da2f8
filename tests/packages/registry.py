"""An npm registry on this machine that has only the packages in out/packages/npm."""

import base64
import hashlib
import json
import tarfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from systems import PACKAGES, VERSION


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.split("/")[1]
        file = PACKAGES / f"npm/{name}-{VERSION}.tgz"
        if not file.exists():
            return self.send_error(404)
        content = file.read_bytes() if self.path.endswith(".tgz") else self.describe(name, file)
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def describe(self, name, file):
        with tarfile.open(file) as package:
            description = json.load(package.extractfile("package/package.json"))
        digest = base64.b64encode(hashlib.sha512(file.read_bytes()).digest()).decode()
        description["dist"] = {
            "tarball": f"http://{self.headers['Host']}/{name}/-/{file.name}",
            "integrity": f"sha512-{digest}",
        }
        return json.dumps(
            {"name": name, "dist-tags": {"latest": VERSION}, "versions": {VERSION: description}}
        ).encode()

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    """Yields the registry's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
