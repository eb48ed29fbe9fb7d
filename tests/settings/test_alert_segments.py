import pytest

from sitemap_ingest.settings.load import load_config


@pytest.mark.parametrize(
    ("segments", "advice"), [("{blog: /blog/}", "Use one of: blog."), ("{}", "a top-level folder such as /blog/.")]
)
def test_a_segment_that_the_site_lacks_is_a_mistake_and_its_receiver_can_be_told(tmp_path, segments, advice):
    alerts = "[{webhook: 'https://chat.test/secret', segments: [blgo]}]"
    (tmp_path / "sites.yml").write_text(f"sites: [{{name: a, url: a.test, segments: {segments}, alerts: {alerts}}}]")
    [site] = load_config(tmp_path / "sites.yml").broken
    assert "`alerts.segments` names no segment of the site." in site.reason and site.reason.endswith(advice)
    assert len(site.readable.alerts) == 1
