"""Every error that the library raises on purpose.

SitemapError
├── SettingsError     an argument or sites.yml is wrong
├── SourceError       a source gave no sitemap
├── CallbackError     a function that the caller passed in raised
├── ContractError     a table breaks its column contract
└── StorageError      the home or a saved audit cannot be read or written
"""


class SitemapError(Exception):
    """Base of all errors. The message names the subject, the cause and the next step."""


class SettingsError(SitemapError, ValueError):
    """An argument or a line of sites.yml is wrong."""


class SourceError(SitemapError):
    """A source gave no sitemap."""


class CallbackError(SitemapError):
    """A function that the caller passed in raised. Its exception is the `__cause__`."""


class ContractError(SitemapError):
    """A table breaks its column contract."""


class StorageError(SitemapError):
    """The home or a saved audit cannot be read or written."""
