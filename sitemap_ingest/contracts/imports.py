"""What every source of imports says about the files and API calls that it has landed."""

from sitemap_ingest.contracts.contract import INSTANT, INTEGER, TEXT, Column, Contract

ITEM = Column("item", INTEGER, "Numbers the files and API calls that landed together, from 1.", required=True)


def imports_contract(name: str) -> Contract:
    """Return the contract of a source's share of the `imports` mart."""
    return Contract(
        name,
        "One row per file or API call that brought something new.",
        (
            ITEM,
            Column("name", TEXT, "The file's path, or what was asked of the API.", required=True),
            Column("format", TEXT, "The layout that was recognised.", required=True),
            Column("imported_at", INSTANT, "When it was read.", required=True),
            Column("rows_read", INTEGER, "The lines or rows that were read.", required=True),
            Column("rows_kept", INTEGER, "Those that were stored.", required=True),
            Column("rows_unreadable", INTEGER, "Those that could not be read.", required=True),
            Column("period_start", INSTANT, "The earliest time that it covers."),
            Column("period_end", INSTANT, "The latest time that it covers."),
            Column("problem", TEXT, "What could not be read, and why."),
        ),
        key=("item",),
    )
