models:
  - name: audits
    description: One row per audit.
    columns:
      - &site_id {name: site_id, description: The site's name.}
      - {name: audit_id, description: "Names the audit, among those of all sites."}
      - &started_at {name: started_at, description: When the audit began.}
      - {name: finished_at, description: When it ended.}
      - {name: is_complete, description: "Whether every expected sitemap was read whole, and no cap was hit."}
      - {name: url_count, description: Its rows in `urls`.}
      - {name: distinct_url_count, description: The distinct absolute URLs among them.}
      - {name: fatal_count, description: "Its fatal findings. Like the counts that follow, it leaves out ignored ones."}
      - {name: error_count, description: Its findings of severity error.}
      - {name: warning_count, description: Its findings of severity warning.}
      - {name: info_count, description: Its findings of severity info.}
      - {name: own_hosts, description: The host names that belonged to the site.}
      - {name: settings_hash, description: A hash of the settings that decide what is read and how it is judged. NULL for an audit that recorded none.}

  - name: trigger_history
    description: The status of the ten trigger rules in every audit.
    columns:
      - *site_id
      - &audit_id {name: audit_id, description: The audit.}
      - {name: rule_id, description: "The rule's number, from 1 to 10."}
      - {name: rule_name, description: Its name.}
      - {name: severity, description: "CRITICAL, WARNING or SUGGESTION."}
      - name: status
        description: >-
          `pass`, `fail`, `unknown` (the evidence could not be had) or `not_applicable` (there is nothing to judge).
      - name: failed
        description: >-
          How many fail, and 0 unless the rule does. Rules 1, 3, 4 and 9 count files, 2 and 8 the site, and the others
          distinct URLs.
      - {name: checked, description: How many could be judged.}
      - {name: total, description: How many there are to judge.}
      - {name: message, description: "What was found, or why the status is unknown."}
      - *started_at

  - name: url_history
    description: >-
      One row per stretch of time in which a URL was listed with the same lastmod. Moving between files is no change.
    columns:
      - *site_id
      - {name: url, description: "The address, as it was listed when the stretch began."}
      - &url_key {name: url_key, description: The address in the form by which addresses are compared.}
      - {name: lastmod, description: "Its lastmod; of several entries, the latest."}
      - {name: valid_from, description: The start of the audit that first saw it so.}
      - name: valid_to
        description: >-
          The start of the audit that saw another lastmod, or of the first complete one that lacked the URL. NULL
          while the stretch lasts.

  - name: url_changes
    description: >-
      One row per URL that an audit found changed. A site's first audit has none, and only a complete audit removes.
      Until a site has had a complete audit, the URLs of a file that is read for the first time do not count as added.
    columns:
      - *site_id
      - *audit_id
      - {name: url, description: The address.}
      - *url_key
      - {name: change, description: "`added`, `removed` or `lastmod_changed`."}
      - {name: lastmod, description: Its lastmod after the change.}
      - {name: previous_lastmod, description: Its lastmod before the change.}
      - {name: changed_at, description: The start of the audit that found the change.}

  - name: finding_history
    description: >-
      One row per episode of a finding above info, as it was last seen. A finding that comes back after it was
      resolved starts a new episode.
    columns:
      - *site_id
      - {name: finding_id, description: As in `findings`.}
      - {name: code, description: The finding's code.}
      - {name: url, description: "The address of the page, the file or the site that it is about."}
      - {name: first_seen_at, description: The start of the first audit that had it.}
      - {name: last_seen_at, description: The start of the last audit that had it.}
      - name: resolved_at
        description: >-
          The start of the audit that checked its subject again without finding it, or whose complete listing lacked
          its URL.
      - name: state
        description: >-
          `open` (the latest audit has it), `resolved`, or `not_rechecked` (absent, with no proof that it is gone).
      - {name: severity, description: "`fatal`, `error` or `warning`."}
      - {name: is_ignored, description: Whether the site's settings accept it.}
      - {name: message, description: What is wrong.}
      - {name: subject_type, description: "The kind of thing that it is about, as in `findings`."}
      - {name: url_key, description: "The compared form of `url`, for a finding about a listed or fetched address."}
      - {name: sitemap_id, description: "The file in which it was found, if any."}
      - name: recheck
        description: >-
          What has to be checked again to resolve it: file, page, lastmod, robots, crawl, unlisted or site.

  - name: lastmod_trust
    description: >-
      How far each file's lastmod can be trusted: one row per audit and file with dated pages that could be compared
      with an earlier check.
    columns:
      - *site_id
      - *audit_id
      - *started_at
      - {name: sitemap_id, description: "The file, as in `sitemaps`."}
      - {name: sitemap_url, description: Its address.}
      - {name: compared_count, description: The pages compared.}
      - {name: agreeing_count, description: "Those whose text and lastmod both changed, or neither."}
      - {name: stale_count, description: Those with LASTMOD_STALE.}
      - {name: inflated_count, description: Those with LASTMOD_INFLATED.}
      - name: cumulative_share
        description: >-
          The share of all the file's comparisons up to this audit that agreed, from 0 to 1.
