seeds:
  - name: finding_codes
    description: "Every finding code, with its default severity, its layer and its hint."
    columns:
      - {name: code, description: The code.}
      - {name: severity, description: "`fatal`, `error`, `warning` or `info`."}
      - {name: strict_severity, description: The severity in strict mode.}
      - {name: layer, description: The stage of the audit that it belongs to.}
      - {name: subject_type, description: What its findings are about.}
      - {name: strict_only, description: Whether only strict mode reports it.}
      - name: rulesets
        description: >-
          The rulesets under which it is reported, separated by `;`. An item such as `yandex=warning` also sets the
          severity for that ruleset.
      - name: provenance
        description: The basis of the rule. A further item such as `google=documented` overrides it for that ruleset.
      - {name: needs, description: "What an audit must have done for the check to run, as in `check_needs`."}
      - name: recheck
        description: >-
          What must be checked again before a finding counts as resolved. With `version`, the rule reads each page's last
          known version, and so reports the finding until a new one clears it.
      - {name: title, description: The fault in a few words.}
      - {name: description, description: When the code is reported.}
      - {name: remediation_hint, description: How to fix it.}
      - {name: sources, description: "The search engine's pages on the subject, separated by spaces."}
      - {name: team_severity, description: The severity that a team's codes.csv gives to a built-in code.}
      - {name: is_event, description: "Whether it reports a change between two audits, which ends without being fixed."}
      - name: lastmod_fault
        description: >-
          How the lastmod disagrees with the page's text: `stale` or `inflated`. A new lastmod resolves a stale one.
      - name: pattern_from
        description: >-
          How its findings get the pattern that groups them into causes: from the `excerpt`, or from the kind of
          `difference` between two URLs that the rule gives as `pattern`. If empty, the rule's `pattern` is used as it is.
      - name: splits_as_info
        description: Whether its findings are split into one cause per folder even when their severity is `info`.
      - {name: same_fault_as, description: "Another code for the same fault, when a cause says that no other page has it."}
      - {name: ranks_first, description: "Whether its cause comes before all others, unless it is ignored or below `error`."}
      - name: differs_by
        description: >-
          What tells two findings about one subject apart. If empty, their listed URL and their `detail` do. With
          `detail`, listed URLs that redirect to one page share its finding. With `url`, all faulty alternates of an entry
          share one. `value` is like `url` for an entry with more than `max_hreflang_findings` faulty values. A team's
          own codes have `message`.
      - {name: is_incident, description: Whether its cause comes before others of its severity that concern some pages.}
      - {name: expires, description: Whether its findings end by themselves after `incident_days`.}
      - {name: is_loss, description: Whether the report counts its URLs against the share of indexable pages.}
      - {name: restore_hint, description: "How to fix it on a page that worked until lately, where it is likely an accident."}
      - {name: is_url_drop, description: "Whether it reports a drop in the URL count, which alerts tell by its date."}
      - {name: invalid_field, description: "`lastmod` if the report leaves its findings' values out of the dates."}
      - {name: cross_check, description: "The label and the meaning of its figure in the report's cross-check."}
      - {name: warned_by, description: The recommendation that warns of it. Ignoring the code silences that too.}

  - name: check_needs
    description: "The preconditions of checks, such as that an XML sitemap was read."
    columns:
      - {name: need, description: The precondition's name.}
      - name: reason
        description: The reason that is shown for a check that did not run because this precondition was not met.
