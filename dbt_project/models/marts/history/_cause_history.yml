# Write the descriptions here. `make generate` adds the types and the key tests, from the contracts.

models:
  - name: cause_history
    description: 'One row per audit and cause, with how much of the cause was new.'
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_cause_history
          arguments: {column_name: 'row("audit_id", "cause_id")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name.}
      - {name: audit_id, data_type: varchar, description: The audit., data_tests: [not_null]}
      - {name: started_at, data_type: timestamptz, description: When the audit began.}
      - name: cause_id
        data_type: varchar
        description: 'Names the cause, and stays the same while its code and pattern do.'
        data_tests: [not_null]
      - {name: code, data_type: varchar, description: The code of the findings at which the fault begins.}
      - {name: severity, data_type: varchar, description: 'The worst severity of its findings, accepted ones aside.'}
      - {name: title, data_type: varchar, description: The fault in a few words.}
      - name: pattern
        data_type: varchar
        description: >-
          What explains it: a folder, a robots.txt rule, a kind of redirect or canonical, a host or a value. NULL when
          scattered.
      - name: url_count
        data_type: bigint
        description: Its distinct URLs. Accepted ones count only where all are accepted.
      - {name: is_ignored, data_type: boolean, description: Whether the site's `ignore` setting accepts all of it.}
      - name: new_url_count
        data_type: bigint
        description: >-
          Its URLs that gained the fault in this audit, or were newly listed with it. NULL for severity `info`.
      - name: first_checked_url_count
        data_type: bigint
        description: >-
          Its URLs that this audit was the first to check, and that may have had the fault all along. NULL for severity
          `info`.
