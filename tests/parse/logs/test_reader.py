import bz2
import gzip
import json
import lzma
from contextlib import suppress
from unittest import mock

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitemap_ingest.errors import SourceError
from sitemap_ingest.parse.logs.content import MAX_LINE_BYTES
from sitemap_ingest.parse.logs.reader import LogReader
from tests.parse.logs.test_layouts import LAYOUTS
from tests.support.logs import FIREFOX, GOOGLEBOT, line, read_log, visit

LOG = (line("/a") + visit("/Googlebot/") + line("/b", 1)).encode()


def targets(data):
    return [row["target"] for row in read_log(data)[0]]


def zstd(data):
    return pa.compress(data, "zstd", asbytes=True)


@pytest.mark.parametrize("pack", [gzip.compress, zstd, bz2.compress, lzma.compress])
def test_a_packed_log_is_read_through_all_its_members(pack):
    assert targets(pack(LOG[:50]) + pack(LOG[50:])) == ["/a", "/b"]


@pytest.mark.parametrize(
    "data",
    [
        LOG.replace(b"\n", b"\r\n"),
        LOG.replace(b"\n", b"\r"),
        LOG.replace(b"\n", b"\n\n \n"),
        LOG.rstrip(),
        LOG.replace(b'"-"', b'"caf\xe9"'),
        LOG.decode().encode("utf-8-sig"),
        LOG.decode().encode("utf-16"),
        b"\0" * 3 * MAX_LINE_BYTES + LOG,
        gzip.compress(b"\0" * 5 * MAX_LINE_BYTES + LOG),
    ],
    ids=["CRLF", "CR", "blank lines", "no last line end", "Latin-1", "BOM", "UTF-16", "a hole", "a packed hole"],
)
def test_an_untidy_log_reads_like_a_clean_one(data):
    rows, reader = read_log(data)
    assert ([row["target"] for row in rows], reader.tally.lines, reader.problem()) == (["/a", "/b"], 3, None)


def test_unreadable_lines_are_reported_by_number_and_cause_and_never_quoted():
    bad = [
        "secret\n",
        visit()[:-30] + "\n",
        line().replace("01/Mar", "31/Feb"),
        line(status="OK"),
        "x" * 3_000_000 + "\n",
    ]
    rows, reader = read_log(line("/a") + "".join(bad) + line("/b"))
    assert [(row["line"], row["target"]) for row in rows] == [(1, "/a"), (7, "/b")]
    assert reader.problem() == (
        "has unreadable lines: 5 of 7. Line 2 is cut off, or in no layout that we know. "
        "Line 3 is cut off, or in no layout that we know. Line 4 has no time that can be read. "
        "Line 5 has no status that can be read. Line 6 is longer than 1,048,576 bytes. The rest was read."
    )


