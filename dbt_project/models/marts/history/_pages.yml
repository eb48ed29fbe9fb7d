# Write the descriptions here. `make generate` adds the types and the key tests, from the contracts.

models:
  - name: page_history
    description: >-
      One row per stretch of time in which a listed page's state held. A page's first stretch starts with its first
      check. Inconclusive checks, and failures while the whole site is down, leave the state as it was. The columns from
      `checked_at` on are those of the stretch's last check.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_page_history
          arguments: {column_name: 'row("site_id", "url_key", "valid_from")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: url, data_type: varchar, description: The page's address.}
      - name: url_key
        data_type: varchar
        description: The address in the form by which addresses are compared.
        data_tests: [not_null]
      - {name: http_status, data_type: bigint, description: The status of the first hop. NULL without an answer.}
      - {name: final_status, data_type: bigint, description: The status of the last hop. NULL when that had no answer.}
      - {name: redirect_target, data_type: varchar, description: Where its redirects end.}
      - {name: canonical_url, data_type: varchar, description: 'The canonical that the page names, resolved.'}
      - name: is_noindex
        data_type: boolean
        description: Whether it carries noindex for that profile. NULL unless it answered 200.
      - {name: title, data_type: varchar, description: 'The first h1 of its main content, else its title element.'}
      - name: valid_from
        data_type: timestamptz
        description: The start of the audit that first saw it so.
        data_tests: [not_null]
      - name: valid_to
        data_type: timestamptz
        description: >-
          The start of the audit that saw another state, or of the first complete one that did not list it. NULL while
          the stretch lasts.
      - {name: is_ok, data_type: boolean, description: Whether the address itself answered 200.}
      - {name: is_redirected, data_type: boolean, description: Whether it leads to another address or into a loop.}
      - name: canonical_matches_loc
        data_type: boolean
        description: Whether the canonical is this address. NULL when the page names none.
      - {name: checked_at, data_type: timestamptz, description: When it was last checked in this stretch.}
      - {name: content_type, data_type: varchar, description: Its Content-Type header.}
      - name: redirect_chain
        data_type: 'varchar[]'
        description: Every address from first to last. Empty without a redirect.
      - name: has_head_sitemap_link
        data_type: boolean
        description: Whether the page's head links to a sitemap. NULL unless it is HTML.
      - {name: content_hash, data_type: varchar, description: A hash that changes only when its main text does.}
      - name: related
        data_type: 'varchar[]'
        description: >-
          The other pages that were read in the same audit and that its main content links to. NULL without content.
      - name: last_seen_at
        data_type: timestamptz
        description: 'When its content was last seen. After a failure, that was before `checked_at`.'

  - name: page_finding_history
    description: >-
      One row per stretch of time in which a rule's result for a listed page was remembered, before any setting is
      applied. `findings` takes its remembered rows from here; for the life of a finding, read `finding_history`.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_page_finding_history
          arguments: {column_name: 'row("site_id", "result_id", "valid_from")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - name: result_id
        data_type: varchar
        description: A hash of the columns from `url` to `recheck`.
        data_tests: [not_null]
      - {name: url, data_type: varchar, description: The address that it is about.}
      - name: url_key
        data_type: varchar
        description: 'The listed page''s address, in the form by which addresses are compared.'
      - {name: code, data_type: varchar, description: The finding's code.}
      - {name: message, data_type: varchar, description: What is wrong.}
      - {name: excerpt, data_type: varchar, description: The evidence.}
      - {name: part, data_type: varchar, description: 'The field that it is about, if any.'}
      - {name: detail, data_type: varchar, description: What tells it from the page's other findings of that code.}
      - {name: pattern, data_type: varchar, description: 'What explains it, where the rule knows.'}
      - {name: severity, data_type: varchar, description: 'Its severity, where the rule overrides the code''s.'}
      - {name: provenance, data_type: varchar, description: 'What the rule rests on, where it overrides the code''s.'}
      - {name: remediation_hint, data_type: varchar, description: 'The fix, where the rule overrides the code''s.'}
      - {name: observed, data_type: varchar, description: 'What the check saw, as JSON.'}
      - name: recheck
        data_type: varchar
        description: 'What clears it: a check of the `page`, or one that compares its `lastmod`.'
      - name: valid_from
        data_type: timestamptz
        description: The start of the audit that first reported it in these words.
        data_tests: [not_null]
      - name: valid_to
        data_type: timestamptz
        description: >-
          The start of the audit that cleared it, reported it in other words, or no longer listed the page. NULL while
          it is remembered.

  - name: page_sections
    description: 'One row per section of the last known main content of a page in `pages`, for sites with `content` on.'
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_page_sections
          arguments: {column_name: 'row("site_id", "url", "position")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: audit_id, data_type: varchar, description: The last audit that held the text.}
      - {name: url, data_type: varchar, description: The page's address., data_tests: [not_null]}
      - name: position
        data_type: bigint
        description: 'The section''s number on its page, from 1.'
        data_tests: [not_null]
      - {name: heading, data_type: varchar, description: Its heading. NULL for the text before the first one.}
      - {name: text, data_type: varchar, description: Its text.}
      - {name: url_key, data_type: varchar, description: The address in the form by which addresses are compared.}
