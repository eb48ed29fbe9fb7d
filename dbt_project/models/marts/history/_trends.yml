# Write the descriptions here. `make generate` adds the types and the key tests, from the contracts.

models:
  - name: sitemap_history
    description: One row per audit and sitemap file that was found or expected.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_sitemap_history
          arguments: {column_name: 'row("audit_id", "sitemap_id")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name.}
      - {name: audit_id, data_type: varchar, description: The audit., data_tests: [not_null]}
      - {name: started_at, data_type: timestamptz, description: When the audit began.}
      - name: sitemap_id
        data_type: varchar
        description: 'Names the file, and is the same in every audit.'
        data_tests: [not_null]
      - name: trend_id
        data_type: varchar
        description: >-
          Names the file across audits, even when its query moves: its address without the query, unless only that tells
          it from another file.
      - name: url
        data_type: varchar
        description: 'The address from which it was read, or else the one that names it.'
      - name: type
        data_type: varchar
        description: >-
          `index`, or `urlset` for any file that lists pages, text and feeds included. NULL when it is not known.
      - name: status
        data_type: varchar
        description: '`generated` (read), `failed`, or `pending` (left unread by a cap or a setting).'
      - {name: url_count, data_type: bigint, description: Its entries. NULL unless it was read whole.}
      - {name: file_size, data_type: bigint, description: Its size in bytes after decompression.}
      - name: http_status
        data_type: bigint
        description: The last HTTP status. A 304 means that the rows of an earlier audit still hold.

  - name: segment_history
    description: >-
      One row per audit and segment. A top folder that has once been a segment goes on being counted. Only complete
      audits can be compared.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_segment_history
          arguments: {column_name: 'row("audit_id", "segment")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name.}
      - {name: audit_id, data_type: varchar, description: The audit., data_tests: [not_null]}
      - {name: started_at, data_type: timestamptz, description: When the audit began.}
      - {name: segment, data_type: varchar, description: The segment's name., data_tests: [not_null]}
      - {name: url_count, data_type: bigint, description: Its distinct URLs. 0 for a top folder with fewer than two.}
      - name: is_derived
        data_type: boolean
        description: 'Whether it is a top folder, in an audit without `segments`.'
