"""`sitemap-audit init`."""

import json
from typing import Annotated

import typer

from sitemap_cli.options.fetching import AllowHostOption
from sitemap_cli.options.home import DEFAULT_CONFIG, ConfigOption
from sitemap_ingest.errors import SettingsError

_TEMPLATE = """\
# yaml-language-server: $schema=./{schema}
# The sites that `sitemap-audit run` and `sitemap-audit ui` audit. Only `name` and `url` are required.
# ${{NAME}} takes a value from the environment, which is the place for secrets.

# retention: 400d             # delete older audits and keep their history; by default all are kept
# rules_dir: rules/           # your own rules, one SQL file each
# export_parquet: exports/    # also publish each table as Parquet
# export_postgres: ${{DATABASE_URL}}   # and in Postgres

# defaults:                   # any key of a site; the site's own value wins
#   contact: ops@example.com  # added to the user agent

sites:
  - name: {name}
    url: {url}
    {allow_hosts}
    # sitemaps: [/sitemap.xml]        # exact addresses, beside what discovery finds
    # schedule: "0 3 * * *"           # when `sitemap-audit ui` audits it, in UTC
    # ruleset: sitemaps.org           # or google, bing, yandex
    # pages:
    #   max_pages: 500                # a number, 0 or all; a stable sample when more are listed
    #   pause: 0.2                    # seconds between requests, or auto
    #   follow_links: true            # also find pages that the sitemap lacks
    #   exclude: [/search]            # address prefixes that are not fetched
    # segments: {{blog: /blog/}}        # parts of the site to report on
    # ignore:                         # faults that you accept; `until: 2030-01-31` makes an entry lapse
    #   - {{code: PAGE_META_ROBOTS_NOINDEX, prefix: /author/, reason: By design}}
    #   - {{code: PAGE_NOT_IN_SITEMAP, pattern: "*/print/*"}}
    # severity: {{PAGE_ORPHAN: info}}   # or warning, error, fatal
    # alerts: [{{webhook: "${{ALERT_URL}}"}}]
    # report_url: https://reports.example.com/   # where you publish the report; alerts link to it
    # submit: {{indexnow: {{key: "${{INDEXNOW_KEY}}"}}}}
"""


def init(
    url: Annotated[str, typer.Argument(help="The site's address.")] = "https://example.com",
    config: ConfigOption = DEFAULT_CONFIG,
    allow_host: AllowHostOption = None,
) -> None:
    """Write a commented sites.yml to start from, and its JSON Schema for your editor."""
    from sitemap_cli.output.terminal import say
    from sitemap_ingest.settings.load import config_for_url
    from sitemap_ingest.settings.schema import SCHEMA_FILE, stored_schema
    from sitemap_ingest.storage.files import storage_errors, write_text
    from sitemap_ingest.storage.outputs import require_replaceable

    if config.exists():
        raise SettingsError(f"{config} exists already and was left as it is. Edit it, or pass --config another.yml.")
    require_replaceable(config.with_name(SCHEMA_FILE.name), lambda old: b"sitemap-audit settings" in old.read_bytes())
    site = config_for_url(url, allow_hosts=allow_host or ()).sites[0]
    allow_hosts = "# allow_hosts: [localhost]        # private hosts are refused unless they are named here"
    if site.allow_hosts:
        allow_hosts = f"allow_hosts: {json.dumps(site.allow_hosts)}"
    address = site.url if site.url_has_scheme else site.url.removeprefix("https://")
    text = _TEMPLATE.format(schema=SCHEMA_FILE.name, name=site.name, url=json.dumps(address), allow_hosts=allow_hosts)
    with storage_errors(config):
        write_text(config.with_name(SCHEMA_FILE.name), stored_schema())
        write_text(config, text)
    option = "" if config == DEFAULT_CONFIG else f" --config {config}"
    say(
        f"Wrote {config} for {site.url}, and {SCHEMA_FILE.name} for your editor. "
        f"Look it over, and then run `sitemap-audit run{option}`."
    )
