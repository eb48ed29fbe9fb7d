models:
  - name: trigger_summary
    description: The status of the ten trigger rules in each site's latest audit, always ten rows a site.
    columns:
      - &site_id {name: site_id, description: The site's name.}
      - &audit_id {name: audit_id, description: The audit.}
      - &rule_id {name: rule_id, description: "The rule's number, from 1 to 10."}
      - &rule_name {name: rule_name, description: Its name.}
      - &severity {name: severity, description: "CRITICAL, WARNING or SUGGESTION."}
      - name: status
        description: >-
          `pass`, `fail`, `unknown` (the evidence could not be had) or `not_applicable` (there is nothing to judge).
      - name: failed
        description: >-
          How many fail, and 0 unless the rule does. Rules 1, 3, 4 and 9 count files, 2 and 8 the site, and the others
          distinct URLs.
      - {name: checked, description: How many could be judged.}
      - {name: total, description: How many there are to judge.}
      - {name: message, description: "What was found, or why the status is unknown."}

  - name: trigger_findings
    description: One row per subject that fails a trigger rule and is not ignored, in each site's latest audit.
    columns:
      - *site_id
      - *audit_id
      - *rule_id
      - *rule_name
      - *severity
      - {name: subject, description: "The address of the page, the file or the site."}
      - {name: message, description: What is wrong with it.}
      - {name: evidence, description: "What was seen, such as the robots.txt rule and its line."}
      - {name: remediation_hint, description: How to fix it.}
