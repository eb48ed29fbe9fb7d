"""Choose which listed pages to check.

Key pages come first. When a site lists more pages than `max_pages`, the rest of the budget is shared between:

- the panel, a random sample that stays the same in every audit, from which the error rate is estimated;
- the rotation, other listed pages, the most urgent and the longest unchecked first;
- unlisted pages: those with clicks in Search Console, and those that links lead to.

If all pages fit in `max_pages` but a limit on time, requests or bytes may stop the crawl, it is a sweep: each audit
goes on where the last one stopped.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

import duckdb

from sitemap_ingest.collect.key_pages import Demands
from sitemap_ingest.collect.pages.listed import ListedPages
from sitemap_ingest.collect.pages.queries import keys_of, register_keys
from sitemap_ingest.collect.pages.scope import Scope
from sitemap_ingest.collect.pages.visits import Selection, Visit

# The estimate of the error rate needs 30 conclusive checks.
MIN_PANEL = 40
# Pages with findings are a poor sample of their site. So a recheck also fetches this many others, which is enough to
# notice a maintenance notice, and judges the site as a whole by those.
CONTROLS = 6

# The panel ends early if it would need more than the `$room` that the first pages leave.
_PANEL = """
    create table panel as
    select id, lot, false as is_passed from (from listed order by lot limit $size)
    qualify count_if(id not in (select text_hash(url_key) from first_pages)) over (order by lot) <= $room
"""

# A sweep goes round the pages in the order of `lot`. So it takes the stalest first, and any stretch of it is a random
# sample: all are the panel. Only new pages are left to the rotation.
#
# Say the oldest remembered check is of lot 20, and the last sweep ended at 60. This one goes on at 61. An unchecked
# page at 40 is new, while one at 80 or 10 is not yet reached, or forgotten.
_SWEEP = """
    create table panel as
    with checked as (
        select id, lot, max(checked_at) filter (selection = 'panel') as swept_at
        from earlier_checks
        inner join listed on text_hash(url_key) = listed.id
        where url_key not in (from first_pages)
        group by all
    ),
    ends as (select arg_min(lot, swept_at) as oldest, md5_number_lower($rotated_to::varchar) as latest from checked),
    added as (select text_hash(url_key) from added_entries except select text_hash(url_key) from removed_entries)
    select id, lot, coalesce(lot <= latest, false) as is_passed
    from listed, ends
    where case
        when id in (select id from checked) or oldest is null or latest is null then true
        when id in (from added) then false
        when oldest <= latest then lot not between oldest and latest
        else lot between latest and oldest
    end
