# Write the descriptions here. `make generate` adds the types and the key tests, from the contracts.

models:
  - name: alerts
    description: One row per event of each message that a receiver accepted.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_alerts
          arguments: {column_name: 'row("site_id", "ordinal")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - name: audit_id
        data_type: varchar
        description: The audit that the message was about. NULL if it was about a failed run.
      - name: receiver
        data_type: varchar
        description: 'Its kind and its position in the site''s `alerts` at the time, such as `webhook 1` or `notify 2`.'
      - {name: sent_at, data_type: timestamptz, description: When the message was sent.}
      - {name: position, data_type: bigint, description: 'The event''s place in the message, from 1.'}
      - name: kind
        data_type: varchar
        description: 'What happened, such as `new`, `worse` or `resolved`. See [Events](alerts.md#events).'
      - {name: cause_id, data_type: varchar, description: 'The cause, as in `cause_history`. NULL for any other event.'}
      - {name: code, data_type: varchar, description: 'The cause''s code, or a word such as `outage` or `rule_7`.'}
      - {name: severity, data_type: varchar, description: The severity of the fault.}
      - {name: title, data_type: varchar, description: 'The cause''s title, or for any other event a sentence.'}
      - {name: pattern, data_type: varchar, description: 'The cause''s pattern, or the sitemap or segment that shrank.'}
      - {name: url_count, data_type: bigint, description: The URLs that have the fault.}
      - {name: examples, data_type: 'varchar[]', description: A few of them.}
      - name: ordinal
        data_type: bigint
        description: 'Its number among the site''s events, from 1.'
        data_tests: [not_null]
