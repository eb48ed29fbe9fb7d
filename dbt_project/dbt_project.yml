name: sitemap_audit
profile: sitemap_audit
require-dbt-version: ">=1.11.0"

flags:
  send_anonymous_usage_stats: false

# Lets `dbt build` run on its own, before any audit has been loaded.
on-run-start: "{{ create_missing_sources() }}"

vars:
  # The models in a team's `rules_dir`. Filled in when the project is staged.
  own_rules: []

  # The sitemaps.org protocol.
  max_urls_per_file: 50000
  max_file_bytes: 52428800

  # Trigger rule 5: the share of URLs that may fail, and the fewest checks from which that share is estimated.
  max_error_rate: 0.10
  min_error_rate_sample: 30

  # Recommendations: when a file is near a limit, and when a site's newest lastmod is suspiciously old.
  near_limit_share: 0.8
  stale_listing_days: 365

models:
  sitemap_audit:
    +materialized: view
    # The marts have a file of their own, which is published by copying it.
    marts:
      +database: marts
      latest:
        +materialized: per_site