"""
# The order of the rotation after the key pages: pages with clicks, pages with open findings, new or changed pages, then
# the others. The first group gets at most half of the places and the second half of the rest, so that the others get
# their turn. Pages with no remembered check go round by `lot`, from where the last rotation ended. Otherwise a site
# that outlasts the memory would start again before its end.
_ROTATION = """
    create table rotation as
    with checked as (
        select text_hash(url_key) as id, max(checked_at) as checked_at, arg_max_null(lastmod, checked_at) as lastmod
        from earlier_checks
        group by id
    ),
    fresh as (
        select text_hash(url_key) as id from added_entries
        where hash(id, lastmod) not in (select hash(text_hash(url_key), lastmod) from removed_entries)
    ),
    popular as (
        select listed.id
        from listed
        inner join clicked on listed.id = text_hash(url_key)
        anti join panel using (id)
        left join checked using (id)
        order by checked.checked_at nulls first, clicked.place
        limit ($limit + 1) // 2
    ),
    rechecks as (
        select listed.id
        from listed
        semi join open_findings on listed.id = text_hash(url_key)
        anti join panel using (id)
        anti join popular using (id)
        left join checked using (id)
        order by checked.checked_at nulls first, listed.lot
        limit (select greatest($rotation - count(*) + 1, 0) // 2 from popular)
    ),
    ranked as (
        select
            listed.id,
            listed.lot,
            coalesce(listed.lot <= md5_number_lower($rotated_to::varchar), false) as is_passed,
            checked.checked_at,
            case
                when listed.id in (select text_hash(url_key) from first_pages) then -1
                when listed.id in (select id from popular) then 0
                when listed.id in (select id from rechecks) then 1
                when checked.id is not null then if(listed.lastmod is distinct from checked.lastmod, 2, 3)
                when listed.id in (select id from fresh) then 2
                else 3
            end as urgency
        from listed
        anti join panel using (id)
        left join checked using (id)
        order by urgency, checked.checked_at nulls first, is_passed, listed.lot
        limit $limit
    )
    select id, row_number() over (order by urgency, checked_at nulls first, is_passed, lot) as turn, false as is_recheck
    from ranked
"""
_RECHECK = f"""
    create table rotation as
    with wanted as (select text_hash(url_key) as id from (from open_findings union all from first_pages)),
    controls as (select id from listed anti join wanted using (id) order by lot limit {CONTROLS})
    select id, 0 as turn, id not in (from controls) as is_recheck
    from listed
    where id in (from wanted union all from controls)
"""
# Unlisted pages with clicks. Their findings are not carried over between audits, so pages that have one come first.
_UNLISTED_CLICKED = """
    select url_key
    from clicked
    anti join listed on text_hash(url_key) = listed.id
    anti join first_pages using (url_key)
    left join last_checks using (url_key)
    order by url_key in (select url_key from open_findings) desc, checked_at nulls first, place
"""
# Where a page stands in the crawl. The first pages of the panel come first. The rest have no place and are shuffled,
# because many pages with known errors in a row would look like a host that is down.
_SHUFFLED = f"if(selection = 'panel' and turn <= {MIN_PANEL}, turn, null)"
# If the crawl may be cut short, the rest of the panel alternates with the rotation, whose order then matters.
_ALTERNATING = f"if(selection = 'panel', turn, turn + {MIN_PANEL})"
# In a sweep, the first pages of the panel alternate with the new ones, and the rest of the panel follows those. With
# 100 new pages, the panel's first 40 share the places 1 to 40 with them, and its 41st has place 141.
_NEW_PAGES_FIRST = f"if(selection = 'panel' and turn > {MIN_PANEL}, turn + $rotation, turn)"

_CHOSEN = """
    with chosen as (
        select id, 'panel' as selection, false as is_spare, row_number() over (order by is_passed, lot) as turn
        from panel
        union all
        select id, if(is_recheck, 'recheck', 'rotation'), turn > $rotation, turn from rotation
    )
    select min(eligible.url), eligible.url_key, selection, is_spare, turn
    from eligible
    inner join chosen on text_hash(eligible.url_key) = chosen.id
    group by eligible.url_key, selection, is_spare, turn
    order by if(is_spare, turn, {place}) nulls last, md5_number_upper(eligible.url_key)
"""
_LISTED_AMONG = "select url_key from {} semi join listed on text_hash(url_key) = listed.id"
_ONCE_SOUND = "select url_key from candidates semi join (from earlier_checks where error_class is null) using (url_key)"
_UNLISTED_ALTERNATES = """
    with named as (
        select url_key, unnest(alternates) as alternate from entries
        where alternates is not null and text_hash(url_key) in (select id from panel union all select id from rotation)
    )
    select url_key, list((alternate.href, alternate.href_key) order by alternate.href_key, alternate.href)
    from named
    anti join listed on text_hash(alternate.href_key) = listed.id
    where alternate.rel ilike 'alternate' and alternate.hreflang <> '' and alternate.media_raw is null
    group by url_key
"""


class Chooser:
    """Chooses the pages of one audit. `connection` holds the tables of `ListedPages`."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, scope: Scope, rotated_to: str | None) -> None:
        self._connection = connection
        self._scope = scope
        self._rotated_to = rotated_to

    def choose(
        self,
        listed: ListedPages,
        max_pages: int,
        demands: Demands,
        *,
        follows_links: bool,
        rotates: bool,
        may_be_cut: bool,
    ) -> Selection:
        """Choose all pages if they fit. Otherwise split the budget between panel, rotation and linked pages."""
        run, selection = self._connection.execute, listed.index()
        first = self._first(demands, max_pages, is_large=selection.distinct > max_pages > MIN_PANEL)
        listed_first = sum(visit.is_listed for visit in first)
        max_pages -= len(first) - listed_first
        wanted = (
            len({*keys_of(self._connection, _LISTED_AMONG.format("(from open_findings union from first_pages)"))})
            + CONTROLS
        )
        # A recheck that would leave out next to nothing is an ordinary audit.
        selection.is_recheck = demands.is_recheck and wanted < min(max_pages, selection.distinct)
        place = _ALTERNATING if rotates and may_be_cut else _SHUFFLED
        if selection.is_recheck:
            run("create table panel as select id, lot, false as is_passed from listed limit 0")
            run(_RECHECK)
            self._add_clicked(selection, max_pages - wanted, among=keys_of(self._connection, "from open_findings"))
            rotation = 0
        elif rotates and may_be_cut and selection.distinct <= max_pages:
            rotation, place = self._sweep(selection, max_pages), _NEW_PAGES_FIRST
        else:
            rotation = self._sample(selection, max_pages, listed_first, follows_links=follows_links, rotates=rotates)
        for url, url_key, why, is_spare, turn in run(_CHOSEN.format(place=place), {"rotation": rotation}).fetchall():
            (selection.spare if is_spare else selection.chosen).append(Visit(url, url_key, why))
            if why == "rotation":
                selection.turns[url_key] = turn
        chosen = {visit.url_key: visit for visit in selection.chosen}
        selection.first = [chosen.get(visit.url_key, visit) for visit in first]
        selection.unlisted_alternates = dict(run(_UNLISTED_ALTERNATES).fetchall())
        return selection

    def _first(self, demands: Demands, max_pages: int, *, is_large: bool) -> list[Visit]:
        """Return the pages that come first.

        An unlisted home page is one if it has worked before. On a large site it is enough that it works now, or it
        would never get its first turn.
        """
        wanted = list(dict.fromkeys((*demands.homes, *demands.key_pages, *demands.suspects)))
        register_keys(self._connection, "candidates", wanted)
        homes = {*keys_of(self._connection, _ONCE_SOUND), *(demands.working_homes if is_large else ())} & {
            *demands.homes
        }
        why = dict.fromkeys(demands.key_pages, "key") | dict.fromkeys(homes, "home")
        why |= dict.fromkeys(keys_of(self._connection, _LISTED_AMONG.format("candidates")), "rotation")
        allowed = (key for key in wanted if key in why and not self._scope.obstacle(key))
        first = [Visit(key, key, why[key]) for key in islice(allowed, max_pages)]
        register_keys(self._connection, "first_pages", [visit.url_key for visit in first])
        return first

    def _sweep(self, selection: Selection, max_pages: int) -> int:
        """Create the panel and the rotation of a sweep, and return the size of the latter."""
        selection.is_sweep = True
        [(panel,)] = self._connection.execute(_SWEEP, {"rotated_to": self._rotated_to}).fetchall()
        rotation = selection.distinct - int(panel)
        self._add_clicked(selection, (max_pages - selection.distinct + 2) // 3)
        self._rotate(rotation, limit=rotation)
        return rotation

    def _sample(self, selection: Selection, max_pages: int, taken: int, *, follows_links: bool, rotates: bool) -> int:
        """Create the panel and the rotation, and return the size of the latter. First pages have `taken` places."""
        share = panel = budget = min(max_pages, selection.distinct)
        if selection.distinct > max_pages:
            share -= max_pages // 5 if follows_links else 0
            panel = min(share, max(MIN_PANEL, (share + 1) // 2) if rotates else share)
            share = max(share, taken)
        panel = int(self._connection.execute(_PANEL, {"size": panel, "room": share - taken}).fetchall()[0][0])
        # Unlisted pages with clicks get up to a third of what the panel leaves.
        self._add_clicked(selection, (max_pages - min(panel + taken, budget) + 2) // 3)
        share = min(share, max_pages - len(selection.clicked))
        self._rotate(share - panel, limit=budget - panel)
        return share - panel

    def _rotate(self, size: int, limit: int) -> None:
        """Create the rotation. The pages after `size` and up to `limit` are the spare ones."""
        self._connection.execute(_ROTATION, {"rotation": size, "limit": limit, "rotated_to": self._rotated_to})

    def _add_clicked(self, selection: Selection, limit: int, among: Sequence[str] | None = None) -> None:
        selection.unlisted_clicked = keys_of(self._connection, _UNLISTED_CLICKED)
        wanted = frozenset(selection.unlisted_clicked if among is None else among)
        allowed = (key for key in selection.unlisted_clicked if key in wanted and not self._scope.obstacle(key))
        selection.clicked = [Visit(url_key, url_key, "clicked") for url_key in islice(allowed, limit)]
