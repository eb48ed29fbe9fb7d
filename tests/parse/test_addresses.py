import pyarrow as pa
import pytest
from ada_url import normalize_url
from hypothesis import given, settings
from hypothesis import strategies as st

from sitemap_ingest.normal_form import normal_form
from sitemap_ingest.parse.address_columns import identity_keys, origins_of
from sitemap_ingest.parse.addresses import host_of, identity_key, origin_of, resolve


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("HTTPS://Shop.TEST:443", "https://shop.test/"),
        ("http://shop.test:80/a/./b/../c#top", "http://shop.test/a/c"),
        ("http://shop.test:443/", "http://shop.test:443/"),
        ("https://bücher.test/köln?q=ö", "https://xn--bcher-kva.test/k%C3%B6ln?q=%C3%B6"),
        ("https://shop.test/k%c3%b6ln", "https://shop.test/k%C3%B6ln"),
        ("https://shop.test/a b", "https://shop.test/a%20b"),
        ("https://ann:secret@shop.test/@a", "https://ann@shop.test/@a"),
        ("https://www.shop.test/A/%7e%2f/?b=1&a=2", "https://www.shop.test/A/%7e%2f/?b=1&a=2"),
    ],
)
def test_a_key_folds_only_spellings_of_one_request(url, key):
    assert identity_key(url) == key


@pytest.mark.parametrize(
    "url", ["", "http://", "https:///x", "https:x", "//a.test/", "/a", "ftp://a.test/", "http://a b/", "http://:80/"]
)
def test_an_address_without_an_http_host_has_no_key(url):
    assert identity_key(url) is None
    assert host_of(url) is None


def test_origin_and_host_leave_out_the_user():
    assert origin_of("https://ann@shop.test:8443/a") == "https://shop.test:8443"
    assert host_of("https://ann@Shop.test:8443/a") == "shop.test"
    assert host_of("http://[::1]:8000/") == "[::1]"


@pytest.mark.parametrize(
    ("href", "url"),
    [
        (" ../b#top\n", "https://shop.test/b"),
        ("//cdn.test", "https://cdn.test/"),
        ("", "https://shop.test/a/page?x=1"),
        ("mailto:ann@shop.test", None),
        ("http://[", None),
    ],
)
def test_links_resolve_as_in_a_browser(href, url):
    assert resolve("https://shop.test/a/page?x=1", href) == url


HOSTS = [
    "a.test",
    "A.test",
    "xn--a.test",
    "a.0x1",
    "1.2.3.4",
    "01.2.3.4",
    "a.test:443",
    "a:8080",
    "a:65536",
    "u:p@a",
    "",
]
PIECES = [*"/.?#%aZ9 '\"\\^|[]{}`~@:;=&\t\n\0é", "/", "/", "..", "%2e", "%2E", "%c3", "%C3", "%2f"]
ADDRESSES = st.builds(
    "{}://{}/{}".format,
    st.sampled_from(["http", "https", "https", "HTTP"]),
    st.sampled_from(HOSTS),
    st.lists(st.sampled_from(PIECES), max_size=5).map("".join),
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.none() | ADDRESSES, max_size=20))
def test_keys_of_a_column_are_those_of_each_address(urls):
    expected = [identity_key(url) if url else None for url in urls]
    keys = identity_keys(pa.array(urls, pa.string()))
    assert keys.to_pylist() == expected
    assert origins_of(keys).to_pylist() == [key and origin_of(key) for key in expected]
    assert [key and identity_key(key) for key in expected] == expected


@pytest.mark.parametrize("other", ["https://shop.test", "https://shop.test:8443", "https://shop.test.example"])
def test_an_origin_that_begins_like_the_first_is_its_own(other):
    assert origins_of(pa.array(["https://shop.test/a", f"{other}/b"])).to_pylist() == ["https://shop.test", other]


@given(
    st.sampled_from(["http://a.test", "https://A.test:443", "http://0x7f.1", "http://a.test:x", "http://a_b.:080"]),
    st.lists(
        st.sampled_from(["/", "/", ".", "%2e", "%2E", "a", "?", "%", "~", ",+=&-_", "\\", " ", "é", "'"]), max_size=8
    ),
)
def test_the_normal_form_is_the_parsers_own(origin, pieces):
    def outcome(normalise):
        try:
            return normalise(f"{origin}/{''.join(pieces)}")
        except ValueError:
            return None

    assert outcome(normal_form) == outcome(normalize_url)
