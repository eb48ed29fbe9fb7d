models:
  - name: int_robots_origins
    description: What each origin's robots.txt amounts to, under the status policy of the audit's robots profile.
    columns:
      - &site_id {name: site_id, description: The site's name.}
      - &audit_id {name: audit_id, description: The audit.}
      - {name: origin, description: The origin that the file governs.}
      - {name: is_site, description: Whether it is the origin of the site's address.}
      - {name: error, description: Why the file was not read.}
      - {name: is_read, description: Whether it answered 2xx.}
      - {name: is_missing, description: Whether it answered 404 or 410.}
      - {name: is_decided, description: "Whether its URLs have a verdict: from its rules, or because all are allowed."}
      - {name: is_answered, description: "Whether that verdict rests on the site's rules, and not on a 429 or a 5xx."}

  - name: int_page_answers
    description: What each fetched page's answer amounts to.
    columns: &page_answers
      - *site_id
      - *audit_id
      - {name: url, description: The page's address.}
      - {name: url_key, description: Its identity key.}
      - {name: selection, description: "Why it was fetched: panel, rotation, home, linked, target or departed."}
      - {name: checked_at, description: When it was fetched.}
      - {name: http_status, description: The status of the first hop.}
      - {name: content_type, description: The Content-Type header.}
      - {name: redirect_chain, description: Every address from first to last.}
      - {name: error, description: Why there was no 2xx body.}
      - {name: is_ok, description: Whether the address itself answered 200.}
      - {name: is_redirected, description: Whether it leads to another address or into a loop.}
      - {name: is_conclusive, description: "False after a 429, a bot challenge or a refusal by the address guard."}
      - {name: is_outage, description: "Whether the check ended inconclusively, in a 5xx or in a network error."}
      - {name: redirect_target, description: Where its redirects end.}
      - {name: ends_in_noindex, description: "As `is_noindex`, of the last response, also after a redirect."}
      - name: is_noindex
        description: >-
          Whether it carries noindex for the robots profile, or an `unavailable_after` that is past. NULL unless it
          answered 200, and for a cut page in which none was seen.
      - {name: noindex_directive, description: The directive that says so.}
      - {name: canonical_url, description: "Its canonical; of several, the first that differs from the address."}
      - {name: canonical_key, description: The identity key of that canonical.}
      - {name: canonical_matches_loc, description: Whether the canonical is the page itself. NULL without one.}
      - {name: has_head_sitemap_link, description: Whether its head links to a sitemap. NULL unless it is HTML.}
      - {name: final_status, description: The status of the last hop.}
      - {name: final_url, description: The last address.}
      - {name: final_key, description: Its identity key.}
      - {name: redirect_statuses, description: The status of each address of `redirect_chain`.}
      - {name: is_cut, description: "Whether the last body was not read to its end, so that it proves no absence."}
      - {name: title, description: "Its first h1, else its title element. NULL unless it answered 200."}
      - {name: text_length, description: The characters of its main text. NULL unless it answered 200.}
      - {name: soft_404_evidence, description: The `evidence` of `int_soft_404s`.}
      - {name: ends_in_soft_404, description: "Whether it, or the address at which its redirects end, is a soft 404."}
      - {name: is_soft_404, description: Whether the address itself answers 200 with an error page.}
      - name: redirect_kind
        description: >-
          `loop`; `host`, `scheme` or `slash`, the first of these that differs, if path and query do not; `home`, to the
          root of a host; or `other`. NULL without a redirect.
      - {name: error_class, description: The kind of `error`.}
      - {name: is_html, description: Whether the last body was read as HTML.}
      - {name: final_canonical_key, description: "The key of the last response's canonical, also after a redirect."}
      - {name: final_noindex_sources, description: "Where the last response says noindex: `meta`, `header` or both."}

  - name: int_page_checks
    description: The answers that rules judge, which are all but those of pages that have left the sitemaps.
    columns: *page_answers

  - name: int_soft_404s
    description: Fetched pages whose last response is a 2xx that shows the site's error page or its catch-all.
    columns:
      - *audit_id
      - {name: url_key, description: The identity key of the address that was asked for.}
      - name: evidence
        description: >-
          `title` for a nearly empty page whose title says so, `error_page` for one that is like the answer to an
          address that cannot exist.

  - name: int_page_targets
    description: The other pages that a checked, listed page names as its canonical or as a language alternate.
    columns:
      - *audit_id
      - {name: url_key, description: The listed page's identity key.}
      - {name: kind, description: "`canonical`, or `alternate` for one of the page or of its entry."}
      - {name: target_key, description: The target's identity key.}
      - {name: target_url, description: The target's address.}
      - {name: is_default, description: Whether it is named only as the x-default.}
      - {name: is_checked, description: Whether the audit has a conclusive check of the target.}

  - name: int_page_noindexes
    description: Each page's noindex, once for its meta tags and once for its headers, as the ruleset's engine reads it.
    columns:
      - *audit_id
      - {name: url_key, description: The page's identity key.}
      - {name: code, description: The finding's code.}
      - {name: message, description: The directive and the engine's verdict.}
      - {name: excerpt, description: The directive.}
      - {name: observed, description: The directives that count and the verdict as JSON.}
      - {name: provenance, description: "`inferred` when a meta tag and a header agree, unopposed."}
      - {name: remediation_hint, description: What to do when robots.txt hides the noindex from the crawler.}
      - {name: is_heeded, description: False where the ruleset's engine lets an index directive win.}

  - name: int_crawls
    description: What the crawl of each audit that checked pages can prove.
    columns:
      - *site_id
      - *audit_id
      - {name: has_pages, description: Whether the site listed a URL or was asked for a page.}
      - {name: proves_unlisted, description: Whether links were followed and every sitemap was read whole.}
      - {name: proves_orphans, description: "Whether no cap, outage, script or many cut pages can hide a link."}
