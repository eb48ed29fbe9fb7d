"""`sitemap-audit prune`."""

from datetime import UTC, datetime

from sitemap_ingest.errors import SettingsError, StorageError
from sitemap_orchestration.cli.home_options import DEFAULT_CONFIG, DEFAULT_HOME, ConfigOption, HomeOption


def prune(config: ConfigOption = DEFAULT_CONFIG, home: HomeOption = DEFAULT_HOME) -> None:
    """Delete the audits older than `retention`. The history tables keep their rows."""
    from sitemap_ingest.settings.load import load_config
    from sitemap_ingest.warehouse import prune as pruning
    from sitemap_ingest.warehouse.build import Build
    from sitemap_ingest.warehouse.home import Home
    from sitemap_ingest.warehouse.project import Project
    from sitemap_orchestration.cli.pipeline import as_writer
    from sitemap_orchestration.cli.terminal import counted, say

    settings = load_config(config)
    if settings.retention is None:
        raise SettingsError(
            f"{config} sets no retention, so every audit is kept. Add a line such as `retention: 400d`."
        )
    store = Home(home.absolute())
    if not store.landing.site_ids():
        raise StorageError(f"{home} holds no landed audit. Pass the right folder with --home.")
    with as_writer(store):
        pruned = pruning.prune(Build(store, Project(settings.rules_dir)), datetime.now(UTC) - settings.retention)
    say(f"Deleted {counted(pruned.audit_count, 'audit')} and freed {pruned.freed_bytes / 1e6:,.1f} MB.")