@pytest.mark.parametrize("pack", [gzip.compress, zstd])
def test_a_packed_log_that_is_cut_off_keeps_its_start(pack):
    packed = pack("".join(line(f"/{number}", number) for number in range(5000)).encode())
    rows, reader = read_log(packed[: len(packed) // 2])
    assert 1000 < len(rows) < 5000
    assert f"damaged after line {len(rows):,}" in reader.problem()


@pytest.mark.parametrize(
    "text",
    [
        line().partition(' "-"')[0],
        line(agent="-"),
        "#Fields: date time cs-uri-stem sc-status\n2025-01-01 00:00:00 /a 200\n",
        '{"StartUTC": "2025-01-01T00:00:00Z", "RequestPath": "/", "DownstreamStatus": 200}\n',
    ],
)
def test_a_log_without_agents_says_what_to_log(text):
    with pytest.raises(SourceError, match=r"names no user agents.*Log the User-Agent header"):
        read_log(text)


def record(number, indent=None):
    request = {"requestUrl": f"https://example.com/{number}", "status": 200, "userAgent": GOOGLEBOT}
    return json.dumps({"httpRequest": request, "tags": ["a{", 1], "timestamp": "2025-01-01T00:00:00Z"}, indent=indent)


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("joint", [",", "\n"])
def test_a_cut_record_of_a_json_array_costs_no_other(indent, joint):
    for cut in range(1, len(record(1, indent))):
        rows, reader = read_log(f"[{record(0, indent)},{record(1, indent)[:cut]}{joint}{record(2)},{record(3)}]")
        assert ([row["target"] for row in rows], reader.tally.unreadable) == (["/0", "/2", "/3"], 1), cut


def test_a_long_json_array_is_read_past_cut_and_oversized_records():
    records = [record(number)[: 50 if number % 100 == 7 else None] for number in range(3000)]
    records.insert(1500, json.dumps({"text": "x" * 3 * MAX_LINE_BYTES}))
    assert targets(f"[{','.join(records)}]") == [f"/{number}" for number in range(3000) if number % 100 != 7]


@pytest.mark.parametrize("blank", [b"\n", b" \r\n", b" ", b"\n\0", b"#\n", b"x", b"\0"])
def test_endless_blank_lines_are_refused_from_their_start(blank, monkeypatch):
    """Unpacked, this is over 4 GB."""
    monkeypatch.setattr("sitemap_ingest.parse.logs.content.MAX_HOLE_BYTES", 2**23)
    with pytest.raises(SourceError, match=r"in a row|lines hold no request|Line 1 is longer"):
        read_log(gzip.compress(blank * 2**20) * 4096)


@pytest.mark.parametrize("blank", [b"\n" * 1024, b"#" * 1023 + b"\n"], ids=["blank", "comment"])
def test_requests_before_endless_blank_lines_are_kept(blank):
    rows, reader = read_log(gzip.compress(LOG + blank * 100 + LOG) + gzip.compress(blank * 1024) * 4096)
    assert (len(rows), "blank lines in a row" in reader.problem()) == (4, True)


@pytest.mark.parametrize("name", ["access.log", "ssl_access_log-20250301", "old/a.log.2.gz", "/var/log/nginx/shop"])
@pytest.mark.parametrize("host", ["", "blog.example.com:443", "my.log:443"])
def test_the_file_name_that_grep_puts_before_a_line_is_no_part_of_it(name, host):
    def last(text):
        row = read_log(visit() * 500 + text)[0][-1]
        return row["host"], row["clients"], row["fingerprint"]

    assert last(f"{name}:{line(host=host)}") == last(line(host=host))
    assert last(line(host=host))[:2] == (host.partition(":")[0] or None, ",192.0.2.7")


def test_a_status_may_be_written_as_a_float():
    rows, _ = read_log('{"time": "2025-01-01T00:00:00Z", "url": "/", "status": 404.0, "agent": "Googlebot"}')
    assert [row["status"] for row in rows] == [404]


def test_a_file_that_is_no_log_is_refused():
    with pytest.raises(SourceError, match=r"is no access log that we can read\. Line 1 "):
        read_log("2025/03/01 10:00:00 [error] 7#7: open() failed\n" * 3)


def test_a_broken_request_is_reported_only_if_it_is_a_crawlers():
    rows, reader = read_log(visit().replace("GET / HTTP/1.1", r"\x16\x03") + line("*"))
    assert (rows, reader.tally.examples) == ([], [(2, "is a crawler's, but asks for no path")])


@pytest.mark.parametrize("leading", [1, 1000])
def test_a_line_written_onto_a_cut_one_is_not_passed_over_in_silence(leading):
    assert read_log(visit() * leading + visit()[:-20] + line())[1].tally.unreadable == 1


@st.composite
def damaged(draw, texts):
    data = draw(texts).encode()
    for _ in range(draw(st.integers(0, 2))):
        start = draw(st.integers(0, len(data)))
        noise = draw(st.sampled_from([b"", b'"', b"\\", b"\n", b" ", b"[", b"{", b"\xff", b"9", b"\\ud800", b"\r"]))
        data = data[:start] + noise + data[start + draw(st.integers(0, 3)) :]
    return data


COMBINED_LINES = st.builds(
    line,
    target=st.sampled_from(["/", "/a?b=1", r"/\xE9", "/é", "http://example.com/a", "*"]),
    second=st.integers(0, 200_000),
    agent=st.sampled_from([GOOGLEBOT, FIREFOX, "-", r"say \"bingbot\""]),
    client=st.sampled_from(["192.0.2.7", "2001:db8::1", "192.0.2.7, 10.0.0.1"]),
    host=st.sampled_from(["", "example.com:443"]),
    after=st.sampled_from(["", ' "198.51.100.1, 10.0.0.1"', " 12ms", "\r"]),
)


@given(st.lists(damaged(COMBINED_LINES), min_size=10, max_size=20))
def test_lines_give_the_same_deep_in_a_log_where_they_are_read_in_bulk(lines):
    def result(leading):
        rows, reader = read_log(visit().encode() * leading + b"".join(lines) + b"\n")
        tally = reader.tally
        rows = [row | {"line": row["line"] - leading} for row in rows]
        return rows, tally.lines - leading, tally.unreadable, tally.hours, tally.period

    assert result(leading=500) == result(leading=1)


SHAPED = {
    "json": (
        "",
        '{{"time":"2025-03-01T1{hour}:0{minute}:09+01:00","host":"{host}",'
        '"uri":"{target}","status":{status},"agent":"{agent}"}}',
    ),
    "cloudflare": (
        "",
        '{{"ClientRequestHost": "{host}", "ClientRequestURI": "{target}", "ClientRequestUserAgent": "{agent}", '
        '"EdgeResponseStatus": {status}, "ParentRayID": "0{parent}", "EdgeStartTimestamp": 17408{hour}0{minute}00}}',
    ),
    "w3c": (
        "#Fields: date time cs-host cs-uri-stem sc-status cs(User-Agent)\r\n",
        "2025-03-01 1{hour}:0{minute}:09 {host} {target} {status} {agent}\r",
    ),
}
SHAPED_VALUES = st.fixed_dictionaries(
    {
        "hour": st.integers(0, 9),
        "minute": st.integers(0, 9),
        "host": st.sampled_from(["example.com", "example.com", "other.test"]),
        "target": st.sampled_from(["/", "/a?b=http://c", "http://other.test/a"]),
        "status": st.sampled_from([200, 200, 404, 7]),
        "agent": st.sampled_from(["Googlebot/2.1", "Firefox/130", "Firefox/130", "-"]),
        "parent": st.sampled_from([0, 0, 7]),
    }
)


@pytest.mark.parametrize("layout", SHAPED)
@given(data=st.data())
def test_json_and_w3c_lines_give_the_same_where_visits_are_taken_out_in_bulk(layout, data):
    header, template = SHAPED[layout]
    usual = {"hour": 5, "minute": 5, "host": "example.com", "target": "/", "status": 200, "agent": "Lynx", "parent": 0}
    lines = data.draw(
        st.lists(damaged(SHAPED_VALUES.map(lambda values: template.format(**values) + "\n")), min_size=10)
    )

    def result(leading):
        start = header + (template.format(**usual) + "\n") * leading
        with mock.patch.object(LogReader, "_read_line", autospec=True, side_effect=LogReader._read_line) as one_by_one:
            rows, reader = read_log(
                start.encode() + b"".join(lines) + b"\n", is_own=lambda host, port: host != "other.test"
            )
        tally = reader.tally
        assert leading == 1 or one_by_one.call_count < tally.lines
        rows = [row | {"line": row["line"] - leading} for row in rows]
        return rows, tally.lines - leading, tally.unreadable, tally.hours, tally.period, tally.other_hosts

    assert result(leading=2000) == result(leading=1)


W3C_VISIT = "2025-03-01 1{}:00:00 {} {} / 200 Lynx\n"


@pytest.mark.parametrize("column", ["s-port", "x-host-header"])
def test_a_visit_to_another_port_or_forwarded_host_does_not_cover_its_hour(column):
    own, other = ("443", "8443") if column == "s-port" else ("example.com", "other.test")
    header = f"#Fields: date time cs-host {column} cs-uri-stem sc-status cs(User-Agent)\n"
    text = header + W3C_VISIT.format(0, "example.com", own) * 5000 + W3C_VISIT.format(1, "example.com", other)

    _, reader = read_log(text.encode(), is_own=lambda host, port: host == "example.com" and str(port) != "8443")

    assert len(reader.tally.hours) == 1


def test_lines_after_a_new_fields_line_are_read_by_its_columns():
    header = "#Fields: date time {} cs-uri-stem sc-status cs(User-Agent)\n"
    text = header.format("cs-host s-computername") + W3C_VISIT.format(0, "example.com", "other.test") * 5000
    text += header.format("s-computername cs-host") + W3C_VISIT.format(1, "example.com", "other.test")

    _, reader = read_log(text.encode(), is_own=lambda host, port: host == "example.com")

    assert (len(reader.tally.hours), reader.tally.other_hosts) == (1, {"other.test"})


def test_json_lines_of_thousands_of_fields_are_read_and_the_commonest_layout_is_named():
    usual = {"time": "2025-03-01T10:00:00Z", "request": "GET / HTTP/1.1", "status": 200, "http_user_agent": "Lynx"}
    wide = json.dumps(usual | {f"n{number}": 1 for number in range(12_000)})
    text = f"{wide}\n" * 10 + f"{json.dumps(usual)}\n" * 50_000 + line("/a") * 30_000

    _, reader = read_log(text.encode())

    assert (reader.tally.lines, reader.tally.unreadable, reader.tally.layout) == (80_010, 0, "json")


@given(st.lists(damaged(st.sampled_from([text + "\n" for _, _, text in LAYOUTS.values()])), max_size=20))
def test_damaged_lines_never_cost_a_sound_one(lines):
    assert targets(line("/first").encode() + b"".join(lines) + b"\n" + line("/last").encode())[-1] == "/last"


@given(st.sampled_from([b"", b"\x1f\x8b\x08", b"\x28\xb5\x2f\xfd", b"BZh", b"PAR1", b'[{"']), st.binary())
def test_any_bytes_are_refused_or_give_no_request(start, data):
    with suppress(SourceError):
        assert targets(start + data) == []
