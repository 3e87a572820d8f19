"""Answers like one repository of GitHub Enterprise, on loopback."""
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import samples

API = "/api/v3/repos/shop/kiln"
PAGE = 2


class GitHub:
    def __init__(self):
        self.about = {"full_name": "shop/kiln", "private": False}
        self.issues, self.comments, self.gone, self.discussions = {}, {}, {}, []
        self.requests = []  # Each is its path and its token.
        self.refusals = []  # Each is a pattern of the request, and the reply that it gets once.
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                stand_in.requests.append((self.path, self.headers.get("Authorization")))
                status, headers, content = stand_in.answer(self.path, body)
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(json.dumps(content).encode())
            do_POST = do_GET

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server.server_port}"
        self.url = self.origin + "/shop/kiln"
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()

    def create(self, number, comment_ids=(), **fields):
        self.comments[number] = [samples.comment(id, number, repository=self.url) for id in comment_ids]
        self.issues[number] = samples.issue(number, repository=self.url, comments=len(comment_ids), **fields)

    def paged(self, items, path, query):
        start = int(query.get("after", 0))
        link = f'<{self.origin}{path}?{urlencode({**query, "after": start + PAGE})}>; rel="next"'
        return 200, {"Link": link} if start + PAGE < len(items) else {}, items[start:start + PAGE]

    def answer(self, target, body):
        for refusal in self.refusals:
            if re.search(refusal[0], target):
                self.refusals.remove(refusal)
                return refusal[1]
        path, query = urlsplit(target).path, dict(parse_qsl(urlsplit(target).query))
        if path == "/api/graphql":
            return 200, {}, self.query(**json.loads(body))
        if path == API:
            return 200, {}, self.about
        if path == API + "/issues":
            changed = [one for one in self.issues.values() if one["updated_at"] >= query.get("since", "")]
            return self.paged(sorted(changed, key=lambda one: one["updated_at"]), path, query)
        number = int(re.search(r"issues/(\d+)", path)[1])
        if number in self.gone:
            return self.gone[number], {"Location": self.origin + "/api/v3/repositories/9/issues/1"}, {}
        return self.paged(self.comments[number], path, query) if "comments" in path else (200, {}, self.issues[number])

    def query(self, query, variables):
        def connection(items):
            start = int(variables.get("after") or 0)
            return {"nodes": items[start:start + 1],
                    "pageInfo": {"hasNextPage": start + 1 < len(items), "endCursor": str(start + 1)}}

        def with_first_comment(one):
            more = {"hasNextPage": len(one["comments"]) > 1, "endCursor": "1"}
            return {**one, "comments": {"nodes": one["comments"][:1], "pageInfo": more}}
        if "id" in variables:
            owner = next(one for one in self.discussions if one["id"] == variables["id"])
            return {"data": {"node": {"comments": connection(owner["comments"])}}}
        nodes = [with_first_comment(one) for one in self.discussions]
        if asked := re.search(r"discussion\(number: (\d+)", query):
            found = next((one for one in nodes if one["number"] == int(asked[1])), None)
            return {"data": {"repository": {"discussion": found}}, "errors": [] if found else [{"type": "NOT_FOUND"}]}
        return {"data": {"repository": {"discussions": connection(nodes)}}}
