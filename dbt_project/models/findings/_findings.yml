models:
  - name: int_rule_results
    description: >-
      The rows of every rule model, a team's own included. A rule must give `audit_id`, `code` and `message`, and the
      columns that it leaves out are NULL.
    columns:
      - &rule_audit_id {name: audit_id, description: The audit.}
      - &rule_sitemap_id {name: sitemap_id, description: "The file in which the fault stands, or that lists the page."}
      - &rule_position {name: position, description: The entry's number in that file.}
      - &rule_url
        name: url
        description: "The address that the finding is about, unless that is the file or the site."
      - &rule_url_key {name: url_key, description: Its identity key.}
      - &rule_code {name: code, description: "The finding's code, as in the seed `finding_codes`."}
      - &rule_message {name: message, description: "What is wrong, in whole sentences."}
      - &rule_excerpt {name: excerpt, description: The offending value.}
      - &rule_line {name: line, description: "Its line, from 1."}
      - &rule_column {name: column, description: "Its column, from 1."}
      - &rule_part {name: part, description: "The element at fault, or the part of the entry, as `link:2`."}
      - &rule_detail {name: detail, description: What tells two findings of one code and subject apart in `finding_id`.}
      - &rule_severity {name: severity, description: A severity that replaces the code's.}
      - &rule_provenance {name: provenance, description: A provenance that replaces the code's.}
      - &rule_remediation_hint {name: remediation_hint, description: A hint that replaces the code's.}
      - &rule_observed {name: observed, description: "What a page check saw, as JSON that joins the ruleset context."}
      - &rule_recheck {name: recheck, description: A kind of recheck that replaces the code's.}
      - &rule_pattern
        name: pattern
        description: What explains the finding. Those of one code and pattern are one cause.

  - name: int_placed_results
    description: The rule results that count, remembered ones included.
    columns:
      - *rule_audit_id
      - *rule_sitemap_id
      - *rule_position
      - *rule_url_key
      - *rule_code
      - *rule_message
      - *rule_excerpt
      - *rule_line
      - *rule_column
      - *rule_part
      - *rule_detail
      - *rule_severity
      - *rule_provenance
      - *rule_remediation_hint
      - *rule_observed
      - *rule_recheck
      - {name: url, description: "The address of the page, the file or the site."}
      - {name: has_own_url, description: Whether the rule gave that address.}
      - name: subject_type
        description: >-
          What it is about: `source`, `document`, `entry`, `field`, `index-child`, `archive-member`, `page-url` or
          `report`.
      - name: subject_ref
        description: >-
          `sitemap://`, the file's address without its scheme, and at most one fragment, such as `#entry:3`.
      - {name: sameness, description: A hash that is equal for rows that say the same.}
      - {name: pattern, description: "What explains it, where that is no folder."}
      - name: is_remembered
        description: >-
          Whether it stems from an earlier check of a page that the latest audit did not check again.
      - name: population
        description: >-
          The URLs that it is measured against: `listed`, `checked` (listed and checked) or `fetched`. NULL for a file
          or a site.
      - {name: may_split, description: Whether a folder may explain it.}

  - name: int_acceptances
    description: One row per audit, with its `ignore` entries.
    columns:
      - {name: audit_id, description: The audit.}
      - name: entries
        description: >-
          The entries in force: a `code`, the `shapes` that an address must be like, and a `reason`. NULL when there is
          none.

  - name: int_chosen_severities
    description: One row per audit and code whose severity the team has chosen.
    columns:
      - {name: audit_id, description: The audit.}
      - {name: code, description: "The code, in upper case."}
      - {name: severity, description: The chosen severity.}

  - name: int_echo_pairs
    description: The rows of the seed `echoes` that apply in each audit, one per echo code and element.
    columns:
      - {name: audit_id, description: The audit.}
      - {name: precedence, description: "Of several sources, the one with the lowest number is taken."}
      - {name: source_code, description: The code at which the fault begins.}
      - {name: link, description: What source and echo share.}
      - {name: echo_code, description: The code that repeats it.}
      - {name: element, description: "For the link `element`, an XML element that the source is about."}

  - name: int_echo_links
    description: One row per echo, with the finding that it repeats.
    columns:
      - {name: sameness, description: The `sameness` of the echo in `int_placed_results`.}
      - {name: source_sameness, description: That of its source.}
      - {name: is_counted, description: Whether the echo's URL counts for the cause.}

  - name: int_echoes
    description: One row per echo, with what it takes from its sources, and per site finding whose echoes are accepted.
    columns:
      - {name: sameness, description: The `sameness` of the echo in `int_placed_results`.}
      - name: source
        description: >-
          What it takes from the finding that it echoes: `code`, `pattern`, `is_ignored` and the `split_key` by which a
          folder is found; and whether its own URL `is_counted`. NULL if it is no echo.
      - {name: chosen_severity, description: The severity that the team gives to its source.}
      - {name: acceptance, description: The `ignore` entry that accepts its source.}

  - name: int_findings
    description: The current findings of every audit in the batch, with what causes and history need.
    columns:
      - &code {name: code, description: What kind of fault it is. `sitemap-audit explain CODE` says more.}
      - &severity {name: severity, description: "`fatal` (the source is unusable), `error`, `warning` or `info`."}
      - &layer {name: layer, description: "The stage of the audit that it belongs to, from `input` to `report`."}
      - &subject_type
        name: subject_type
        description: >-
          What it is about: `source`, `document`, `entry`, `field`, `index-child`, `archive-member`, `page-url` or
          `report`.
      - &subject_ref
        name: subject_ref
        description: >-
          `sitemap://`, the file's address without its scheme, and at most one fragment, such as `#entry:3`.
      - &message {name: message, description: What is wrong.}
      - &evidence {name: evidence, description: "The offending `excerpt`, its `line` and its `column`, where known."}
      - &mode {name: mode, description: "The audit's mode, `strict` or `non-strict`."}
      - &is_strict_only {name: is_strict_only, description: Whether only strict mode reports the code.}
      - &remediation_hint {name: remediation_hint, description: How to fix it.}
      - &finding_id
        name: finding_id
        description: >-
          Names the fault, and stays the same while it lasts. A page that two files list has two rows with one id.
      - &url {name: url, description: "The address of the page, the file or the site that it is about."}
      - &sitemap_id {name: sitemap_id, description: "The file in which it stands, or that lists the page."}
      - &is_ignored {name: is_ignored, description: Whether the site's `ignore` setting accepts it.}
      - &ruleset {name: ruleset, description: The engine whose rules applied. NULL under sitemaps.org.}
      - &ruleset_revision {name: ruleset_revision, description: The date of those rules.}
      - &context {name: context, description: "How the file reached the engine and what a page check saw, as JSON."}
      - &provenance {name: provenance, description: "What the rule rests on, such as `documented` or `inferred`."}
      - &site_id {name: site_id, description: The site's name.}
      - &audit_id {name: audit_id, description: The audit.}
      - &detail
        name: detail
        description: >-
          What tells it from other findings of its code at that address, such as an element or a target.
      - &is_remembered
        name: is_remembered
        description: >-
          Whether it stems from an earlier check of a page that the latest audit did not check again.
      - &ignore_reason {name: ignore_reason, description: The `reason` of the entry that accepts it.}
      - &population
        name: population
        description: >-
          The URLs that it is measured against: `listed`, `checked` (listed and checked) or `fetched`. NULL for a file
          or a site.
      - &may_split {name: may_split, description: Whether a folder may explain it.}
      - &pattern {name: pattern, description: "What explains it, where that is no folder."}
      - &source
        name: source
        description: >-
          What it takes from the finding that it echoes: `code`, `pattern`, `is_ignored` and the `split_key` by which a
          folder is found; and whether its own URL `is_counted`. NULL if it is no echo.
      - &url_key {name: url_key, description: The identity key of `url`.}
      - &recheck {name: recheck, description: What must be checked again before the finding counts as resolved.}

  - name: int_caused_findings
    description: The rows of `int_findings` with all their columns, and their cause.
    columns:
      - *code
      - *severity
      - *layer
      - *message
      - *evidence
      - *mode
      - *is_strict_only
      - *remediation_hint
      - *url
      - *sitemap_id
      - *is_ignored
      - *ruleset
      - *ruleset_revision
      - *context
      - *provenance
      - *site_id
      - *audit_id
      - *ignore_reason
      - *may_split
      - *pattern
      - *url_key
      - *recheck
      - *subject_type
      - *subject_ref
      - *finding_id
      - *detail
      - *is_remembered
      - *population
      - *source
      - {name: cause_code, description: The cause's code.}
      - {name: cause_pattern, description: The cause's pattern.}
      - {name: cause_id, description: The cause.}
      - name: turn
        description: >-
          The findings of a cause's lowest turn name its URLs. 0 is an open echo that counts and 1 an open finding that
          is no echo; 2 and 3 are the same when accepted. Other echoes have NULL.
      - {name: url_identity, description: What tells the cause's URLs apart.}
