"""The Dagster definitions. Only `build_definitions` and the module `definitions` are public."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sitemap_orchestration.wiring import build_definitions

__all__ = ["build_definitions"]


def __getattr__(name: str) -> Any:
    """Import Dagster only when it is asked for, since most commands do without it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from sitemap_orchestration.wiring import build_definitions

    return build_definitions
