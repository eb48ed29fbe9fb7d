models:
  - name: rule_engines
    description: Where the sitemaps disagree with what search engines did, as access logs and Search Console tell it.
    columns:
      - &audit_id {name: audit_id, description: The audit.}
      - &sitemap_id {name: sitemap_id, description: The file that the finding is about or that lists the page.}
      - &position {name: position, description: The page's place in that file.}
      - &url {name: url, description: The page that the finding is about.}
      - &url_key {name: url_key, description: The identity key of the page or the file.}
      - &code {name: code, description: The finding's code.}
      - &message {name: message, description: "What is wrong, in whole sentences."}
      - &excerpt {name: excerpt, description: The offending value.}
      - &pattern {name: pattern, description: What the findings of one cause share.}
      - &recheck {name: recheck, description: What must be checked again before it counts as resolved.}

  - name: rule_crawler_errors
    description: Listed pages and sitemaps that answer us, while the crawler's last requests for them failed.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *pattern]

  - name: rule_uncrawled_urls
    description: URLs that were added while the logs ran, and that the crawler has not asked for in the many days since.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message]

  - name: rule_unfetched_sitemaps
    description: Sitemaps that we have read for many days, and that the crawler did not ask for on any of them.
    columns: [*audit_id, *sitemap_id, *code, *message]

  - name: rule_unlisted_traffic
    description: Indexable, canonical pages that get clicks and that no sitemap lists.
    columns: [*audit_id, *url, *url_key, *code, *message]

  - name: rule_broken_traffic
    description: Pages with clicks that are gone, noindex or blocked.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *pattern, *recheck]

  - name: rule_index_status
    description: Listed, indexable pages that Google has not indexed, or for which it chose another canonical.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *pattern]

  - name: rule_refused_sitemaps
    description: Sitemaps of the site in which Search Console counts errors, or that it does not take for a sitemap.
    columns: [*audit_id, *sitemap_id, *code, *message]
