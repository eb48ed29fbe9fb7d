"""What each kind of source is read as."""

import gzip
import io
import os
import tarfile
import threading
from pathlib import Path

import pytest

from sitemap_ingest import Limits, SettingsError, SourceError, read_sitemap
from sitemap_ingest.api.sources import plan_sources
from tests.support.folders import BASE, built_site, listing, write_files
from tests.support.xml import index

FEED = f'<rss version="2.0"><channel><item><link>{BASE}/item</link></item></channel></rss>'


def paths_in(reading):
    return [loc.removeprefix(BASE) for loc in reading.urls["loc"].to_pylist()]


def outcomes(reading):
    return [(Path(row["requested_url"]).name, row["error_class"]) for row in reading.sources.to_pylist()]


@pytest.mark.parametrize(
    ("source", "kind", "address"),
    [
        ("example.com", "site", "https://example.com"),
        (" HTTP://Example.com ", "site", "http://example.com"),
        ("localhost:8000/docs/", "site", "https://localhost:8000/docs/"),
        ("example.com/sitemap.xml#top", "address", "https://example.com/sitemap.xml"),
        ("https://example.com/sitemap/", "address", "https://example.com/sitemap/"),
        ("https://example.com/blog/feed/", "address", "https://example.com/blog/feed/"),
        ("https://example.com/?feed=sitemap", "address", "https://example.com/?feed=sitemap"),
        ("ftp://ann:secret@example.com/s.xml", "address", "ftp://example.com/s.xml"),
        ("sitemap.xml", "file", "sitemap.xml"),
        ("pubilc/", "file", "pubilc"),
        ("./v1.2/map", "file", "v1.2/map"),
        ("file:///no/such%20file", "file", "/no/such file"),
    ],
)
def test_text_is_a_site_an_address_or_a_path(source, kind, address):
    plan = plan_sources(source)

    found = [("site", search.url) for search in plan.searches]
    assert found + [("file" if seed.path else "address", seed.address) for seed in plan.seeds] == [(kind, address)]


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ([], {}, "no source"),
        (" ", {}, "must be an address, a path or bytes"),
        ([None], {}, "must be an address, a path or bytes"),
        ("https://", {}, "must be an http or https address"),
        (io.StringIO("text"), {}, "mode 'rb'"),
        ("example.com", {"offline": True}, "has to be fetched"),
        (b"", {"base_url": "/docs"}, "base URL must be"),
        (b"", {"limits": {"timeout": 1}}, "must be a Limits"),
        (b"", {"base_url": 3}, "`base_url` must be a str, not int"),
        (b"", {"offline": "no"}, "`offline` must be a bool"),
        (b"", {"child_filter": "blog"}, "`child_filter` must be a function"),
        (f"{BASE}/a\n{BASE}/b", {"offline": True}, "several lines"),
        (["a.xml", "b.xml", "a.xml", "c.xml"], {"limits": Limits(max_sources=2)}, "more than 2 sources"),
        (["ann:secret@example.com", "example.org"], {}, "would go to every source"),
    ],
)
def test_a_wrong_call_says_why(source, options, cause):
    with pytest.raises(SettingsError, match=cause):
        plan_sources(source, **options)


@pytest.mark.parametrize(
    ("base_url", "served_at"),
    [
        (BASE, f"{BASE}/my%20map.xml"),
        (f"{BASE}/docs/", f"{BASE}/docs/my%20map.xml"),
        (f"{BASE}/docs/sitemap.xml", f"{BASE}/docs/sitemap.xml"),
    ],
)
def test_the_base_url_is_a_files_folder_or_its_address(base_url, served_at):
    assert plan_sources("out/my map.xml", base_url=base_url).seeds[0].served_at == served_at


