"""Which addresses and hreflang values are mistakes, and which only look like one."""

import pytest

from tests.rules.file_cases import link, locs
from tests.support.judge import judge_files, judge_site
from tests.support.xml import url, urlset

SITE = "https://example.com"
ADDRESSES = {
    "URL_DEVELOPMENT_HOST": [
        "http://localhost:4321/",
        "http://LOCALHOST./a",
        "https://shop.localhost/",
        "http://tea.local/",
        "http://127.0.0.1:8000/",
        "http://0.0.0.0:4000/",
        "http://10.1.2.3/",
        "http://172.31.0.1/",
        "http://192.168.1.20/",
        "http://[::1]:3000/",
        "http://[fd12:3456::1]/",
    ],
    "URL_PLACEHOLDER": [
        f"{SITE}/blog/[slug]",
        f"{SITE}/blog/%5Bslug%5D/",
        f"{SITE}/docs/[...path]",
        f"{SITE}/[[...all]].html",
        f"{SITE}/users/:id/edit",
        f"{SITE}/{{{{ page.url }}}}",
        f"{SITE}/post-${{id}}",
        f"{SITE}/{{locale}}/about",
        f"{SITE}/undefined/about",
        f"{SITE}/tags/null?page=2",
        f"{SITE}/tags/[object Object]",
    ],
    "URL_EMPTY_SEGMENT": [f"{SITE}//", f"{SITE}//about", f"{SITE}/de//über/"],
    "URL_DOUBLE_ENCODED": [
        f"{SITE}/gr%25C3%25BCn/",
        f"{SITE}/%25e8%258c%25b6",
        f"{SITE}/top%252010",
        f"{SITE}/thrice%252520encoded",
        f"{SITE}/gr%C3%BCn/Tea%2528black%2529",
        f"{SITE}/search?q=green%2520tea",
        f"{SITE}/list?a=1&amp;b=2",
        f"{SITE}/list?a=1&#038;b=2",
    ],
    "URL_TRACKING_PARAMETER": [
        f"{SITE}/?utm_source=feed",
        f"{SITE}/?p=1&UTM_Medium=rss",
        f"{SITE}/?gclid=abc",
        f"{SITE}/?fbclid=abc",
        f"{SITE}/?PHPSESSID=abc",
        f"{SITE}/cart;jsessionid=ABC",
        f"{SITE}/viewtopic.php?t=1&sid={'0a' * 16}",
    ],
    None: [
        "https://localhost.example.com/",
        "https://local.example.com/tea.local/",
        "https://10.example.com/",
        "http://172.32.0.1/",
        "http://[2001:db8::1]/",
        "https://null/",
        f"{SITE}/undefined-behaviour",
        f"{SITE}/api/null.html",
        f"{SITE}/wörterbuch/Null",
        f"{SITE}/wiki/Help:Contents",
        f"{SITE}/css/:nth-child(2)",
        f"{SITE}/music/[2024]-live",
        f"{SITE}/doc/%7B3F2504E0-4F89-11D3-9A0C-0305E82C3301%7D",
        f"{SITE}/search?filter[size]=m&next=/null",
        f"{SITE}/web/2024/https://example.org//a",
        f"{SITE}/fetch/https%3A//example.org/",
        f"{SITE}/login?next=https://example.org//a",
        f"{SITE}/?variant=42&lang=de&ref=7&source=rss&campaign=spring",
        f"{SITE}/article.php?sid=1042",
        f"{SITE}/talks?session_id=3f2504e0-4f89-11d3-9a0c-0305e82c3301",
        f"{SITE}/glossary/utm_source",
        f"{SITE}/100%25-leaf/",
        f"{SITE}/100%25beef",
        f"{SITE}/100%25decaf",
        f"{SITE}/save-15%2524h",
        f"{SITE}/50%25%20off",
        f"{SITE}/packages/a%252Fb",
        f"{SITE}/go?to=%2Fa%2520b",
        f"{SITE}/go?to=/a%2520b",
        f"{SITE}/fetch/https%3A%2F%2Fexample.org%2Fa%2520b",
        f"{SITE}/story?id=1&amp=1&amplitude=2",
    ],
}
SUGGESTIONS = {"en-UK": "en-GB", "jp": "ja", "jp-JP": "ja-JP", "cz": "cs", "gb": "en-GB", "iw": "he", "us-en": "en-US"}
SUGGESTIONS |= {"en-EU": "en", "zh-Hanx-TW": "zh-TW", "es-999": "es", "xx": None}
KNOWN = ["en-GB", "EN-gb", "uk", "no", "nb-NO", "zh-Hant", "sr-latn-rs", "es-419", "en-001", "sq-XK", "x-default"]


@pytest.fixture(scope="module")
def address_codes():
    judged = judge_files(locs(*(address for addresses in ADDRESSES.values() for address in addresses)))
    return judged.sql("select url, code from findings where code like 'URL%'")


@pytest.mark.parametrize(("code", "address"), [(code, each) for code in ADDRESSES for each in ADDRESSES[code]])
def test_an_address_gets_its_code_and_a_lookalike_none(address_codes, code, address):
    assert [found for listed, found in address_codes if listed == address] == ([code] if code else [])


def test_media_and_alternates_on_a_development_host_are_reported_once_for_their_entry():
    image = "<image:image><image:loc>http://tea.local/a.jpg</image:loc></image:image>"
    entries = url(f"{SITE}/a", more=image * 2), url(f"{SITE}/b", more=link("de", "http://localhost/de"))
    judged = judge_files(urlset(*entries, url("http://tea.local/c", more=image)))
    assert judged.sql("select evidence.excerpt from findings where code = 'URL_DEVELOPMENT_HOST' order by 1") == [
        ("http://localhost/de",),
        ("http://tea.local/a.jpg",),
        ("http://tea.local/c",),
    ]


def unknown_codes(values, **options):
    judged = judge_files(urlset(*(url(SITE, more=link(value)) for value in values)), **options)
    return dict(judged.sql("select evidence.excerpt, message from findings where code = 'HREFLANG_CODE_UNKNOWN'"))


def test_an_unknown_hreflang_suggests_the_likely_code():
    messages = unknown_codes([*SUGGESTIONS, *KNOWN])
    likely = {value: text.partition("The likely code is ")[2].rstrip(".") or None for value, text in messages.items()}
    assert likely == SUGGESTIONS


def test_google_alone_refuses_a_numeric_region():
    assert unknown_codes(["es-419", "DE", "US"], ruleset="google") == {
        "es-419": 'In hreflang "es-419", "419" is not an ISO 3166-1 region. The likely code is es.',
        "US": 'In hreflang "US", "us" is not an ISO 639-1 language. The likely code is en.',
    }


def test_the_codes_in_a_head_and_a_link_header_are_judged(site):
    site.robots()
    site.sitemap("/sitemap.xml", ["/"])
    head = "".join(f'<link rel="alternate" hreflang="{value}" href="/">' for value in ("en_US", "deu", "fil", "DE-at"))
    site.page("/", head=head).headers = {"Link": f'<{site.url}/>; rel="alternate"; hreflang="jp"'}
    query = "select evidence.excerpt, message from findings where code = 'HREFLANG_CODE_UNKNOWN'"
    likely = {value: message.split()[-1] for value, message in judge_site(site).sql(query)}
    assert likely == {"en_US": "en-US.", "deu": "de.", "jp": "ja."}
