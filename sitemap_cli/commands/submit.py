"""`sitemap-audit submit`."""

from typing import Annotated

import typer

from sitemap_cli.options.home import DEFAULT_CONFIG, DEFAULT_HOME, ConfigOption, HomeOption
from sitemap_ingest.errors import SettingsError


def submit(
    site: Annotated[str, typer.Option(metavar="NAME", help="The site's name.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would be sent, and send nothing.")] = False,
    config: ConfigOption = DEFAULT_CONFIG,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Submit a site's sitemaps and changed URLs to its configured search engines."""
    from sitemap_cli import COULD_NOT_RUN
    from sitemap_cli.output.terminal import counted, printable, say
    from sitemap_cli.pipeline import build_quietly
    from sitemap_ingest.outbound import submit as outbound
    from sitemap_ingest.outbound.notify import submission_failure
    from sitemap_ingest.settings.load import load_config
    from sitemap_ingest.storage.home import Home
    from sitemap_ingest.warehouse.published import open_published

    settings = load_config(config)
    chosen = settings.site(site)
    if not any(engine for _, engine in chosen.submit):
        raise SettingsError(
            f"{chosen.name} names no search engine. Add indexnow, google or bing under `submit` in {config}."
        )
    store = Home.at(home)
    with open_published(store) as warehouse:
        results = outbound.submit(warehouse, chosen, store.ledger, dry_run=dry_run, force=True)
    for result in results:
        if result.error:
            say(f"Error: {submission_failure(chosen, result)}")
            continue
        what = result.subject if result.count is None else f"{counted(result.count, 'URL')} of {result.subject}"
        lines = [
            f"{'Would submit' if dry_run else 'Submitted'} {what} to {result.engine}.",
            *(f"  {url}" for url in result.urls),
        ]
        typer.echo(printable("\n".join(lines)))
    is_whole = True
    if not results:
        say("There is nothing to submit: all changes have been sent.")
    elif not dry_run:
        is_whole = build_quietly(settings, store)
    if not is_whole or any(result.error for result in results):
        raise typer.Exit(COULD_NOT_RUN)
