models:
  - name: rule_hreflang_attributes
    description: Language alternates that lack an attribute, or whose address is relative.
    columns:
      - &audit_id {name: audit_id, description: The audit.}
      - &sitemap_id {name: sitemap_id, description: The file in which the fault stands.}
      - &position {name: position, description: The entry's number in that file.}
      - &url {name: url, description: "The address that the row is about, unless that is the file."}
      - &url_key {name: url_key, description: Its identity key.}
      - &code {name: code, description: "The finding's code, as in the seed `finding_codes`."}
      - &message {name: message, description: "What is wrong, in whole sentences."}
      - &excerpt {name: excerpt, description: The offending value.}
      - &line {name: line, description: "Its line, from 1."}
      - &part {name: part, description: "The element at fault, or the part of the entry, as `link:2`."}
      - &detail {name: detail, description: "What tells two findings of one code and subject apart in `finding_id`."}

  - name: rule_hreflang_clusters
    description: >-
      Language alternates that omit their own page, are not returned or listed, or give one page several languages.
    columns: [*audit_id, *sitemap_id, *url, *url_key, *code, *message, *excerpt, *line, *detail, *position]

  - name: rule_hreflang_codes
    description: Alternates in a sitemap, a head or a Link header whose language, script or region is unknown.
    columns:
      - *audit_id
      - *sitemap_id
      - *position
      - *url
      - *url_key
      - *code
      - *message
      - *excerpt
      - *line
      - *part
      - *detail
      - &recheck {name: recheck, description: A kind of recheck that replaces the code's.}

  - name: rule_hreflang_languages
    description: Pages that one file gives several languages.
    columns: [*audit_id, *sitemap_id, *url, *url_key, *code, *message, *excerpt, *line]

  - name: rule_hreflang_links
    description: Language alternates that are wrongly written, name no known language, repeat, or lack an x-default.
    columns:
      [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line, *part, *detail, *recheck]

  - name: rule_hreflang_returns
    description: Alternates that are listed, and do not name the page in return.
    columns: [*audit_id, *sitemap_id, *url, *url_key, *code, *message, *excerpt, *line, *detail]

  - name: rule_hreflang_self_references
    description: Pages whose alternates do not include the page itself.
    columns: [*audit_id, *sitemap_id, *url, *url_key, *code, *message, *excerpt, *line]

  - name: rule_hreflang_unlisted
    description: Alternates on the site's own hosts that no sitemap lists, and that are not known to link back.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line, *detail]

  - name: rule_hreflang_values
    description: Language alternates whose hreflang is wrongly written, or repeats another of the entry.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line, *part, *detail]

  - name: rule_hreflang_x_defaults
    description: Entries that have language alternates and no x-default.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line]

  - name: int_alternate_links
    description: Every language alternate of a listed page that has an address, with hashes to join them by.
    columns:
      - *audit_id
      - *sitemap_id
      - *position
      - {name: loc, description: The entry's loc.}
      - *url_key
      - &href {name: href, description: Its href attribute.}
      - {name: href_key, description: "The identity key of `href`."}
      - *line
      - {name: language, description: The hreflang in lower case. NULL for x-default and a blank one.}
      - {name: file_hash, description: A hash of the audit and the file.}
      - {name: page_hash, description: A hash of the audit and the entry's page.}
      - {name: target_hash, description: "The `page_hash` of the page that the link names."}

  - name: int_suspect_links
    description: The language alternates of the entries that may have a faulty one. A link with `media` is none.
    columns:
      - *audit_id
      - *sitemap_id
      - *position
      - *url
      - *url_key
      - {name: link_number, description: The link's number in its entry.}
      - {name: rel, description: Its rel attribute.}
      - &hreflang {name: hreflang, description: "The hreflang, as written."}
      - *href
      - *line

  - name: int_unknown_hreflangs
    description: The distinct hreflang values of each audit that name no known language, script or region.
    columns: [*audit_id, *hreflang, *message]
