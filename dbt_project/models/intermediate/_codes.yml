models:
  - name: stg_finding_codes
    description: The seed `finding_codes`, typed, with defaults in the cells that a team's own codes leave empty.
    columns:
      - &code {name: code, description: The code.}
      - {name: severity, description: Its severity in non-strict mode.}
      - {name: strict_severity, description: Its severity in strict mode.}
      - &layer {name: layer, description: The stage of the audit that it belongs to.}
      - &subject_type {name: subject_type, description: What its findings are about.}
      - &is_strict_only {name: is_strict_only, description: Whether only strict mode reports it.}
      - {name: rulesets, description: The rulesets that have it.}
      - {name: provenance, description: "What the rule rests on, in general and under single rulesets."}
      - &needs {name: needs, description: What an audit must have done for the check to run.}
      - &recheck {name: recheck, description: What must be checked again before a finding counts as resolved.}
      - &title {name: title, description: The fault in a few words.}
      - {name: description, description: When it fires.}
      - &remediation_hint {name: remediation_hint, description: How to fix it.}
      - &team_severity {name: team_severity, description: The severity that a team's codes.csv gives to a built-in code.}

  - name: stg_language_subtags
    description: The seed `language_subtags`, typed.
    columns:
      - {name: kind, description: "`language`, `script` or `region`."}
      - {name: subtag, description: "The code, in lower case."}
      - {name: is_known, description: Whether it may be used.}
      - {name: likely, description: What it means or was probably meant to.}

  - name: int_audit_codes
    description: What each code amounts to under each audit's mode and ruleset.
    columns:
      - &site_id {name: site_id, description: The site's name.}
      - &audit_id {name: audit_id, description: The audit.}
      - *code
      - *layer
      - *subject_type
      - *is_strict_only
      - *needs
      - *recheck
      - *title
      - *remediation_hint
      - *team_severity
      - {name: severity, description: Its severity in this audit.}
      - {name: provenance, description: What the rule rests on under the audit's ruleset.}
      - {name: off_reason, description: Why the audit's mode or ruleset lacks the code. NULL when it applies.}

  - name: int_met_needs
    description: What each audit did. A check has run only where its need is met.
    columns:
      - *audit_id
      - {name: need, description: A need of the seed `check_needs` that the audit met.}

  - name: int_source_contexts
    description: How findings name each file, and the ruleset context in which it is judged.
    columns:
      - *site_id
      - *audit_id
      - {name: sitemap_id, description: The file.}
      - {name: parent_sitemap_id, description: "The index that lists it, or the archive that holds it."}
      - {name: kind, description: The kind of sitemap.}
      - {name: final_url, description: Its last address or its path.}
      - {name: served_key, description: The identity key of where it is served.}
      - {name: is_fetched, description: Whether it was asked for over HTTP.}
      - {name: requested_origin, description: The origin that was asked for it. NULL for a local file.}
      - {name: known_origin, description: The origin that serves it. NULL for a local file without a base URL.}
      - {name: ruleset, description: The audit's ruleset.}
      - {name: is_member, description: Whether it stands in an archive.}
      - {name: submission_channel, description: How it was submitted to the engine.}
      - {name: discovery_provenance, description: How the engine came to know of it.}
      - {name: property_scope, description: The property for which it was submitted.}
      - {name: property_origin, description: The origin of that property.}
      - {name: authority_evidence, description: What shows that it may list the pages of other origins.}
      - {name: file_ref, description: Its `subject_ref`.}
      - {name: context, description: The four axes of its context as JSON.}
      - {name: top_ref, description: The `subject_ref` of the top-level source that led to it.}
