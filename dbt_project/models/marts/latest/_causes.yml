# Write the descriptions here. `make generate` adds the types and the key tests, from the contracts.

models:
  - name: causes
    description: One row per cause of each site's current findings. A cause is what one person fixes in one place.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_causes
          arguments: {column_name: 'row("site_id", "cause_id")'}
    columns:
      - name: cause_id
        data_type: varchar
        description: 'Names the cause, and stays the same while its code and pattern do.'
        data_tests: [not_null]
      - name: rank
        data_type: bigint
        description: >-
          Its place in the site, from 1: open before accepted, then by severity, clicks, crawler requests and the URLs
          that it endangers.
      - {name: code, data_type: varchar, description: The code of the findings at which the fault begins.}
      - {name: severity, data_type: varchar, description: 'The worst severity of its findings, accepted ones aside.'}
      - {name: title, data_type: varchar, description: The fault in a few words.}
      - {name: explanation, data_type: varchar, description: 'What is wrong and where, in a sentence or two.'}
      - name: pattern
        data_type: varchar
        description: >-
          What explains it: a folder, a robots.txt rule, a kind of redirect or canonical, a host or a value. NULL when
          scattered.
      - name: url_count
        data_type: bigint
        description: Its distinct URLs. Accepted ones count only where all are accepted.
      - name: estimated_url_count
        data_type: bigint
        description: >-
          How many listed URLs have it, estimated from the random panel. NULL unless pages are sampled and the panel met
          it.
      - {name: finding_count, data_type: bigint, description: 'The findings behind those URLs, echoes included.'}
      - {name: examples, data_type: 'varchar[]', description: Up to five of its URLs.}
      - {name: fix, data_type: varchar, description: 'What to do, and where.'}
      - {name: is_ignored, data_type: boolean, description: Whether the site's `ignore` setting accepts all of it.}
      - {name: ignore_reason, data_type: varchar, description: The `reason` of the entry that accepts it.}
      - {name: first_seen_at, data_type: timestamptz, description: When the audit began since which it has lasted.}
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: audit_id, data_type: varchar, description: The audit.}
      - name: clicks
        data_type: bigint
        description: 'The clicks that its URLs had, as in `url_funnel`. NULL where none is known.'
      - name: crawler_requests
        data_type: bigint
        description: The crawler's requests for its URLs. NULL without logs.

  - name: cause_urls
    description: One row per cause and URL that counts for it.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_cause_urls
          arguments: {column_name: 'row("site_id", "cause_id", "url")'}
    columns:
      - name: cause_id
        data_type: varchar
        description: 'Names the cause, and stays the same while its code and pattern do.'
        data_tests: [not_null]
      - name: url
        data_type: varchar
        description: 'The address of the page, the file or the site.'
        data_tests: [not_null]
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: audit_id, data_type: varchar, description: The audit.}
