from sitemap_ingest.collect.setting_hashes import DECIDING_SETTINGS, hash_settings
from sitemap_ingest.judge.project import Project
from sitemap_ingest.settings.sites import Site


def hashes(**settings):
    return hash_settings(Site(name="shop", url="https://shop.test", **settings))


def test_a_setting_that_decides_nothing_changes_no_hash():
    assert hashes(pages={"pause": 1}, schedule="0 4 * * *") == hashes()


def test_both_hashes_that_format_2_gave_to_the_same_settings_are_landed():
    assert (hashes()["settings_hash"], hashes()["former_settings_hash"]) == ("4fdbfec883b9a8f3", "76add731bc7d00ae")


def test_the_seed_knows_every_setting():
    names = {*DECIDING_SETTINGS, *(f"pages.{name}" for name in DECIDING_SETTINGS["pages"]), "unknown"}
    assert {row["setting"] for row in Project().seed("setting_effects")} == names
