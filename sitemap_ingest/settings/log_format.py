"""Splits an nginx `log_format` or an Apache `LogFormat` string into its fields and the text between them."""

import re
from dataclasses import dataclass

# The variables that fill each field of a request. Of several in one format, the earliest here wins.
# Names of headers are in lower case.
_VARIABLES = {
    "time": "$time_iso8601 $time_local $msec %t %{sec}t %{msec}t %{usec}t",
    "request": "$request %r",
    "method": "$request_method %m",
    "target": "$request_uri",
    "path": "$uri $document_uri %U",
    "query": "$args $query_string %q",
    "status": "$status %s",
    "agent": "$http_user_agent %{user-agent}i",
    "host": "$host $http_host %{host}i %V $server_name %v",
    "port": "$server_port %p",
    "scheme": "$http_x_forwarded_proto %{x-forwarded-proto}i $scheme %{request_scheme}x %{request_scheme}e",
    "client": "$remote_addr %a %h %{c}a",
    "forwarded": "$http_x_forwarded_for $proxy_add_x_forwarded_for %{x-forwarded-for}i $http_cf_connecting_ip "
    "%{cf-connecting-ip}i $http_x_real_ip %{x-real-ip}i",
}
_NEEDED = {
    "the time ($time_local or %t)": {"time"},
    "the request ($request or %r)": {"request", "target", "path"},
    "the status ($status or %>s)": {"status"},
    "the user agent ($http_user_agent or %{User-Agent}i)": {"agent"},
}
_ZONE = "%{%z}t"
_NGINX = re.compile(r"\$(?:\{\w+\}|\w+)")
_APACHE = re.compile(r"%[<>!,\d]*(?P<argument>\{[^}]*\})?[<>]?(?P<letter>\^t[io]|[A-Za-z])")
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_DIRECTIVE = re.compile(rf"(?:log_format\s+\S+(?:\s+escape=\w+)?|LogFormat)((?:\s+(?:{_QUOTED}))+)[\s\w;-]*")


@dataclass(frozen=True)
class Variable:
    """One variable of a format, as in `$status` or `%s`. `field` is None if we have no use for it."""

    name: str
    field: str | None = None


@dataclass(frozen=True)
class LogFormat:
    """The parts of a line, in order. `time_format` is for `strptime`, where the format spells out the time itself."""

    parts: tuple[str | Variable, ...]
    time_format: str | None = None


def read_log_format(text: str) -> LogFormat:
    """Read a format string, or the whole directive that holds it. Raises ValueError if a needed field is missing."""
    if directive := _DIRECTIVE.fullmatch(text):
        text = "".join(string[1:-1] for string in re.findall(_QUOTED, directive[1]))
    text = text.replace('\\"', '"').replace("\\t", "\t").removesuffix("\\n")
    found = list((_NGINX if _NGINX.search(text) else _APACHE).finditer(text))
    names = [_name_of(variable) for variable in found]
    fields: dict[str, str] = {}
    for field, candidates in _VARIABLES.items():
        if chosen := next((name for name in candidates.split() if name in names), None):
            fields[chosen] = field
    time_format = None
    if "time" not in fields.values() and (
        spelled := next((name for name in names if "%" in name[1:] and name != _ZONE), None)
    ):
        fields[spelled] = "time"
        time_format = re.sub(r"^(begin|end):", "", spelled[2:-2]).replace("%F", "%Y-%m-%d").replace("%T", "%H:%M:%S")
        if _ZONE in names:
            fields[_ZONE] = "zone"
            time_format += "%z"
    for description, enough in _NEEDED.items():
        if enough.isdisjoint(fields.values()):
            raise ValueError(f"lacks {description}. Give the server's own format string, and log that field")
    parts: list[str | Variable] = []
    position = 0
    for variable, name in zip(found, names, strict=True):
        parts += [text[position : variable.start()].replace("%%", "%"), Variable(name, fields.pop(name, None))]
        position = variable.end()
    return LogFormat(tuple(part for part in (*parts, text[position:]) if part), time_format)


def _name_of(variable: re.Match[str]) -> str:
    if variable.re is _NGINX:
        return f"${variable[0].strip('${}').lower()}"
    argument = variable["argument"] or ""
    return f"%{argument if variable['letter'] == 't' else argument.lower()}{variable['letter']}"
