seeds:
  - name: finding_codes
    description: Every finding code. It alone sets a finding's severity, layer and hint.
    columns:
      - {name: code, description: The code.}
      - {name: severity, description: "`fatal`, `error`, `warning` or `info`."}
      - {name: strict_severity, description: The severity in strict mode.}
      - {name: layer, description: The stage of the audit that it belongs to.}
      - {name: subject_type, description: What its findings are about.}
      - {name: strict_only, description: Whether only strict mode reports it.}
      - name: rulesets
        description: The rulesets that have it, parted by `;`. `yandex=warning` also sets the severity under that one.
      - name: provenance
        description: What the rule rests on. A further item such as `google=documented` holds for that ruleset.
      - {name: needs, description: "What an audit must have done for the check to run, as in `check_needs`."}
      - {name: recheck, description: What must be checked again before a finding counts as resolved.}
      - {name: title, description: The fault in a few words.}
      - {name: description, description: When it fires.}
      - {name: remediation_hint, description: How to fix it.}
      - {name: sources, description: "The search engine's pages on the subject, parted by spaces."}
      - {name: team_severity, description: The severity that a team's codes.csv gives to a built-in code.}

  - name: check_needs
    description: What a check can need of an audit.
    columns:
      - {name: need, description: The need's name.}
      - {name: reason, description: Why a check did not run when this need was not met.}
