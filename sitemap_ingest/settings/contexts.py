"""Whose rules judge an audit: the mode, the ruleset with its context, and the robots profile."""

from typing import Annotated, Literal, Self

from pydantic import Field, field_validator

from sitemap_ingest.errors import SettingsError
from sitemap_ingest.settings.model import Settings
from sitemap_ingest.settings.values import AnyCase, HeaderText, Text, parse_address

Mode = Literal["strict", "non-strict"]
Ruleset = Literal["sitemaps.org", "google", "bing", "yandex"]
Engine = Literal["google", "bing", "yandex"]
RobotsPreset = Literal["google", "bing", "yandex", "rfc9309", "default"]
RobotsPolicy = Literal["google", "rfc9309", "assumed_rfc9309", "yandex"]
RobotsMatcher = Literal["google", "bing", "yandex", "rfc9309"]
SubmissionChannel = Literal["absent", "search_console_api", "webmaster_tools", "user", "import"]
DiscoveryProvenance = Literal[
    "organic", "robots_txt_reference", "supplied", "guessed_path", "index_child", "archive_derived"
]
AuthorityEvidence = Literal[
    "absent", "verified_property_set", "target_host_robots_reference", "same_location_default", "conflicting"
]

_ROBOTS_PRESETS: dict[str, tuple[str, RobotsPolicy, RobotsMatcher]] = {
    "google": ("Googlebot", "google", "google"),
    # Bing does not say what a robots.txt status means to it, so the record shows that we assume the RFC.
    "bing": ("Bingbot", "assumed_rfc9309", "bing"),
    "yandex": ("Yandex", "yandex", "yandex"),
    "rfc9309": ("*", "rfc9309", "rfc9309"),
    "default": ("*", "google", "google"),
}
_DOMAIN_PROPERTY = "sc-domain:"
_CRAWLER_PREFIXES: dict[Engine, tuple[str, ...]] = {
    "google": ("googlebot",),
    "bing": ("bingbot", "msnbot"),
    "yandex": ("yandex",),
}


class RobotsContext(Settings):
    """Whose view of robots.txt and noindex is judged, as in `RobotsContext.preset("google")`.

    Attributes:
        product_token: The `User-agent` group to match. It is not the user agent that is sent.
        policy_ruleset: Whose reading of a robots.txt that answers with an error applies.
        matcher_backend: Whose matching of rules to URLs applies.
    """

    product_token: HeaderText = Field(default="*", kw_only=False)
    policy_ruleset: Annotated[RobotsPolicy, AnyCase] = "google"
    matcher_backend: Annotated[RobotsMatcher, AnyCase] = "google"

    @classmethod
    def preset(cls, name: str = "google") -> Self:
        """Return the token, policy and matcher of `google`, `bing`, `yandex`, `rfc9309` or `default`."""
        preset = _ROBOTS_PRESETS.get(str(name).strip().lower())
        if preset is None:
            raise SettingsError(f"There is no robots preset {name!r}. Use one of: {', '.join(_ROBOTS_PRESETS)}.")
        return cls(product_token=preset[0], policy_ruleset=preset[1], matcher_backend=preset[2])


def engine_of(robots: RobotsContext) -> Engine | None:
    """Return the search engine whose crawler the token names, if any."""
    token = robots.product_token.lower()
    return next((engine for engine, prefixes in _CRAWLER_PREFIXES.items() if token.startswith(prefixes)), None)


class RulesetContext(Settings):
    """What is known of how a sitemap reached a search engine. An engine's ruleset judges scope by it.

    The context of an index holds for its children.

    Attributes:
        submission_channel: How it was submitted.
        discovery_provenance: How it was found.
        property_scope: The verified property to which it was submitted: an address, or `sc-domain:example.com`.
        authority_evidence: What entitles it to list pages of another host.
        identical_lastmod_ratio: The share of a file's dates that must be alike for a lastmod pattern to be reported.
    """

    submission_channel: Annotated[SubmissionChannel, AnyCase] = "absent"
    discovery_provenance: Annotated[DiscoveryProvenance, AnyCase] = "organic"
    property_scope: Text | None = None
    authority_evidence: Annotated[AuthorityEvidence, AnyCase] = "absent"
    identical_lastmod_ratio: Annotated[float, Field(gt=0, le=1)] = 1.0

    @field_validator("property_scope")
    @classmethod
    def _is_property(cls, scope: str | None) -> str | None:
        if scope and scope.lower().startswith(_DOMAIN_PROPERTY):
            return _DOMAIN_PROPERTY + parse_address(scope[len(_DOMAIN_PROPERTY) :]).hostname
        return scope and parse_address(scope).href

    @classmethod
    def gsc_submission(cls, property: str) -> Self:
        """Return the context of a sitemap submitted to this verified Search Console property."""
        if not property:
            raise SettingsError(
                "A submission needs its property. Give it as https://example.com/ or sc-domain:example.com."
            )
        return cls(
            submission_channel="search_console_api", property_scope=property, authority_evidence="verified_property_set"
        )

    @classmethod
    def robots_cross_submission(cls) -> Self:
        """Return the context of a sitemap that the robots.txt of its pages' host declares."""
        return cls(discovery_provenance="robots_txt_reference", authority_evidence="target_host_robots_reference")

    @classmethod
    def for_child(
        cls,
        *,
        submission_channel: SubmissionChannel = "absent",
        discovery_provenance: DiscoveryProvenance = "index_child",
        property_scope: str | None = None,
        authority_evidence: AuthorityEvidence = "absent",
    ) -> Self:
        """Return the context of an index's child that is audited on its own."""
        return cls(
            submission_channel=submission_channel,
            discovery_provenance=discovery_provenance,
            property_scope=property_scope,
            authority_evidence=authority_evidence,
        )
