"""Seeded audits of made-up sites, as rows of the raw tables, and what replaying them one by one gives."""

import random
from collections import defaultdict
from datetime import UTC, datetime, timedelta

SITES = [f"random-{number}" for number in range(60)]
DAYS = range(6)
ORIGIN = "https://a.test"
KEYS = [f"{ORIGIN}/{path}" for path in ("a/1", "a/2", "a/3", "b/1", "b/2", "c")]
FILES = ["one", "two"]
LASTMODS = [None, datetime(2024, 1, 1, tzinfo=UTC), datetime(2024, 2, 1, tzinfo=UTC)]
SETTINGS = {
    "site_url": ORIGIN,
    "mode": "non-strict",
    "ruleset": "sitemaps.org",
    "checks_robots": True,
    "robots_token": "Googlebot",
    "robots_policy": "google",
    **{name: [] for name in ("include", "exclude", "home_keys", "segments")},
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
        audit = SETTINGS | {
            "started_at": moment(day),
            "finished_at": moment(day),
            "is_complete": read == FILES,
            "is_first": day == 0,
            "distinct_url_count": len({key for _, key, _ in listed}),
            "last_complete_url_count": last_complete_url_count,
            "ignore": [{"code": "PAGE_STATUS_ERROR"}] if chance.random() < 0.2 else [],
        }
        pages = [page(key, day, chance) for key in KEYS if chance.random() < 0.5]
        tables = {
            "audits": [audit],
            "sources": [source(audit_id, file, file in read, file in read_before) for file in FILES],
            "urls": [entry(audit_id, position, *listing, chance) for position, listing in enumerate(listed, 1)],
            "pages": pages,
            "contents": [content(each, chance) for each in pages if each["is_html"]],
            "robots_files": [{"origin": ORIGIN, "error_class": chance.choice([None, "timeout"])}],
            "coverage": [{"follows_links": True, "partial_run": chance.random() < 0.5, "caps_hit": []}],
        }
        ids = {"site_id": site_id, "audit_id": audit_id}
        audits.append({name: [row | ids for row in rows] for name, rows in tables.items()})
        read_before.update(read)
        last_complete_url_count = audit["distinct_url_count"] if read == FILES else last_complete_url_count
    return audits


def source(audit_id, file, is_read, was_read_before):
    return {
        "sitemap_id": file,
        "top_sitemap_id": file,
        "ordinal": FILES.index(file) + 1,
        "requested_url": f"{ORIGIN}/{file}.xml",
        "final_url": f"{ORIGIN}/{file}.xml",
        "file_key": f"{audit_id}/{file}",
        "state": "read" if is_read else "failed",
        "kind": "urlset",
        "provenance": "robots",
        "is_whole": is_read,
        "was_read_before": was_read_before,
    }


def entry(audit_id, position, file, key, lastmod, chance):
    url = key.replace("a.test", "A.test") if chance.random() < 0.2 else key
    return {
        "file_key": f"{audit_id}/{file}",
        "position": position,
        "loc": url,
        "url": url,
        "url_key": key,
        "origin": ORIGIN,
        "lastmod": lastmod,
        "lastmod_raw": lastmod and lastmod.isoformat(),
    }


def page(key, day, chance):
    status = chance.choice([200, 200, 200, 200, 404, 404, 429, 500])
    return {
        "url": key,
        "url_key": key,
        "final_url": key,
        "final_key": key,
        "selection": "panel",
        "checked_at": moment(day),
        "http_status": status,
        "final_status": status,
        "error_class": None if status == 200 else "http_status",
        "is_html": status == 200,
        "is_cut": chance.random() < 0.1,
        "directives": [{"source": "meta", "value": "noindex"}] if status == 200 and chance.random() < 0.4 else [],
        "content_hash": "now" if status == 200 else None,
        "previous_content_hash": chance.choice([None, "now"]),
        "lastmod": LASTMODS[2],
        "previous_lastmod": chance.choice(LASTMODS),
        **{name: [] for name in ("redirect_chain", "canonicals", "alternates", "sitemap_links")},
    }


def content(page, chance):
    return {
        "url": page["url"],
        "url_key": page["url_key"],
        "seen_at": page["checked_at"],
        "is_carried": False,
        "title": chance.choice(["Tea", "Tea", "Coffee"]),
        "sections": [{"text": f"Seen on {page['checked_at']}."}] * chance.randrange(3),
        "links": [{"url": key, "url_key": key, "is_in_content": True} for key in chance.sample(KEYS, 2)],
        "media": [],
    }


AUDITS = {site_id: random_audits(site_id) for site_id in SITES}


def batch(build, build_count):
    """Return the raw rows of one of several builds, among which each site's audits are cut at other places.

    A site with nothing new has its last audit judged again, and so do some others.
    """
    raw = defaultdict(list)
    for number, site_id in enumerate(SITES):
        builds = sorted(random.Random(site_id).choices(range(build_count), k=len(DAYS)))
        new = [day for day in DAYS if builds[day] == build]
        again = [day for day in DAYS if builds[day] < build][-1:] if number % 2 or not new else []
        for day in again + new:
            flags = {"is_new": day in new, "is_latest": day == max(again + new)}
            raw["batch"].append({"site_id": site_id, "audit_id": f"{site_id}/{day}", **flags})
            for name, rows in AUDITS[site_id][day].items():
                raw[name] += rows
    return raw


def replayed_url_history(site_id):
    current, closed = {}, []
    for tables in AUDITS[site_id]:
        (audit,) = tables["audits"]
        dates = defaultdict(list)
        for row in tables["urls"]:
            dates[row["url_key"]].append(row["lastmod"])
        if not audit["is_complete"]:
            for key in dates.keys() & current.keys():
                dates[key].append(current[key][0])
        listed = {key: max(filter(None, values), default=None) for key, values in dates.items()}
        for key, (lastmod, valid_from) in list(current.items()):
            if listed[key] != lastmod if key in listed else audit["is_complete"]:
                closed.append((key, lastmod, valid_from, audit["started_at"]))
                del current[key]
        for key, lastmod in listed.items():
            current.setdefault(key, (lastmod, audit["started_at"]))
    return closed + [(key, *stretch, None) for key, stretch in current.items()]


def replayed_statuses(site_id):
    """Return the status that each page is remembered with after the last audit."""
    statuses = {}
    for tables in AUDITS[site_id]:
        listed = {row["url_key"] for row in tables["urls"]}
        if tables["audits"][0]["is_complete"]:
            statuses = {key: status for key, status in statuses.items() if key in listed}
        checks = {row["url_key"]: row["http_status"] for row in tables["pages"]}
        if set(checks.values()) - {429, 500}:
            statuses |= {key: status for key, status in checks.items() if key in listed and status != 429}
    return statuses
