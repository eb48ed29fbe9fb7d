"""The tables of the published warehouse."""

from sitemap_ingest.contracts import causes, engines, findings, funnel, history, marts

PUBLISHED_TABLES = {
    contract.name: contract
    for contract in (*marts.TABLES, *findings.TABLES, *causes.TABLES, *history.TABLES, *engines.TABLES, *funnel.TABLES)
}
