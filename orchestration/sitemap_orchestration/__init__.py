"""The Dagster definitions. Only the names in `__all__` and the module `definitions` are public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sitemap_orchestration.component import SitemapAuditComponent
    from sitemap_orchestration.wiring import build_definitions

__all__ = ["SitemapAuditComponent", "build_definitions"]

_MODULES = {"SitemapAuditComponent": "component", "build_definitions": "wiring"}


def __getattr__(name: str) -> Any:
    """Import Dagster only when it is asked for, since most commands do without it."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    """Dagster finds a package's components among these names."""
    return __all__
