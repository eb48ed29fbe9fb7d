models:
  - name: rule_blank_lines
    description: Blank lines in a text sitemap.
    columns:
      - &audit_id {name: audit_id, description: The audit.}
      - &sitemap_id {name: sitemap_id, description: The file in which the fault stands.}
      - &code {name: code, description: "The finding's code, as in the seed `finding_codes`."}
      - &message {name: message, description: "What is wrong, in whole sentences."}
      - &line {name: line, description: "Its line, from 1."}

  - name: rule_damaged_files
    description: Files with damaged gzip, broken XML, unknown namespaces or breaches of the schemas.
    columns:
      - *audit_id
      - *sitemap_id
      - *code
      - *message
      - &excerpt {name: excerpt, description: The offending value.}
      - *line
      - &column {name: column, description: "Its column, from 1."}
      - &part {name: part, description: "The element at fault, or the part of the entry, as `link:2`."}
      - &detail {name: detail, description: "What tells two findings of one code and subject apart in `finding_id`."}

  - name: rule_empty_news_files
    description: Empty news sitemaps, which Google accepts and the schema does not.
    columns: [*audit_id, *sitemap_id, *code, *message, *line, *part, *detail]

  - name: rule_encodings
    description: Files that are not in UTF-8, or whose header, byte order mark and declaration disagree.
    columns: [*audit_id, *sitemap_id, *code, *message, *excerpt]

  - name: rule_faults
    description: >-
      What the parser met in a file that it read: damaged gzip, broken XML, breaches of the schemas, blank lines.
    columns: [*audit_id, *sitemap_id, *code, *message, *excerpt, *line, *column, *part, *detail]

  - name: rule_feeds
    description: Feeds that were read here, and that a search engine does not take as a sitemap.
    columns: [*audit_id, *sitemap_id, *code, *message, *excerpt]

  - name: rule_index_caps
    description: Caps on children, sitemaps and URLs that left files unread.
    columns:
      - *audit_id
      - *sitemap_id
      - &url {name: url, description: "The address that the row is about, unless that is the file."}
      - *code
      - *message
      - *excerpt

  - name: rule_index_children
    description: Children that are indexes themselves, lie too deep or could not be read offline.
    columns: [*audit_id, *sitemap_id, *url, *code, *message, *excerpt]

  - name: rule_index_cycles
    description: Indexes that list themselves or an index above them.
    columns: [*audit_id, *sitemap_id, *url, *code, *message, *excerpt]

  - name: rule_indexes
    description: Children that lead back, are indexes themselves, or were left unread.
    columns: [*audit_id, *sitemap_id, *url, *code, *message, *excerpt]

  - name: rule_oversized_files
    description: Files with more URLs or bytes than the protocol allows.
    columns: [*audit_id, *sitemap_id, *code, *message, *excerpt]

  - name: rule_redirected_files
    description: Sitemap addresses that were named somewhere and redirect.
    columns: [*audit_id, *sitemap_id, *url, *code, *message, *excerpt]

  - name: rule_sources
    description: Files that could not be fetched, are no sitemap, redirect, are oddly encoded or are too large.
    columns: [*audit_id, *sitemap_id, *url, *code, *message, *excerpt]

  - name: rule_unread_files
    description: Files that could not be fetched or opened, or that hold no sitemap.
    columns: [*audit_id, *sitemap_id, *url, *code, *message, *excerpt]
