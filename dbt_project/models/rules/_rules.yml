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

  - name: rule_sources
    description: Files that could not be fetched, are no sitemap, are oddly encoded or are too large.
    columns: [*audit_id, *sitemap_id, *code, *message, *excerpt, *url]

  - name: rule_faults
    description: "What the parser met in a file: damaged gzip, broken XML, breaches of the schemas, blank lines."
    columns: [*audit_id, *sitemap_id, *code, *message, *excerpt, *line, *column, *part, *detail]

  - name: rule_locs
    description: Entries whose loc is not a well-written absolute address.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *severity, *excerpt, *line]

  - name: rule_fields
    description: Entries whose lastmod, changefreq or priority is invalid, or whose tags hold more than Yandex reads.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line, *detail]

  - name: rule_lastmod_patterns
    description: Files whose dates are all the same, or all near the time of the download.
    columns: [*audit_id, *sitemap_id, *code, *message, *excerpt]

  - name: rule_duplicates
    description: Entries that repeat an earlier one, in the same file or in another.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line]

  - name: rule_scope
    description: Pages and children that lie outside what their file may list.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line]

  - name: rule_extensions
    description: Images, videos and news articles that are too many or have an invalid field.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line, *part, *detail]

  - name: rule_hreflang_links
    description: Language alternates that are wrongly written, repeated within an entry, or lack an x-default.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line, *part, *detail]

  - name: rule_hreflang_clusters
    description: Language alternates that omit their own page, are not returned, or give one page several languages.
    columns: [*audit_id, *sitemap_id, *url, *url_key, *code, *message, *excerpt, *line, *detail]

  - name: rule_indexes
    description: Children that lead back, are indexes themselves, or were left unread.
    columns: [*audit_id, *sitemap_id, *url, *code, *message, *excerpt]
