import subprocess
import sys
from datetime import UTC, datetime

import pytest

from sitemap_ingest.contracts.ledger import SUBMISSIONS
from sitemap_ingest.errors import StorageError

FIRST_FORMAT = (
    b'{"format":1,"kind":"submission","site_id":"shop","audit_id":"a1","audited_at":1,"engine":"indexnow",'
    b'"subject":"shop.test","url_count":2,"submitted_at":"2024-01-02T03:04:05+00:00","response_code":200,'
    b'"error":null,"position":[1,"ab"]}\n'
)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "ledger").mkdir()
    return tmp_path / "ledger/shop.jsonl"


def numbers(ledger):
    return [record["number"] for record in ledger.read("shop").find("count")]


def test_a_ledger_that_was_never_written_is_empty_and_makes_no_folder(ledger, tmp_path):
    assert ledger.table(SUBMISSIONS) == SUBMISSIONS.table()
    assert list(tmp_path.iterdir()) == []


def test_the_first_format_stays_readable(ledger, path):
    path.write_bytes(FIRST_FORMAT)
    assert ledger.table(SUBMISSIONS).to_pylist() == [
        {
            "site_id": "shop",
            "audit_id": "a1",
            "engine": "indexnow",
            "subject": "shop.test",
            "url_count": 2,
            "submitted_at": datetime(2024, 1, 2, 3, 4, 5, tzinfo=UTC),
            "response_code": 200,
            "error": None,
        }
    ]


def test_a_record_torn_at_any_byte_is_not_read_and_does_not_spoil_the_next(ledger, path):
    for length in range(0, len(FIRST_FORMAT), 7):
        path.write_bytes(FIRST_FORMAT + FIRST_FORMAT[:length])
        with ledger.locked("shop") as journal:
            journal.append("count", number=1)
        assert path.read_bytes() == FIRST_FORMAT + b'{"format":1,"kind":"count","number":1}\n'


@pytest.mark.parametrize("line", [b"\0\0\0", b"\xff\xfe\xfd", b"[1]", b"{}", b'{"format":"x"}'])
def test_a_damaged_line_is_skipped_with_a_warning(ledger, path, caplog, line):
    path.write_bytes(FIRST_FORMAT + line + b"\n" + FIRST_FORMAT)
    assert ledger.table(SUBMISSIONS).num_rows == 2
    assert "Line 2 of" in caplog.text


def test_a_newer_format_is_refused(ledger, path):
    path.write_bytes(b'{"format":2}\n')
    with pytest.raises(StorageError, match="newer version"):
        ledger.table(SUBMISSIONS)


def test_a_disk_that_fills_within_a_record_loses_no_earlier_one(ledger, path, full_disk):
    with ledger.locked("shop") as journal:
        journal.append("count", number=1)
        with pytest.raises(StorageError, match="free space"), full_disk(path.stat().st_size + 10):
            journal.append("count", number=2)
        journal.append("count", number=3)
    assert numbers(ledger) == [1, 3]


def test_two_processes_take_turns(ledger, path):
    program = """
import sys
from sitemap_ingest.storage.ledger import Ledger
print(flush=True)
sys.stdin.read()
for _ in range(40):
    with Ledger(sys.argv[1]).locked("shop") as journal:
        journal.append("count", number=len(journal.find("count")))
"""
    command = [sys.executable, "-c", program, path.parent]
    writers = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(2)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0, 0]
    assert numbers(ledger) == list(range(80))
