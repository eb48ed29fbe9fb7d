import pytest


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """An empty working folder, outside any CI system and without a list of sites."""
    monkeypatch.chdir(tmp_path)
    for name in ("GITHUB_WORKSPACE", "SITEMAP_AUDIT_CONFIG"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path