def test_every_kind_of_source_gives_its_rows_and_a_failed_one_stops_none(tmp_path, site, policy):
    write_files(tmp_path, {"a.xml": listing("/file"), "member.xml": listing("/member")})
    with tarfile.open(tmp_path / "all.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "member.xml", "member.xml")
    site.document("/map.xml", listing("/fetched"))
    sources = [
        tmp_path / "a.xml",
        str(tmp_path / "a.xml"),
        tmp_path / "missing.xml",
        tmp_path / "all.tar.gz",
        gzip.compress(listing("/bytes").encode()),
        listing("/text"),
        io.BytesIO(listing("/stream").encode()),
        f"{site.url}/gone.xml",
        f"127.0.0.1:{site.port}/map.xml",
    ]

    reading = read_sitemap(iter(sources), policy=policy)

    assert paths_in(reading) == ["/file", "/member", "/bytes", "/text", "/stream", "/fetched"]
    assert [Path(ref).name for ref in reading.problems["subject_ref"].to_pylist()] == ["missing.xml", "gone.xml"]


def test_a_login_in_an_address_is_sent_and_reaches_no_table(site, policy):
    site.sitemap("/map.xml", ["/a"])

    reading = read_sitemap(f"http://ann:s%40cret@127.0.0.1:{site.port}/map.xml", policy=policy)

    assert site.requests[0].headers["Authorization"] == "Basic YW5uOnNAY3JldA=="
    assert "cret" not in str([table.to_pylist() for table in vars(reading).values()])


def test_a_pipe_and_a_name_that_is_not_utf8_are_read(tmp_path):
    odd = write_files(tmp_path, {os.fsdecode(b"caf\xe9.xml"): listing("/odd")}) / os.fsdecode(b"caf\xe9.xml")
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=[listing("/piped")], daemon=True).start()

    assert paths_in(read_sitemap([odd, pipe])) == ["/odd", "/piped"]


@pytest.mark.parametrize("base_url", [None, BASE])
def test_a_folder_gives_each_sitemap_once_and_nothing_else(tmp_path, base_url):
    others = {
        "pages.xml.gz": gzip.compress((built_site(tmp_path) / "pages.xml").read_bytes()),
        "news/latest.xml": listing("/news/today"),
        "sitemap-extra.txt": f"{BASE}/extra\n",
        "tags/sitemap.xml": FEED,
        "_sources/sitemap.rst.txt": f"How we make it\n{BASE}/prose\n",
        "browserconfig.xml": "<browserconfig/>",
        "node_modules/x/sitemap.xml": listing("/vendored"),
    }

    reading = read_sitemap(write_files(tmp_path, others), offline=True, base_url=base_url)

    assert paths_in(reading) == ["/", "/about", "/blog/first", "/extra", "/news/today"]
    assert reading.tree["depth"].to_pylist()[:3] == [0, 1, 1]
    assert reading.problems.num_rows == 0


def test_what_a_folder_promises_and_lacks_is_a_failure(tmp_path):
    files = {
        "site/sitemap.xml": index(
            f"{BASE}/docs/lost.xml", f"{BASE}/docs/%2e%2e%2fsecret.xml", "https://cdn.test/a.xml"
        ),
        "site/sitemap-2.xml": "",
        "site/robots.txt": f"Sitemap: {BASE}/docs/declared.xml\n",
        "secret.xml": listing("/outside"),
    }

    reading = read_sitemap(write_files(tmp_path, files) / "site", offline=True, base_url=f"{BASE}/docs")

    assert outcomes(reading) == [
        ("sitemap.xml", None),
        ("lost.xml", "unreadable_file"),
        ("%2e%2e%2fsecret.xml", "offline"),
        ("a.xml", "offline"),
        ("declared.xml", "unreadable_file"),
        ("sitemap-2.xml", "not_sitemap"),
    ]


def test_a_list_of_which_every_source_fails_gives_their_problems(tmp_path):
    reading = read_sitemap([tmp_path / "missing.xml", b"<html></html>"])

    assert (reading.urls.num_rows, reading.problems["category"].to_pylist()) == (0, ["fetch", "classification"])


def test_a_folder_without_a_sitemap_cannot_be_read(tmp_path):
    with pytest.raises(SourceError, match=r"sitemap\.xml: The file cannot be read"):
        read_sitemap(tmp_path)


def test_an_index_finds_its_children_only_among_the_files_that_are_named(tmp_path):
    built_site(tmp_path)

    alone = read_sitemap(tmp_path / "sitemap.xml", offline=True, base_url=BASE)
    paired = read_sitemap([tmp_path / "sitemap.xml", tmp_path / "pages.xml"], offline=True, base_url=BASE)

    assert outcomes(alone) == [("sitemap.xml", None), ("pages.xml", "offline"), ("posts.xml", "offline")]
    assert outcomes(paired) == [("sitemap.xml", None), ("pages.xml", None), ("posts.xml", "offline")]
