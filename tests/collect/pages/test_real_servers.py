"""Revalidation against the servers that most sites run. Each keeps a file's ETag when a header is added."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from sitemap_ingest.collect.land import land_audit
from sitemap_ingest.contracts.pages import COPIES, COVERAGE, PAGES
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.storage.home import Home
from tests.support.programs import free_port, nginx_config, running
from tests.support.web import NOINDEX
from tests.support.xml import url, urlset

pytestmark = pytest.mark.slow

APACHE = """
ServerName localhost
Listen 127.0.0.1:{port}
PidFile {folder}/pid
ErrorLog {folder}/errors
DocumentRoot {site}
LoadModule mpm_event_module /usr/lib/apache2/modules/mod_mpm_event.so
LoadModule authz_core_module /usr/lib/apache2/modules/mod_authz_core.so
LoadModule headers_module /usr/lib/apache2/modules/mod_headers.so
LoadModule deflate_module /usr/lib/apache2/modules/mod_deflate.so
<Files *.html>
    ForceType text/html
    SetOutputFilter DEFLATE
</Files>
Header set X-Robots-Tag {robots}
"""
CONFIGS = {
    "nginx": "access_log off; gzip on; add_header X-Robots-Tag {robots}; "
    "server {{ listen 127.0.0.1:{port}; root {site}; }}",
    "apache2": APACHE,
    "caddy": "{{\nadmin off\n}}\nhttp://:{port} {{\nbind 127.0.0.1\nroot * {site}\nencode gzip\n"
    "header X-Robots-Tag {robots}\nfile_server\n}}\n",
}


@pytest.fixture
def public_folder():
    """Apache gives up root's rights, and could not read pytest's own folder."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


@pytest.mark.parametrize("name", CONFIGS)
def test_unchanged_pages_are_not_sent_again_and_a_rollback_or_a_new_header_is_seen(tmp_path, public_folder, name):
    port = free_port()
    origin, paths = f"http://127.0.0.1:{port}", [f"{number}.html" for number in range(60)]
    for path in paths:
        (public_folder / path).write_text(f"<!doctype html><title>{path}</title><h1>{path}</h1>" + "<p>Tea." * 100)
        os.utime(public_folder / path, (1_700_000_000, 1_700_000_000))
    (public_folder / "sitemap.xml").write_text(urlset(*(url(f"{origin}/{path}") for path in paths)))
    site = Site(name="shop", url=origin, allow_hosts=["127.0.0.1"], pages={"pause": 0, "follow_links": False})

    @contextmanager
    def serving(robots):
        config = CONFIGS[name].format(folder=tmp_path, site=public_folder, port=port, robots=robots)
        with running(name, nginx_config(tmp_path, config) if name == "nginx" else config, tmp_path, port):
            yield

    def audit():
        return land_audit(Home(tmp_path / "home").landing, site)

    with serving("noarchive"):
        audit()
        unchanged = audit()
        # A page that has just been a control is not one in the next audit.
        control = max(unchanged.read(COPIES).to_pylist(), key=lambda copy: copy["turn"])["url_key"]
        rolled_back = public_folder / control.removeprefix(f"{origin}/")
        rolled_back.write_text(f"<!doctype html><title>Old</title>{NOINDEX}" + "<p>Tea." * 100)
        os.utime(rolled_back, (1_600_000_000, 1_600_000_000))
        after_rollback = audit().read(PAGES).to_pylist()
        rolled_back.write_text("<!doctype html><title>Mended</title>" + "<p>Tea." * 100)
    with serving("noindex"):
        hidden = audit()

    assert unchanged.read(COVERAGE)["not_modified"][0].as_py() >= 40
    assert [page["url_key"] for page in after_rollback if "noindex" in str(page["directives"])] == [control]
    pages = [page for page in hidden.read(PAGES).to_pylist() if page["selection"] == "panel"]
    assert [[each["value"] for each in page["directives"]] for page in pages] == [["noindex"]] * 60
