models:
  - name: int_rule_results
    description: >-
      The rows of every rule model, a team's own included. A rule must give `audit_id`, `code` and `message`, and the
      columns that it leaves out are NULL.
    columns:
      - &audit_id {name: audit_id, description: The audit.}
      - &sitemap_id {name: sitemap_id, description: "The file in which the fault stands, or that lists the page."}
      - &position {name: position, description: The entry's number in that file.}
      - &url {name: url, description: "The address that the finding is about, unless that is the file or the site."}
      - &url_key {name: url_key, description: Its identity key.}
      - &code {name: code, description: "The finding's code, as in the seed `finding_codes`."}
      - &message {name: message, description: "What is wrong, in whole sentences."}
      - &excerpt {name: excerpt, description: The offending value.}
      - &line {name: line, description: "Its line, from 1."}
      - &column {name: column, description: "Its column, from 1."}
      - &part {name: part, description: "The element at fault, or the part of the entry, as `link:2`."}
      - &detail {name: detail, description: What tells two findings of one code and subject apart in `finding_id`.}
      - &severity {name: severity, description: A severity that replaces the code's.}
      - &provenance {name: provenance, description: A provenance that replaces the code's.}
      - &remediation_hint {name: remediation_hint, description: A hint that replaces the code's.}
      - &observed {name: observed, description: "What a page check saw, as JSON that joins the ruleset context."}
      - {name: recheck, description: A kind of recheck that replaces the code's.}
      - {name: pattern, description: What explains the finding. Those of one code and pattern are one cause.}
