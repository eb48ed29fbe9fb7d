from sitemap_ingest.collect.setting_hashes import DECIDING_SETTINGS, hash_settings
from sitemap_ingest.judge.project import Project
from sitemap_ingest.settings.sites import Site
from tests.support.judge import Judged, land_site


def hashes(**settings):
    return hash_settings(Site(name="shop", url="https://shop.test", **settings))


def test_a_setting_that_decides_nothing_changes_no_hash():
    assert hashes(pages={"pause": 1}, schedule="0 4 * * *") == hashes()


def test_both_hashes_that_format_2_gave_to_the_same_settings_are_landed():
    assert (hashes()["settings_hash"], hashes()["former_settings_hash"]) == ("4fdbfec883b9a8f3", "76add731bc7d00ae")


def test_the_seed_knows_every_setting():
    names = {*DECIDING_SETTINGS, *(f"pages.{name}" for name in DECIDING_SETTINGS["pages"]), "unknown"}
    assert {row["setting"] for row in Project().seed("setting_effects")} == names


def test_an_upgrade_is_no_change_of_settings(tmp_path, site):
    site.robots()
    site.sitemap("/sitemap.xml", ["/"])
    pages = {"follow_links": True}  # With `pause`, this leaves `pages` without a deciding setting.
    settings = {"same": {}, "other": {"robots": "bing"}}
    days = [(name, given) for name in settings for given in ({}, settings[name])]
    judged = Judged([land_site(tmp_path, site, name=name, pages=pages, **given) for name, given in days])
    judged.connection.execute("""
        update raw.audits set settings_hash = former_settings_hash, former_settings_hash = null, setting_hashes = null
        where is_first
    """)
    assert judged.sql("select site_id, setting from setting_changes") == [("other", "unknown")]
