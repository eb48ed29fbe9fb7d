"""However audits are grouped into builds, history is the same, and is what a plain replay gives."""

import random
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta

import pyarrow as pa
import pytest

from tests.support.history import HISTORY_MODELS, History

SITES = [f"site-{number}" for number in range(60)]
DAYS = range(6)
ORIGIN = "https://a.test"
KEYS = [f"{ORIGIN}/{name}" for name in "abcdef"]
FILES = ["one", "two"]
LASTMODS = [None, datetime(2024, 1, 1, tzinfo=UTC), datetime(2024, 2, 1, tzinfo=UTC)]
RECHECKS = {
    "file": "entry",
    "page": "page-url",
    "lastmod": "page-url",
    "robots": "page-url",
    "crawl": "page-url",
    "unlisted": "page-url",
    "site": "report",
}


def moment(day):
    return datetime(2025, 1, 1, tzinfo=UTC) + timedelta(days=day)


def changed(entries, chance):
    """Each entry may go, move, or get another lastmod, and new ones may come, as repeats too."""
    kept = [
        (
            chance.choice(FILES) if chance.random() < 0.1 else file,
            key,
            chance.choice(LASTMODS) if chance.random() < 0.1 else lastmod,
        )
        for file, key, lastmod in entries
        if chance.random() > 0.1
    ]
    count = chance.choice([0, 0, 1, 2]) if entries else 4
    return kept + [(chance.choice(FILES), chance.choice(KEYS), chance.choice(LASTMODS)) for _ in range(count)]


def random_audits(site_id):
    """Return the rows of each of a site's audits, by table."""
    chance = random.Random(site_id)
    audits, entries, read_before, last_complete_url_count = [], [], set(), None
    for day in DAYS:
        entries = changed(entries, chance)
        read = [file for file in FILES if chance.random() < 0.75]
        listed = [entry for entry in entries if entry[0] in read]
        audit_id = f"{site_id}/{day}"
        audit = {
            "site_url": ORIGIN,
            "started_at": moment(day),
            "finished_at": moment(day),
            "is_complete": read == FILES,
            "is_first": day == 0,
            "checks_robots": True,
            "distinct_url_count": len({key for _, key, _ in listed}),
            "last_complete_url_count": last_complete_url_count,
            "ignore": [],
        }
        tables = {
            "audits": [audit],
            "sources": [source(audit_id, file, file in read, file in read_before) for file in FILES],
            "urls": [entry(audit_id, *listing, chance) for listing in listed],
            "pages": [page(key, chance) for key in KEYS if chance.random() < 0.5],
            "robots_files": [{"origin": ORIGIN, "error_class": chance.choice([None, "timeout"])}],
            "coverage": [{"follows_links": True, "partial_run": chance.random() < 0.5}],
            "findings": [finding(recheck, key, chance) for recheck in RECHECKS for key in KEYS[:2]],
        }
        tables["findings"] = [row for row in tables["findings"] * 2 if chance.random() < 0.25]
        ids = {"site_id": site_id, "audit_id": audit_id}
        audits.append({name: [row | ids for row in rows] for name, rows in tables.items()})
        read_before.update(read)
        last_complete_url_count = audit["distinct_url_count"] if read == FILES else last_complete_url_count
    return audits


def source(audit_id, file, is_read, was_read_before):
    return {
        "sitemap_id": file,
        "file_key": f"{audit_id}/{file}",
        "state": "read" if is_read else "failed",
        "kind": "urlset",
        "provenance": "robots",
        "is_whole": is_read,
        "was_read_before": was_read_before,
    }


def entry(audit_id, file, key, lastmod, chance):
    url = key.replace("a.test", "A.test") if chance.random() < 0.2 else key
    dates = {"lastmod": lastmod, "lastmod_raw": lastmod and lastmod.isoformat()}
    return {"file_key": f"{audit_id}/{file}", "loc": url, "url": url, "url_key": key, "origin": ORIGIN, **dates}


def page(key, chance):
    return {
        "url": key,
        "url_key": key,
        "final_key": key,
        "final_status": chance.choice([200, 200, 503]),
        "redirect_chain": [],
        "content_hash": "now",
        "previous_content_hash": chance.choice([None, "before"]),
        "lastmod": LASTMODS[1],
        "previous_lastmod": LASTMODS[1],
    }


def finding(recheck, key, chance):
    return {
        "finding_id": f"{recheck} {key}",
        "code": "LASTMOD_STALE" if recheck == "lastmod" else recheck.upper(),
        "severity": chance.choice(["error", "warning", "warning", "info"]),
        "is_ignored": chance.random() < 0.2,
        "message": "It is wrong.",
        "subject_type": RECHECKS[recheck],
        "url": key,
        "url_key": key,
        "sitemap_id": chance.choice(FILES),
        "recheck": recheck,
    }


AUDITS = {site_id: random_audits(site_id) for site_id in SITES}


def built(build_of):
    """Return all history tables after builds in which `build_of(site_id)[day]` numbers the build of each audit."""
    history = History()
    builds = {site_id: build_of(site_id) for site_id in SITES}
    for build in sorted({number for numbers in builds.values() for number in numbers}):
        raw = defaultdict(list)
        for site_id, numbers in builds.items():
            days = [day for day in DAYS if numbers[day] == build]
            judged_again = [day for day in DAYS if numbers[day] < build][-1:]
            for day in judged_again + days:
                raw["batch"].append({"site_id": site_id, "audit_id": f"{site_id}/{day}", "is_new": day in days})
                for name, rows in AUDITS[site_id][day].items():
                    raw[name] += rows
        history.build_rows(raw, {"int_findings": pa.Table.from_pylist(raw["findings"])})
    return {name: history.sql(f"from {name} order by all") for name in HISTORY_MODELS}


@pytest.fixture(scope="module")
def one_by_one():
    return built(lambda site_id: DAYS)


def test_one_build_of_all_audits_gives_the_rows_of_daily_builds(one_by_one):
    assert all(one_by_one.values())
    assert {row[7] for row in one_by_one["finding_history"]} == {"open", "resolved", "not_rechecked"}
    assert built(lambda site_id: [0] * len(DAYS)) == one_by_one


def test_builds_that_cut_each_site_elsewhere_give_the_rows_of_daily_builds(one_by_one):
    assert built(lambda site_id: sorted(random.Random(site_id).choices(range(3), k=len(DAYS)))) == one_by_one


def replayed_stretches(site_id):
    current, closed = {}, []
    for tables in AUDITS[site_id]:
        (audit,) = tables["audits"]
        dates = defaultdict(list)
        for row in tables["urls"]:
            dates[row["url_key"]].append(row["lastmod"])
        listed = {key: max(filter(None, values), default=None) for key, values in dates.items()}
        for key, (lastmod, valid_from) in list(current.items()):
            if listed[key] != lastmod if key in listed else audit["is_complete"]:
                closed.append((site_id, key, lastmod, valid_from, audit["started_at"]))
                del current[key]
        for key, lastmod in listed.items():
            current.setdefault(key, (lastmod, audit["started_at"]))
    return closed + [(site_id, key, *stretch, None) for key, stretch in current.items()]


def test_url_history_is_what_replaying_the_audits_gives(one_by_one):
    stretches = [(site_id, *rest) for site_id, _url, *rest in one_by_one["url_history"]]
    replayed = [stretch for site_id in SITES for stretch in replayed_stretches(site_id)]
    assert Counter(stretches) == Counter(replayed)
