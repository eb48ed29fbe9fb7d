# Write the descriptions here. `make generate` adds the types and the key tests, from the contracts.

models:
  - name: findings
    description: 'One row per current finding of each site. None is left out, however many there are.'
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_findings
          arguments: {column_name: 'row("site_id", "code", "subject_ref", "severity", "message")'}
    columns:
      - name: code
        data_type: varchar
        description: What kind of fault it is. `sitemap-audit explain CODE` says more.
        data_tests: [not_null]
      - name: severity
        data_type: varchar
        description: '`fatal` (the source is unusable), `error`, `warning` or `info`.'
        data_tests: [not_null]
      - name: layer
        data_type: varchar
        description: 'The stage of the audit that it belongs to, from `input` to `report`.'
      - name: subject_type
        data_type: varchar
        description: >-
          What it is about: `source`, `document`, `entry`, `field`, `index-child`, `archive-member`, `page-url` or
          `report`.
      - name: subject_ref
        data_type: varchar
        description: >-
          `sitemap://`, the file's address without its scheme, and at most one fragment, such as `#entry:3`.
        data_tests: [not_null]
      - {name: message, data_type: varchar, description: What is wrong., data_tests: [not_null]}
      - name: evidence
        data_type: 'struct(excerpt varchar, line bigint, "column" bigint)'
        description: 'The offending `excerpt`, its `line` and its `column`, where known.'
      - {name: mode, data_type: varchar, description: 'The audit''s mode, `strict` or `non-strict`.'}
      - {name: is_strict_only, data_type: boolean, description: Whether only strict mode reports the code.}
      - {name: remediation_hint, data_type: varchar, description: How to fix it.}
      - name: finding_id
        data_type: varchar
        description: >-
          Names the fault, and stays the same while it lasts. A page that two files list has two rows with one id.
      - {name: url, data_type: varchar, description: 'The address of the page, the file or the site that it is about.'}
      - {name: sitemap_id, data_type: varchar, description: 'The file in which it stands, or that lists the page.'}
      - {name: is_ignored, data_type: boolean, description: Whether the site's `ignore` setting accepts it.}
      - {name: ruleset, data_type: varchar, description: The engine whose rules applied. NULL under sitemaps.org.}
      - {name: ruleset_revision, data_type: varchar, description: The date of those rules.}
      - name: context
        data_type: varchar
        description: 'How the file reached the engine and what a page check saw, as JSON.'
      - name: provenance
        data_type: varchar
        description: 'What the rule rests on, such as `documented` or `inferred`.'
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: audit_id, data_type: varchar, description: The audit.}
      - {name: cause_id, data_type: varchar, description: Its row in `causes`.}
      - name: detail
        data_type: varchar
        description: 'What tells it from other findings of its code at that address, such as an element or a target.'
      - name: is_remembered
        data_type: boolean
        description: Whether it stems from an earlier check of a page that the latest audit did not check again.

  - name: checks
    description: 'One row per site and finding code, which tells a check that found nothing from one that did not look.'
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_checks
          arguments: {column_name: 'row("site_id", "code")'}
    columns:
      - name: code
        data_type: varchar
        description: What kind of fault it is. `sitemap-audit explain CODE` says more.
        data_tests: [not_null]
      - name: layer
        data_type: varchar
        description: 'The stage of the audit that it belongs to, from `input` to `report`.'
      - name: severity
        data_type: varchar
        description: 'The code''s severity under the audit''s mode, ruleset and settings.'
      - {name: title, data_type: varchar, description: The fault in a few words.}
      - {name: status, data_type: varchar, description: '`failed`, `passed` or `not_run`.'}
      - {name: finding_count, data_type: bigint, description: 'Its rows in `findings`, ignored ones included.'}
      - {name: reason, data_type: varchar, description: Why it did not run.}
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: audit_id, data_type: varchar, description: The audit.}
