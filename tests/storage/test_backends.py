"""Both backends keep the same promises, and a bucket keeps them between machines and through faults."""

import os
import threading
import time
import traceback
from datetime import timedelta

import pytest
from filelock import Timeout
from hypothesis import given
from hypothesis import strategies as st

from sitemap_ingest.errors import SettingsError, StorageError
from sitemap_ingest.settings.places import bucket_address
from sitemap_ingest.storage.bucket import leases, objects
from sitemap_ingest.storage.bucket.backend import Bucket
from sitemap_ingest.storage.home import Home
from tests.support.buckets import KEY_ID, SECRET, TOKEN
from tests.support.programs import free_port

pytestmark = pytest.mark.slow


@pytest.fixture
def machine(store, tmp_path, monkeypatch):
    """Return the bucket's home as a machine of this name sees it."""
    monkeypatch.setitem(objects.RETRIES, "backoff", {"max_backoff": timedelta(seconds=0.11)})
    monkeypatch.setattr(leases, "_SECONDS_BETWEEN_TRIES", 0.1)
    return lambda name: Home(tmp_path / name, Bucket(store.address, tmp_path / name))


@pytest.fixture(params=["folder", "bucket"])
def pair(request, tmp_path):
    """One home, as two processes see it."""
    if request.param == "folder":
        return Home(tmp_path), Home(tmp_path)
    return tuple(map(request.getfixturevalue("machine"), "ab"))


def test_what_one_stores_renames_and_deletes_the_other_sees(pair):
    one, other = pair
    for text in ("first", "later"):
        one.backend.write_text(one.path / "bü cher/a~2f~.json", text)
        assert other.backend.read_text(other.path / "bü cher/a~2f~.json") == text
    one.backend.write_text(one.path / "bü cher/rows/b", "")
    assert other.backend.listing(other.path / "bü cher") == (["a~2f~.json"], ["rows"])

    one.backend.rename(one.path / "bü cher/a~2f~.json", one.path / "c")
    assert not other.backend.fetch(other.path / "bü cher/a~2f~.json").exists()
    assert [other.backend.peek(other.path / "c", size) for size in (2, -2, 9, -9)] == [b"la", b"er", b"later", b"later"]
    assert other.backend.entry(other.path / "c").size == 5

    one.backend.delete([one.path / "c", one.path / "never"])
    one.backend.delete_folder(one.path / "bü cher")
    assert (other.backend.entry(other.path / "c"), other.backend.peek(other.path / "c", 2)) == (None, b"")
    assert other.backend.listing(other.path / "bü cher/rows") == ([], [])


def test_a_write_that_fails_halfway_changes_nothing(pair):
    one, other = pair
    one.backend.write_text(one.path / "a", "whole")
    with pytest.raises(ZeroDivisionError), one.backend.replacing(one.path / "a") as partial:
        partial.write_text("half")
        raise ZeroDivisionError

    assert one.backend.read_text(one.path / "a") == other.backend.read_text(other.path / "a") == "whole"


def test_holders_of_a_journal_take_turns(pair):
    def count(home):
        for _ in range(5):
            with home.ledger.locked("shop") as journal:
                journal.reserve()
                journal.append("count", number=len(journal.find("count")))

    threads = [threading.Thread(target=count, args=[home]) for home in (*pair, *pair)]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)

    assert [record["number"] for record in pair[0].ledger.read("shop").find("count")] == list(range(20))


def test_a_lock_is_held_until_its_outermost_block_ends(pair):
    one, other = pair
    with one.backend.locked(one.writer_lock, is_shared=True):
        with one.backend.locked(one.writer_lock, is_shared=True):
            one.backend.confirm(one.writer_lock)
        assert other.backend.is_locked(other.writer_lock)
        with pytest.raises(Timeout), other.backend.locked(other.writer_lock, 0):
            pass
    assert not other.backend.is_locked(other.writer_lock)


def test_a_lease_lasts_while_it_is_renewed_and_is_lost_once_it_is_not(machine, store, monkeypatch):
    monkeypatch.setattr(leases, "SECONDS_TO_EXPIRE", 4)
    one, other = machine("a"), machine("b")
    with one.ledger.locked("shop") as journal:
        with pytest.raises(Timeout), other.backend.locked(other.ledger.folder / "shop.lock", 6):
            pass
        journal.reserve()

        monkeypatch.setattr(leases.Lease, "renew", lambda lease: None)  # as in a process that is paused
        with other.ledger.locked("shop") as other_journal:
            monkeypatch.undo()
            other_journal.append("sent", by="b")
            journal.append("sent", by="a")  # The request that was under way is still recorded.
            with pytest.raises(StorageError, match="lost its lease"):
                journal.reserve()

    assert [record["by"] for record in other.ledger.read("shop").find("sent")] == ["b", "a"]


def test_a_database_replaces_only_the_expected_version(machine, store, tmp_path):
    one, other = machine("a"), machine("b")
    for name in ("first", "second", "stale"):
        (tmp_path / name).write_text(name)
    first = one.backend.store_database(tmp_path / "first", one.warehouse, expected=None)
    other.backend.store_database(tmp_path / "second", other.warehouse, other.backend.version(other.warehouse))

    for expected in (first, None):
        with pytest.raises(StorageError, match="Another run has replaced"):
            one.backend.store_database(tmp_path / "stale", one.warehouse, expected)
    assert one.backend.read_text(one.warehouse) == "second"


