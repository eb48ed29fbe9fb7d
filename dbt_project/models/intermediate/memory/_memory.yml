models:
  - name: int_kept_checks
    description: The checks of listed pages that are remembered.
    columns:
      - {name: site_id, description: The site's name.}
      - {name: audit_id, description: The audit.}
      - {name: url, description: '`loc` when it is an absolute http(s) address, and otherwise NULL.'}
      - {name: url_key, description: The address in the form by which addresses are compared.}
      - {name: checked_at, description: When it was fetched.}
      - {name: http_status, description: The status of the first hop. NULL without an answer.}
      - {name: final_status, description: The status of the last hop. NULL when that had no answer.}
      - {name: content_type, description: The page's Content-Type header.}
      - {name: redirect_chain, description: Every address from first to last. Empty without a redirect.}
      - {name: redirect_target, description: Where its redirects end.}
      - {name: canonical_url, description: 'The canonical that the page names, resolved.'}
      - name: canonical_matches_loc
        description: Whether the canonical is this address. NULL when the page names none.
      - {name: is_redirected, description: Whether it leads to another address or into a loop.}
      - {name: is_noindex, description: Whether it carries noindex for that profile. NULL unless it answered 200.}
      - {name: has_head_sitemap_link, description: Whether the page's head links to a sitemap. NULL unless it is HTML.}
      - {name: is_ok, description: Whether the address itself answered 200.}
      - {name: is_outage, description: 'Whether its server failed, or gave no answer.'}
      - {name: is_cut, description: Whether its body was not read to the end.}
      - {name: started_at, description: When the audit began.}

  - name: int_read_pages
    description: One row per audit and page whose content it holds.
    columns:
      - {name: site_id, description: The site's name.}
      - {name: audit_id, description: The audit.}
      - {name: url, description: The page's address.}
      - {name: url_key, description: The address in the form by which addresses are compared.}
      - {name: title, description: 'The first h1 of its main content, else its title element.'}
      - {name: content_hash, description: A hash that changes only when its main text does.}
      - name: related
        description: The other pages that were read in the same audit and that its main content links to.
      - {name: is_carried, description: 'Whether the content comes from an earlier audit, through an outage.'}
      - {name: last_seen_at, description: When the content was seen.}

  - name: int_remembered_results
    description: 'What earlier checks found of listed pages, for each audit that neither cleared it nor found it again.'
    columns:
      - {name: audit_id, description: The audit that remembers it.}
      - {name: url, description: The address that it is about.}
      - {name: url_key, description: 'The listed page''s address, in the form by which addresses are compared.'}
      - {name: code, description: The finding's code.}
      - {name: message, description: What is wrong.}
      - {name: excerpt, description: The evidence.}
      - {name: part, description: 'The field that it is about, if any.'}
      - {name: detail, description: What tells it from the page's other findings of that code.}
      - {name: pattern, description: 'What explains it, where the rule knows.'}
      - {name: severity, description: 'Its severity, where the rule overrides the code''s.'}
      - {name: provenance, description: 'What the rule rests on, where it overrides the code''s.'}
      - {name: remediation_hint, description: 'The fix, where the rule overrides the code''s.'}
      - {name: observed, description: 'What the check saw, as JSON.'}
      - {name: recheck, description: 'What clears it: a check of the `page`, or one that compares its `lastmod`.'}
      - {name: sitemap_id, description: 'A file that lists the page in that audit, if one was read.'}

  - name: int_known_pages
    description: One row per audit and page that it checked or remembers.
    columns:
      - {name: site_id, description: The site's name.}
      - {name: audit_id, description: The audit.}
      - {name: url, description: The page's address.}
      - {name: url_key, description: The address in the form by which addresses are compared.}
      - {name: checked_at, description: 'When the page was fetched, by this audit or an earlier one.'}
      - {name: http_status, description: The status of the first hop. NULL without an answer.}
      - {name: final_status, description: The status of the last hop. NULL when that had no answer.}
      - {name: content_type, description: The page's Content-Type header.}
      - {name: redirect_chain, description: Every address from first to last. Empty without a redirect.}
      - {name: redirect_target, description: Where its redirects end.}
      - {name: canonical_url, description: 'The canonical that the page names, resolved.'}
      - name: canonical_matches_loc
        description: Whether the canonical is this address. NULL when the page names none.
      - {name: is_redirected, description: Whether it leads to another address or into a loop.}
      - {name: is_noindex, description: Whether it carries noindex for that profile. NULL unless it answered 200.}
      - {name: has_head_sitemap_link, description: Whether the page's head links to a sitemap. NULL unless it is HTML.}
      - {name: is_ok, description: Whether the address itself answered 200.}
      - {name: is_conclusive, description: Whether the check says anything about the page.}
      - {name: is_listed, description: 'Whether a sitemap lists it, as far as is known.'}
      - {name: is_remembered, description: Whether the check is an earlier audit's.}
      - name: is_first_check
        description: 'Whether no earlier audit left a state of the page, and this one''s check is conclusive.'
