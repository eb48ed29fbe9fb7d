import pytest

from sitemap_orchestration.defs.dbt.lineage import column_lineage

TABLES = {"raw.urls": ["id", "loc", "images"], "urls": ["id", "url"], "pages": ["id", "status"]}


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("select lower(loc) as x from scratch.raw.urls where id > 1", {"raw.urls.loc"}),
        ("select url || status as x from urls join pages on urls.id = pages.id", {"urls.url", "pages.status"}),
        ("with urls as (select status as x from pages) select * from urls", {"pages.status"}),
        ("select url as x from urls union all select status from pages", {"urls.url", "pages.status"}),
        ("select id, url as x from urls union all by name select status as x from pages", {"urls.url", "pages.status"}),
        ("with a as (select unnest(images) as image from raw.urls) select image.* from a", {"raw.urls.images"}),
        ("select image.x from raw.urls, unnest(images) as t (image)", {"raw.urls.images"}),
        ("select status + 1 as y, y * 2 as x from pages", {"pages.status"}),
        ("with a as (select id as x, url from urls) select * replace (url as x) from a", {"urls.url"}),
        ("select (select max(status) from pages where pages.id = urls.id) as x from urls", {"pages.status"}),
        ("select 'constant' as x from urls", set()),
        ("select (", set()),
    ],
)
def test_a_column_is_traced_to_the_columns_that_make_its_value(sql, expected):
    assert {".".join(origin) for origin in column_lineage(sql, ["x"], TABLES).get("x", ())} == expected
