models:
  - name: findings
    description: One row per finding of each site's latest audit. None is left out, however many there are.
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

  - name: checks
    description: One row per site and finding code, which tells a check that found nothing from one that did not look.
    columns:
      - *code
      - *layer
      - {name: severity, description: The code's severity under the audit's mode and ruleset.}
      - {name: title, description: The fault in a few words.}
      - {name: status, description: "`failed`, `passed` or `not_run`."}
      - {name: finding_count, description: "Its rows in `findings`, ignored ones included."}
      - {name: reason, description: Why it did not run.}
      - *site_id
      - *audit_id

  - name: int_findings
    description: The findings of every audit in the batch, with what history needs to follow them.
    columns:
      - *code
      - *severity
      - *layer
      - *subject_type
      - *subject_ref
      - *message
      - *evidence
      - *mode
      - *is_strict_only
      - *remediation_hint
      - *finding_id
      - *url
      - *sitemap_id
      - *is_ignored
      - *ruleset
      - *ruleset_revision
      - *context
      - *provenance
      - *site_id
      - *audit_id
      - {name: url_key, description: The identity key of `url`.}
      - {name: recheck, description: What must be checked again before the finding counts as resolved.}