def test_a_write_whose_answer_is_lost_counts_once(machine, store):
    home, writes = machine("a"), iter(range(1000))
    store.fault = lambda method, key: "lose" if method == "PUT" and next(writes) % 2 == 0 else None
    with home.ledger.locked("shop") as journal:
        journal.reserve()
        journal.append("sent")

    assert store.get("ledger/shop.jsonl") == b'{"format":1,"kind":"sent"}\n'
    assert not home.backend.is_locked(home.ledger.folder / "shop.lock")


def test_a_copy_is_downloaded_again_only_if_it_is_not_the_stored_one(machine, store):
    store.put("rows", b"sound")
    home = machine("a")
    path = home.backend.fetch(home.path / "rows", is_immutable=True)
    machine("a").backend.fetch_rows([path])
    path.write_bytes(b"wrong")

    assert home.backend.fetch(path, is_immutable=True).read_bytes() == b"sound"
    assert [each.status for each in store.take()] == [200, 304, 200]
    store.delete("rows")
    assert not machine("a").backend.fetch(path, is_immutable=True).exists()


def test_copies_that_nothing_has_used_for_a_week_are_dropped(machine):
    home = machine("a")
    for name in ("old", "used"):
        home.backend.write_text(home.path / name, "rows")
        os.utime(home.path / f".{name}.version", (0, time.time() - 8 * 24 * 3600))
    home.backend.fetch(home.path / "used")

    with machine("a").backend.locked(home.writer_lock):
        assert [(home.path / name).exists() for name in ("old", "used")] == [False, True]


@pytest.mark.parametrize("status", [None, 501])
def test_a_store_without_conditional_writes_is_refused(machine, store, status):
    home, store.ignores_conditions = machine("a"), True
    store.fault = lambda method, key: status

    with pytest.raises(StorageError, match="does not support conditional writes"), home.ledger.locked("shop"):
        pass


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (403, "It answered 403 AccessDenied. Access was denied"),
        (503, "It answered 503 SlowDown. The store is throttling"),
        ("silence", "did not answer in time"),
        ("closed", "cannot be reached"),
        ("http", "set AWS_ALLOW_HTTP=true"),
    ],
)
def test_a_failing_store_gives_its_cause_and_no_credentials(machine, store, monkeypatch, fault, cause):
    monkeypatch.setitem(objects.RETRIES, "max_retries", 1)
    monkeypatch.setattr(objects, "SECONDS_OF_SILENCE", 1 if fault == "silence" else 20)
    store.fault = lambda method, key: time.sleep(2) if fault == "silence" else fault
    if fault == "closed":
        monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{free_port()}")
    if fault == "http":
        monkeypatch.delenv("AWS_ALLOW_HTTP")
    home = machine("a")

    for ask in (
        home.site_ids,
        lambda: home.landing.open("shop/1"),
        lambda: home.backend.write_text(home.work / "a", ""),
    ):
        with pytest.raises(StorageError, match=cause) as raised:
            ask()
        told = "".join(traceback.format_exception(raised.value))
        assert type(raised.value) is StorageError  # It must not pass for damage, or sound data would be set aside.
        assert store.address in told
        assert [secret for secret in (KEY_ID, SECRET, TOKEN) if secret in told] == []


def test_throttling_that_passes_is_waited_out(machine, store):
    home, answers = machine("a"), iter([503, 503, 500])
    store.fault = lambda method, key: next(answers, None)
    home.backend.write_text(home.path / "a", "stored")

    assert store.get("a") == b"stored"


def test_a_missing_bucket_is_named(store):
    with pytest.raises(StorageError, match=r"s3://absent/team cannot be used\..* The bucket does not exist"):
        Home.at("s3://absent/team").site_ids()


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (" S3://audits/team/ ", "s3://audits/team"),
        ("s3://audits", "s3://audits"),
        ("s3:/audits//team", "s3://audits/team"),
        ("abfss://audits@account.dfs.core.windows.net/a", "abfss://audits@account.dfs.core.windows.net/a"),
        ("s3/audits", None),
        ("C://audits", None),
    ],
)
def test_an_address_is_told_from_a_path(text, address):
    assert bucket_address(text) == address


@pytest.mark.parametrize(
    "text", ["s3://key:hush@audits/a", "az://audits/a?sig=hush", "ftp://hush/a", "s3:///hush", "s3://hush/../a"]
)
def test_a_wrong_address_is_refused_and_not_quoted(text):
    with pytest.raises(SettingsError, match="The home must") as raised:
        Home.at(text)
    assert "hush" not in str(raised.value)


@given(st.sampled_from(["", "s3://", "gs:/", "AZ://b/"]), st.text("ab/.:@? ", max_size=12))
def test_an_accepted_address_is_its_own_normal_form(start, rest):
    try:
        address = bucket_address(start + rest)
    except ValueError:
        return
    assert address is None or bucket_address(address) == address
