# Write the descriptions here. `make generate` adds the types and the key tests, from the contracts.

models:
  - name: audits
    description: One row per audit.
    config: {access: public, contract: {enforced: true}}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name.}
      - name: audit_id
        data_type: varchar
        description: 'Names the audit, among those of all sites.'
        data_tests: [unique, not_null]
      - {name: started_at, data_type: timestamptz, description: When the audit began.}
      - {name: finished_at, data_type: timestamptz, description: When it ended.}
      - name: is_complete
        data_type: boolean
        description: 'Whether every expected sitemap was read whole, and no cap was hit.'
      - {name: url_count, data_type: bigint, description: Its rows in `urls`.}
      - {name: distinct_url_count, data_type: bigint, description: The distinct absolute URLs among them.}
      - name: fatal_count
        data_type: bigint
        description: >-
          Its fatal findings. Like the counts that follow, it has remembered ones and leaves out ignored ones.
      - {name: error_count, data_type: bigint, description: Its findings of severity error.}
      - {name: warning_count, data_type: bigint, description: Its findings of severity warning.}
      - {name: info_count, data_type: bigint, description: Its findings of severity info.}
      - {name: own_hosts, data_type: 'varchar[]', description: The host names that belonged to the site.}
      - name: settings_hash
        data_type: varchar
        description: >-
          A hash of the settings that decide what is read and how it is judged. NULL for an audit that recorded none.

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
          `pass`, `fail`, `unknown` (the evidence could not be had) or `not_applicable` (there is nothing to judge).
      - name: failed
        data_type: bigint
        description: >-
          How many fail, and 0 unless the rule does. Rules 1, 3, 4 and 9 count files, 2 and 8 the site, and the others
          distinct URLs.
      - {name: checked, data_type: bigint, description: How many could be judged.}
      - {name: total, data_type: bigint, description: How many there are to judge.}
      - {name: message, data_type: varchar, description: 'What was found, or why the status is unknown.'}
      - {name: started_at, data_type: timestamptz, description: When the audit began.}
      - name: ignored
        data_type: bigint
        description: 'How many failing subjects the settings accept. For rule 5, URLs.'

  - name: url_history
    description: >-
      One row per stretch of time in which a URL was listed with the same lastmod. Moving between files is no change.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_url_history
          arguments: {column_name: 'row("site_id", "url_key", "valid_from")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: url, data_type: varchar, description: 'The address, as it was listed when the stretch began.'}
      - name: url_key
        data_type: varchar
        description: The address in the form by which addresses are compared.
        data_tests: [not_null]
      - {name: lastmod, data_type: timestamptz, description: 'Its lastmod; of several entries, the latest.'}
      - name: valid_from
        data_type: timestamptz
        description: The start of the audit that first saw it so.
        data_tests: [not_null]
      - name: valid_to
        data_type: timestamptz
        description: >-
          The start of the audit that saw another lastmod, or of the first complete one that lacked the URL. NULL while
          the stretch lasts.

  - name: url_changes
    description: >-
      One row per URL that an audit found changed. A site's first audit has none, and only a complete audit removes.
      Until a site has had a complete audit, the URLs of a file that is read for the first time do not count as added.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_url_changes
          arguments: {column_name: 'row("audit_id", "url_key")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name.}
      - {name: audit_id, data_type: varchar, description: The audit., data_tests: [not_null]}
      - {name: url, data_type: varchar, description: The address.}
      - name: url_key
        data_type: varchar
        description: The address in the form by which addresses are compared.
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
      One row per episode of a finding above info, as it was last seen. A finding that comes back after it was resolved
      starts a new episode.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_finding_history
          arguments: {column_name: 'row("site_id", "finding_id", "first_seen_at")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: finding_id, data_type: varchar, description: As in `findings`., data_tests: [not_null]}
      - {name: code, data_type: varchar, description: The finding's code.}
      - {name: url, data_type: varchar, description: 'The address of the page, the file or the site that it is about.'}
      - name: first_seen_at
        data_type: timestamptz
        description: The start of the first audit that had it.
        data_tests: [not_null]
      - {name: last_seen_at, data_type: timestamptz, description: The start of the last audit that had it.}
      - name: resolved_at
        data_type: timestamptz
        description: >-
          The start of the audit that checked its subject again without finding it, or whose complete listing lacked its
          URL.
      - name: state
        data_type: varchar
        description: >-
          `open` (the latest audit has it), `resolved`, or `not_rechecked` (absent, with no proof that it is gone).
      - {name: severity, data_type: varchar, description: '`fatal`, `error` or `warning`.'}
      - {name: is_ignored, data_type: boolean, description: Whether the site's settings accept it.}
      - {name: message, data_type: varchar, description: What is wrong.}
      - {name: subject_type, data_type: varchar, description: 'The kind of thing that it is about, as in `findings`.'}
      - name: url_key
        data_type: varchar
        description: 'The compared form of `url`, for a finding about a listed or fetched address.'
      - {name: sitemap_id, data_type: varchar, description: 'The file in which it was found, if any.'}
      - name: recheck
        data_type: varchar
        description: 'What has to be checked again to resolve it: file, page, lastmod, robots, crawl, unlisted or site.'
      - name: cause_id
        data_type: varchar
        description: 'Its cause when it was last seen or remembered, as in `causes`.'

  - name: lastmod_trust
    description: >-
      How far each file's lastmod can be trusted: one row per audit and file with dated pages that could be compared
      with an earlier check.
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
      - {name: sitemap_url, data_type: varchar, description: Its address.}
      - {name: compared_count, data_type: bigint, description: The pages compared.}
      - {name: agreeing_count, data_type: bigint, description: 'Those whose text and lastmod both changed, or neither.'}
      - {name: stale_count, data_type: bigint, description: Those with LASTMOD_STALE.}
      - {name: inflated_count, data_type: bigint, description: Those with LASTMOD_INFLATED.}
      - name: cumulative_share
        data_type: double
        description: 'The share of all the file''s comparisons up to this audit that agreed, from 0 to 1.'
