"""How a run tells the command line what is going on."""

from __future__ import annotations


class Observer:
    """Receives a run's progress and the problems that do not stop it. This base class ignores them."""

    is_debug = False  # whether Dagster's and dbt's own logs are wanted

    def progress(self, text: str) -> None:
        """Report what the run is doing now."""

    def warn(self, message: str) -> None:
        """Report something that was skipped or failed."""

    def others_are_slow(self) -> None:
        """Report that audits have landed, and have waited long for other sites. The collecting goes on meanwhile."""

    def site_failed(self, name: str, error: Exception) -> None:
        """Report that a site's audit could not be stored. A site that is down is still stored as an audit."""

    def export_failed(self, error: Exception) -> None:
        """Report that all was published and sent, but an export was not written."""
