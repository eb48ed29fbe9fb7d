name: sitemap_audit
profile: sitemap_audit
require-dbt-version: ">=1.10.0"

flags:
  send_anonymous_usage_stats: false

# Lets `dbt build` run on its own, before any audit has been loaded.
on-run-start: "{{ sitemap_audit.create_missing_sources() }}"

vars:
  # The models in a team's `rules_dir`. Filled in when the project is staged.
  own_rules: []

  # A password in a URL, for SQL and Python alike. The group is the text before it, which is kept.
  password_pattern: '(//[^/?#\s:\[]*):(?:[^/?#\s]+|\d*[^\d/?#\s][^\s@<"]{0,200})@'
  # A logged request with one of these parameters may have no `url_digest`: passwords never do, and format 2 had none.
  secret_parameter_pattern: "(?i)(?:[?&;](?:(?:[\\w.-]*[_-])?(?:token|secret|signature|credential)\
    |api[_-]?key|auth|jwt|session[_-]?id|phpsessid|jsessionid)|(?:password|passwd|pwd|pass)\\d?)=[^&;]"

  # The sitemaps.org protocol.
  max_urls_per_file: 50000
  max_file_bytes: 52428800
  max_url_length: 2047
  min_url_length: 12

  # The search engines' own limits, and the date of the rules that they are taken from.
  ruleset_revision: "2026-07-16"
  max_images_per_url: 1000
  max_news_per_file: 1000
  max_video_seconds: 28800
  max_video_tags: 32
  max_video_description_length: 2048
  yandex_max_decoded_url_length: 1024
  yandex_max_loc_bytes: 1499
  yandex_max_field_bytes: 99

  # A lastmod within this many seconds of the download looks generated. A larger drop in URLs is reported.
  generated_lastmod_seconds: 86400
  max_url_drop_percent: 20

  # The share of a file's entries that must be on another host for the file itself to be at fault.
  wrong_host_share: 0.9
  # This many lastmods within this many seconds look like the time of a build.
  min_burst_lastmods: 10
  burst_lastmod_seconds: 600
  # The age past which Google News wants an article taken out.
  max_article_days: 2

  # A template has changed when over this share of at least this many compared pages change in one audit.
  template_change_share: 0.5
  min_template_pages: 20
  # It has too when this many pages have had the same edit.
  min_alike_edits: 10

  # SITE_NOT_INDEXABLE fires when over this share of the pages is hidden from search engines, and at least this many.
  max_hidden_share: 0.9
  min_hidden_pages: 3

  # A lost URL or a regression stays open for this many days, and a fault that is no older is taken for an accident.
  incident_days: 30
  # URL_LOST is an error from this many URLs, this share of the site, and this many times the usual turnover.
  min_lost_urls: 10
  min_lost_share: 0.2
  min_turnover_factor: 3
  # PAGES_REGRESSED needs this many pages, and this share of those compared. A shorter text than this cannot be lost.
  min_regressed_pages: 10
  min_regressed_share: 0.3
  min_lost_text: 100
  # Trigger rule 5: the share of URLs that may fail, and the fewest checks from which that share is estimated.
  max_error_rate: 0.10
  min_error_rate_sample: 30

  # Causes: a folder explains a fault when this many of its pages, and this share of those checked, have it.
  min_folder_pages: 3
  min_folder_share: 0.8
  # This many listed pages that redirect to one page have not moved there.
  min_converging_pages: 3
  # The most folders that get a cause of their own for one code.
  max_folders_per_code: 20

  # When more than this share of an audit's page checks get no response or a server error, the site counts as down.
  site_outage_share: 0.9

  # `run` and the report say so when it takes more runs than this to check every listed page.
  max_rotation_runs: 30

  # Answers are a blanket when at least this many, and this share of the checked listed pages, are the same.
  min_blanket_pages: 5
  min_blanket_share: 0.8

  # `migration`: this many old pages that lead to one page are a crowd. Fewer do, if the new sitemaps lack that page.
  min_crowd_pages: 5
  min_unlisted_crowd_pages: 3

  # A site that sets no segments gets one for each of its largest top-level folders, up to this many.
  max_derived_segments: 20

  # An entry with more unknown or more malformed hreflang values than this gets one finding for them all.
  max_hreflang_findings: 3

  # The funnel uses this many days of logs and Search Console. A URL is uncrawled after this many logged days.
  funnel_days: 30
  min_uncrawled_days: 14
  # The funnel prefers an export to Search Console's API only if the export ends over this many days later.
  max_api_lag_days: 7
  # A filtered or undated export is left out if it has under this share of the clicks of another that it overlaps.
  min_fallback_click_share: 0.1
  # The fewest clicks for which a broken, unlisted page is reported, and the days that Google gets to index a new page.
  min_unlisted_clicks: 10
  index_grace_days: 7

  # Recommendations: when a file is near a limit, and when a site's newest lastmod is suspiciously old.
  near_limit_share: 0.8
  stale_listing_days: 365

models:
  sitemap_audit:
    +materialized: view
    findings:
      # `page_finding_history` reads it too, and as a view it would run every rule again.
      int_rule_results:
        +materialized: table
    # `repair` runs these on request, through judge/runner.py, so a build skips them.
    # To run their unit tests: dbt build --vars '{with_repair: true}'
    on_request:
      repair:
        +enabled: "{{ var('with_repair', false) }}"
    # The marts have a file of their own, which is published by copying it.
    marts:
      +database: marts
      +materialized: incremental
      +on_schema_change: append_new_columns
      # A build sees one batch of audits, so a full refresh would lose all others. `sitemap-audit rebuild` replays them.
      +full_refresh: false
      +post-hook: "{{ sitemap_audit.log_row_count() }}"
      latest:
        +materialized: per_site
      history:
        +incremental_strategy: delete+insert
