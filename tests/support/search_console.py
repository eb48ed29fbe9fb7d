"""Search Console on loopback. It holds each request, and its own answers, to Google's discovery document."""

import json
import re
from collections import defaultdict
from importlib.metadata import distribution
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.support.receivers import SearchConsole, json_response, posted_json

_DOCUMENT = "googleapiclient/discovery_cache/documents/searchconsole.v1.json"
DISCOVERY = json.loads(distribution("google-api-python-client").locate_file(_DOCUMENT).read_text(encoding="utf-8"))
_TYPES = {"string": str, "integer": int, "number": (int, float), "boolean": bool, "array": list, "object": dict}


def methods_in(resource):
    yield from resource.get("methods", {}).values()
    for inner in resource.get("resources", {}).values():
        yield from methods_in(inner)


def conforms(value, schema):
    schema = DISCOVERY["schemas"][schema["$ref"]] if "$ref" in schema else schema
    if not isinstance(value, _TYPES[schema["type"]]) or value not in schema.get("enum", [value]):
        return False
    if isinstance(value, dict):
        fields = schema["properties"]
        return all(name in fields and conforms(inner, fields[name]) for name, inner in value.items())
    return not isinstance(value, list) or all(conforms(inner, schema["items"]) for inner in value)


def error(status, message, reason):
    return json_response({"error": {"code": status, "message": message, "errors": [{"reason": reason}]}}, status)


class SearchConsoleData(SearchConsole):
    """`faults[method]` replaces its answers. It may be a function of the arguments that replaces some."""

    path = "/"
    scope = "https://www.googleapis.com/auth/webmasters.readonly"

    def __init__(self, server, private_key, properties):
        super().__init__(server, private_key, properties)
        self.clicks = defaultdict(dict)  # by day and URL
        self.sitemaps = {}  # by the index that they are in, or None
        self.faults = {}

    def asked(self, method):
        """Return the arguments of each call of a method since the last time, and forget all calls."""
        return [arguments for name, arguments in self.take() if name == method]

    def answer(self, request):
        address = urlsplit(request.path)
        for method in methods_in(DISCOVERY):
            found = re.fullmatch(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/:]+)", f"/{method['path']}"), address.path)
            if found and method["httpMethod"] == request.method:
                break
        else:
            return error(404, "Not found", "notFound")
        query, body = dict(parse_qsl(address.query)), posted_json(request)
        if request.headers["Authorization"] != f"Bearer {self.token}" or self.scope not in method["scopes"]:
            return error(401, "Invalid credentials", "authError")
        is_valid = conforms(body, method["request"]) if "request" in method else not request.body
        if not is_valid or not query.keys() <= method["parameters"].keys() or (body or {}).get("rowLimit", 1) > 25_000:
            return error(400, "Invalid argument", "badRequest")
        arguments = {name: unquote(text) for name, text in found.groupdict().items()} | query | (body or {})
        if arguments["siteUrl"] not in self.properties:
            return error(403, f"User does not have sufficient permission for site. {self.token}", "forbidden")
        name = method["id"].rpartition(".")[2]
        self.accepted.append((name, arguments))
        fault = self.faults.get(name)
        if fault := fault(arguments) if callable(fault) else fault:
            return fault
        content = {"query": self._query, "inspect": self._inspect, "list": self._list}[name](arguments)
        assert conforms(content, method["response"])
        return json_response(content)

    def _query(self, arguments):
        days = sorted(day for day in self.clicks if arguments["startDate"] <= day.isoformat() <= arguments["endDate"])
        if arguments["dimensions"] == ["DATE"]:
            clicks = [(day.isoformat(), sum(self.clicks[day].values())) for day in days]
        else:
            [day] = days
            clicks = list(self.clicks[day].items())
        rows = [
            {"keys": [key], "clicks": float(count), "impressions": 10.0 * count, "ctr": 0.1, "position": 2.5}
            for key, count in clicks[arguments.get("startRow", 0) :][: arguments.get("rowLimit", 1000)]
        ]
        return {"responseAggregationType": "BY_PAGE"} | ({"rows": rows} if rows else {})

    def _inspect(self, arguments):
        status = {
            "verdict": "NEUTRAL",
            "coverageState": "Duplicate, Google chose different canonical than user",
            "googleCanonical": "https://example.com/thé",
            "lastCrawlTime": "2025-03-01T10:00:00Z",
        }
        return {"inspectionResult": {"indexStatusResult": status}}

    def _list(self, arguments):
        sitemaps = self.sitemaps.get(arguments.get("sitemapIndex"))
        return {"sitemap": sitemaps} if sitemaps else {}
