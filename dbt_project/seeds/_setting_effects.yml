seeds:
  - name: setting_effects
    description: What a change of each setting can explain. Lists are separated by `;`.
    config:
      column_types: {rule_ids: varchar}
    columns:
      - name: setting
        description: >-
          The setting. `pages` stands for whether pages are checked at all, and `unknown` for a change in an audit that
          did not record which setting it was.
      - name: codes
        description: >-
          The codes whose findings it can end, although their subject was checked again and is unchanged. `all`,
          `strict_only` and `some_rulesets` stand for groups of codes.
      - name: rechecks
        description: >-
          The kinds of `recheck` whose subjects it can take out of the audit. It explains the end of such a finding only
          if the subject was not seen. With `file`, it also explains the URLs that were lost with a file.
      - {name: rule_ids, description: The trigger rules whose status it can change.}
