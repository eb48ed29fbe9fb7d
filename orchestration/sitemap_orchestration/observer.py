"""How a run tells the command line what is going on."""

from __future__ import annotations


class Observer:
    """Hears of progress and of what went wrong without stopping the run. This one ignores it."""

    is_debug = False  # whether Dagster's and dbt's own logs are wanted

    def progress(self, text: str) -> None:
        """The run is now doing this."""

    def warn(self, message: str) -> None:
        """Something was not done, and the user should know."""

    def site_failed(self, name: str, error: Exception) -> None:
        """A site's audit could not be landed. An outage is no such failure: it lands as rows."""
