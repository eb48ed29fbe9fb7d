# Write the descriptions here. `make generate` adds the types and the key tests, from the contracts.

models:
  - name: setting_changes
    description: >-
      One row per setting that changed between two audits of a site, with what that change can explain. It covers all of
      the site's audits.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_setting_changes
          arguments: {column_name: 'row("audit_id", "setting")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name.}
      - {name: audit_id, data_type: varchar, description: The first audit with the new value., data_tests: [not_null]}
      - {name: changed_at, data_type: timestamptz, description: When that audit started.}
      - name: setting
        data_type: varchar
        description: 'The setting, as in `audits.changed_settings`.'
        data_tests: [not_null]
      - name: codes
        data_type: 'varchar[]'
        description: The codes whose findings it can end although their subject is unchanged.
      - name: rechecks
        data_type: 'varchar[]'
        description: The values of `finding_history.recheck` whose subjects it can take out of the audit.
      - {name: rule_ids, data_type: 'bigint[]', description: The trigger rules whose status it can change.}
