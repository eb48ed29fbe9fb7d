"""What nginx, Apache and Caddy write on loopback, with a rotation by the server itself in between."""

import signal
import subprocess
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

import pytest

from tests.support.logs import FIREFOX, GOOGLEBOT
from tests.support.programs import free_port, nginx_config, running, wait_for

pytestmark = pytest.mark.slow

NGINX = """
log_format chosen '{format}';
server {{ listen 127.0.0.1:{port}; access_log {log} chosen; return 410; }}
"""
APACHE = """
LoadModule mpm_prefork_module /usr/lib/apache2/modules/mod_mpm_prefork.so
LoadModule authz_core_module /usr/lib/apache2/modules/mod_authz_core.so
LoadModule alias_module /usr/lib/apache2/modules/mod_alias.so
ServerName example.com
Listen 127.0.0.1:{port}
User nobody
Group nogroup
PidFile {folder}/pid
ErrorLog {folder}/errors
DocumentRoot {folder}
Redirect gone /
CustomLog {log} '{format}'
"""
CADDY = """
{{
    admin off
    auto_https off
}}
http://:{port} {{
    bind 127.0.0.1
    respond 410
    log {{
        format {format}
        output file {log} {{
            roll_size 1MiB
        }}
    }}
}}
"""
TEMPLATES = {"nginx": NGINX, "apache2": APACHE, "caddy": CADDY}
NGINX_COMBINED = (
    '$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" "$http_user_agent"'
)
NGINX_JSON = '{"time":"$msec","host":"$host","uri":"$request_uri","status":$status,"agent":"$http_user_agent"}'


@contextmanager
def serving(name, log_format, logs, folder):
    port = free_port()
    config = TEMPLATES[name].format(folder=folder, port=port, log=logs / "access.log", format=log_format)
    with running(name, nginx_config(folder, config) if name == "nginx" else config, folder, port) as process:
        yield Server(name, logs, port, process)


class Server:
    def __init__(self, name, logs, port, process):
        self.name, self.logs, self.port, self.process = name, logs, port, process

    def get(self, target, agent=GOOGLEBOT):
        """Return once the request is in the log, which servers write after they have answered."""
        before = self.sizes()
        connection = HTTPConnection("127.0.0.1", self.port)
        connection.request("GET", target, headers={"Host": "example.com", "User-Agent": agent.encode("latin-1")})
        assert connection.getresponse().status == 410
        connection.close()
        wait_for(lambda: self.sizes() != before, 30)

    def sizes(self):
        with suppress(FileNotFoundError):
            return (self.logs / "access.log").stat().st_size

    def rotate(self):
        if self.name == "caddy":
            for _ in range(3):
                self.get("/", FIREFOX + "x" * 400_000)
            wait_for(lambda: sorted(path.suffix for path in self.logs.folder.iterdir()) == [".gz", ".log"], 30)
            return
        (self.logs / "access.log").rename(self.logs / "access.log.1")
        self.process.send_signal(signal.SIGUSR1 if self.name == "nginx" else signal.SIGHUP)
        wait_for((self.logs / "access.log").exists, 30)
        subprocess.run(["gzip", self.logs / "access.log.1"], check=True)


@pytest.mark.parametrize(
    ("name", "log_format", "is_own_layout"),
    [
        ("nginx", NGINX_COMBINED, False),
        ("nginx", NGINX_JSON, False),
        ("nginx", "$time_iso8601 $host $request $status $http_user_agent", True),
        ("apache2", '%v:%p %h %l %u %t "%r" %>s %b "%{Referer}i" "%{User-Agent}i"', False),
        ("apache2", '%{%F %T}t %a %m %U%q %>s "%{User-Agent}i"', True),
        ("caddy", "json", False),
        ("caddy", "console", False),
    ],
)
def test_every_request_lands_once_across_a_rotation(logs, tmp_path, name, log_format, is_own_layout):
    settings = {"format": log_format} if is_own_layout else {}
    with serving(name, log_format, logs, tmp_path) as server:
        server.get("/twice")
        server.get("/twice")
        server.get("/Googlebot", FIREFOX)
        logs.land(settings)
        server.get('/caf%C3%A9?q="tea"', f'"caf\xe9" \\ {GOOGLEBOT}')
        server.rotate()
        server.get("/after")
    logs.land(settings)
    paths = ["/after", "/caf%C3%A9?q=%22tea%22", "/twice", "/twice"]
    assert sorted(logs.column("url")) == [f"https://example.com{path}" for path in paths]
    assert (set(logs.column("status")), logs.warnings) == ({410}, [])
