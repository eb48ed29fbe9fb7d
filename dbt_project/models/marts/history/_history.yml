# Write the descriptions here. `make generate` adds the types and the key tests, from the contracts.

models:
  - name: audits
    description: One row per audit.
    config: {access: public, contract: {enforced: true}}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name.}
      - name: audit_id
        data_type: varchar
        description: 'The audit''s id, which is unique across all sites.'
        data_tests: [unique, not_null]
      - {name: started_at, data_type: timestamptz, description: When the audit began.}
      - {name: finished_at, data_type: timestamptz, description: When it ended.}
      - name: is_complete
        data_type: boolean
        description: 'Whether every expected sitemap was read to its end, and no limit on sitemaps or URLs was reached.'
      - name: url_count
        data_type: bigint
        description: 'The number of its entries that list a page, including duplicates.'
      - name: distinct_url_count
        data_type: bigint
        description: The number of distinct absolute URLs among those entries.
      - name: fatal_count
        data_type: bigint
        description: >-
          The number of its fatal findings. This and the next three counts include remembered findings and exclude
          ignored ones.
      - {name: error_count, data_type: bigint, description: The number of its findings of severity `error`.}
      - {name: warning_count, data_type: bigint, description: The number of its findings of severity `warning`.}
      - {name: info_count, data_type: bigint, description: The number of its findings of severity `info`.}
      - {name: own_hosts, data_type: 'varchar[]', description: The host names that belonged to the site.}
      - name: settings_hash
        data_type: varchar
        description: >-
          A hash of the settings that affect what is read and reported. It changes when they do. NULL for an audit from
          an earlier release.
      - name: listing_doubt
        data_type: varchar
        description: 'Why a sitemap that was never read may exist, even if the audit is complete.'
      - name: setting_hashes
        data_type: 'struct("name" varchar, hash varchar)[]'
        description: >-
          A hash of each of those settings that is not at its default. NULL for an audit from an earlier release.
      - name: changed_settings
        data_type: 'varchar[]'
        description: >-
          Those that differ from the audit before, such as `robots` or `pages.max_pages`. `pages` means that page checks
          were switched on or off, and `unknown` that an earlier release did not record which setting it was.
      - name: shows_removals
        data_type: boolean
        description: >-
          Whether a URL that it did not see counts as removed. That is so if it is complete, or if the only sitemaps
          that it could not read have been missing since the site's first audit.

  - name: trigger_history
    description: The status of the ten trigger rules in every audit.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_trigger_history
          arguments: {column_name: 'row("audit_id", "rule_id")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name.}
      - {name: audit_id, data_type: varchar, description: The audit., data_tests: [not_null]}
      - {name: rule_id, data_type: bigint, description: 'The rule''s number, from 1 to 10.', data_tests: [not_null]}
      - {name: rule_name, data_type: varchar, description: Its name.}
      - {name: severity, data_type: varchar, description: 'CRITICAL, WARNING or SUGGESTION.'}
      - name: status
        data_type: varchar
        description: >-
          `pass`, `fail`, `unknown` (the evidence could not be fetched) or `not_applicable` (there is nothing to check).
      - name: failed
        data_type: bigint
        description: >-
          How many subjects fail. It is 0 unless the rule fails. Rules 1, 3, 4 and 9 count files, rules 2 and 8 the
          site, and the others distinct URLs.
      - {name: checked, data_type: bigint, description: How many subjects could be checked.}
      - {name: total, data_type: bigint, description: How many subjects there are.}
      - {name: message, data_type: varchar, description: 'What was found, or why the status is unknown.'}
      - {name: started_at, data_type: timestamptz, description: When the audit began.}
      - name: ignored
        data_type: bigint
        description: 'How many failing subjects the `ignore` setting accepts. For rule 5, how many URLs.'

  - name: url_history
    description: >-
      One row per interval in which a URL was listed with the same lastmod. A URL that moves to another file keeps its
      row.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_url_history
          arguments: {column_name: 'row("site_id", "url_key", "valid_from")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: url, data_type: varchar, description: The URL as it was listed at the start of the interval.}
      - name: url_key
        data_type: varchar
        description: 'The URL in normalised form, for joins and comparisons.'
        data_tests: [not_null]
      - name: lastmod
        data_type: timestamptz
        description: 'Its lastmod. If it has several entries, the latest of their lastmods.'
      - name: valid_from
        data_type: timestamptz
        description: The start of the audit that began the interval.
        data_tests: [not_null]
      - name: valid_to
        data_type: timestamptz
        description: >-
          The start of the audit that found another lastmod, or that the URL had left the sitemaps. NULL while the
          interval is open.

  - name: url_changes
    description: >-
      One row per URL that an audit found added, removed or with a new lastmod. A site's first audit has no rows, and an
      outage removes nothing. Before a site's first complete audit, the URLs of a file that is read for the first time
      do not count as added.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_url_changes
          arguments: {column_name: 'row("audit_id", "url_key")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name.}
      - {name: audit_id, data_type: varchar, description: The audit., data_tests: [not_null]}
      - {name: url, data_type: varchar, description: The URL.}
      - name: url_key
        data_type: varchar
        description: 'The URL in normalised form, for joins and comparisons.'
        data_tests: [not_null]
      - {name: change, data_type: varchar, description: '`added`, `removed` or `lastmod_changed`.'}
      - {name: lastmod, data_type: timestamptz, description: Its lastmod after the change.}
      - {name: previous_lastmod, data_type: timestamptz, description: Its lastmod before the change.}
      - {name: changed_at, data_type: timestamptz, description: The start of the audit that found the change.}
      - name: afterwards
        data_type: varchar
        description: >-
          What became of a removed URL, as a [verdict](migration.md#verdicts) such as `moved`, `gone` or `lost`. NULL if
          that audit did not request it.

  - name: finding_history
    description: >-
      One row per episode of a finding, from its first appearance until it is resolved. A finding that comes back later
      starts a new episode. Findings of severity `info` are not tracked. The message and the severity are the latest
      ones.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_finding_history
          arguments: {column_name: 'row("site_id", "finding_id", "first_seen_at")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: finding_id, data_type: varchar, description: As in `findings`., data_tests: [not_null]}
      - {name: code, data_type: varchar, description: The finding's code.}
      - {name: url, data_type: varchar, description: 'The URL of the page, the file or the site that it is about.'}
      - name: first_seen_at
        data_type: timestamptz
        description: The start of the first audit that had it.
        data_tests: [not_null]
      - {name: last_seen_at, data_type: timestamptz, description: The start of the last audit that had it.}
      - name: resolved_at
        data_type: timestamptz
        description: >-
          The start of the audit that checked its subject again and did not find it, or that found its URL to have left
          the sitemaps.
      - name: state
        data_type: varchar
        description: >-
          `open` if the latest audit found it, `resolved`, or `not_rechecked` if its subject has not been checked since.
          URL_COUNT_DROPPED and LASTMOD_INFLATED compare an audit with the one before, so for them `resolved` means only
          that it did not happen again.
      - {name: severity, data_type: varchar, description: '`fatal`, `error` or `warning`.'}
      - {name: is_ignored, data_type: boolean, description: Whether the site's settings accept it.}
      - {name: message, data_type: varchar, description: What is wrong.}
      - {name: subject_type, data_type: varchar, description: 'The kind of thing that it is about, as in `findings`.'}
      - name: url_key
        data_type: varchar
        description: '`url` in normalised form, if the finding is about a listed or fetched URL.'
      - {name: sitemap_id, data_type: varchar, description: 'The file in which it was found, if any.'}
      - name: recheck
        data_type: varchar
        description: >-
          What must be checked again to resolve it: file, page, lastmod, robots, crawler, crawl, unlisted, version or
          site.
      - name: cause_id
        data_type: varchar
        description: 'Its cause when it was last seen or remembered, as in `causes`.'
      - name: resolution
        data_type: varchar
        description: >-
          Why a resolved episode ended: `fixed`, `reconfigured` (a change in `setting_changes` can explain it, or the
          settings lowered it to `info`) or `event` (it reports a change between two audits, or has expired, so it ends
          by itself). NULL until then.
      - {name: changed_setting, data_type: varchar, description: The setting that explains a `reconfigured` end.}

  - name: lastmod_trust
    description: >-
      How well each file's lastmods match real changes to its pages. There is one row per audit and file, if the audit
      could compare some of the file's pages with an earlier check.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_lastmod_trust
          arguments: {column_name: 'row("audit_id", "sitemap_id")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name.}
      - {name: audit_id, data_type: varchar, description: The audit., data_tests: [not_null]}
      - {name: started_at, data_type: timestamptz, description: When the audit began.}
      - {name: sitemap_id, data_type: varchar, description: 'The file, as in `sitemaps`.', data_tests: [not_null]}
      - {name: sitemap_url, data_type: varchar, description: Its URL.}
      - {name: compared_count, data_type: bigint, description: The pages compared.}
      - {name: agreeing_count, data_type: bigint, description: 'Those whose text and lastmod both changed, or neither.'}
      - {name: stale_count, data_type: bigint, description: Those with LASTMOD_STALE.}
      - {name: inflated_count, data_type: bigint, description: Those with LASTMOD_INFLATED.}
      - name: cumulative_share
        data_type: double
        description: 'The share of all the file''s comparisons up to this audit that agreed, from 0 to 1.'
