# Write the descriptions here. `make generate` adds the types and the key tests, from the contracts.

models:
  - name: page_history
    description: >-
      One row per interval in which a listed page's state stayed the same, starting with its first check. Inconclusive
      checks, blanket answers and failures while the whole site is down, do not change the state. `checked_at` and the
      columns after it come from the last check in the interval.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_page_history
          arguments: {column_name: 'row("site_id", "url_key", "valid_from")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: url, data_type: varchar, description: The page's URL.}
      - name: url_key
        data_type: varchar
        description: 'The URL in normalised form, for joins and comparisons.'
        data_tests: [not_null]
      - name: http_status
        data_type: bigint
        description: 'The HTTP status of the first response, before any redirect is followed. NULL without a response.'
      - name: final_status
        data_type: bigint
        description: 'The HTTP status of the final response, after redirects. NULL if the last request got no response.'
      - {name: redirect_target, data_type: varchar, description: Where its redirects end.}
      - {name: canonical_url, data_type: varchar, description: 'The page''s canonical link, as an absolute URL.'}
      - name: is_noindex
        data_type: boolean
        description: Whether the page has a noindex for the site's robots profile. NULL unless it answered 200.
      - {name: title, data_type: varchar, description: 'The first h1 of its main content, else its title element.'}
      - name: valid_from
        data_type: timestamptz
        description: The start of the audit that began the interval.
        data_tests: [not_null]
      - name: valid_to
        data_type: timestamptz
        description: >-
          The start of the audit that found another state, or that the page had left the sitemaps. NULL while the
          interval is open.
      - {name: is_ok, data_type: boolean, description: Whether the URL itself answered 200.}
      - {name: is_redirected, data_type: boolean, description: Whether it redirects to another URL or in a loop.}
      - name: canonical_matches_loc
        data_type: boolean
        description: Whether the canonical is the page's own URL. NULL if the page has no canonical.
      - {name: checked_at, data_type: timestamptz, description: When it was last checked in this interval.}
      - {name: content_type, data_type: varchar, description: Its Content-Type header.}
      - name: redirect_chain
        data_type: 'varchar[]'
        description: 'Every URL of the redirect chain, from first to last. Empty without a redirect.'
      - name: has_head_sitemap_link
        data_type: boolean
        description: Whether the page's head links to a sitemap. NULL unless it is HTML.
      - {name: content_hash, data_type: varchar, description: A hash that changes only when its main text does.}
      - name: related
        data_type: 'varchar[]'
        description: >-
          The other pages that its main content links to, among those read in the same audit. NULL if its content was
          not read.
      - name: last_seen_at
        data_type: timestamptz
        description: When its content was last read. This is earlier than `checked_at` if the last check failed.
      - name: page_state
        data_type: varchar
        description: >-
          What its answer means: the first that applies of `looping`, `redirected`, `error`, `soft_404`, `noindex`,
          `canonical_elsewhere` and `fine`, or else `unknown`.
      - name: response_ms
        data_type: bigint
        description: 'The milliseconds that its last response took, after any redirects.'

  - name: page_changes
    description: >-
      One row for each field of a page that differs from its previous check. A page's first check has no rows. Rate
      limits, blanket answers and failures while the whole site is down change nothing.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_page_changes
          arguments: {column_name: 'row("audit_id", "url_key", "field")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name.}
      - {name: audit_id, data_type: varchar, description: The audit that saw the change., data_tests: [not_null]}
      - {name: url, data_type: varchar, description: The page's URL.}
      - name: url_key
        data_type: varchar
        description: 'The URL in normalised form, for joins and comparisons.'
        data_tests: [not_null]
      - name: field
        data_type: varchar
        description: >-
          `status`, `title` (the title element), `description`, `canonical`, `robots` (its directives) or `text`. While
          a page fails or redirects, only its status changes.
        data_tests: [not_null]
      - name: old_value
        data_type: varchar
        description: >-
          The value before, or NULL if there was none. A status is the first response's, `soft 404`, or why there was no
          response. A text is given by its length and the end of its hash.
      - {name: new_value, data_type: varchar, description: 'The value after, or NULL if there is none.'}
      - {name: changed_at, data_type: timestamptz, description: The start of that audit.}
      - name: regression
        data_type: varchar
        description: 'The `pattern` of `PAGES_REGRESSED`, if this is a loss that many pages share.'

  - name: page_versions
    description: >-
      One row per interval in which a requested page, listed or not, answered and said the same. `page_changes` and the
      rules on key pages, lost URLs and regressions read it. `head_title` and the columns after it keep their last
      values while the page fails or redirects.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_page_versions
          arguments: {column_name: 'row("site_id", "url_key", "valid_from")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: url, data_type: varchar, description: The page's URL.}
      - name: url_key
        data_type: varchar
        description: 'The URL in normalised form, for joins and comparisons.'
        data_tests: [not_null]
      - name: valid_from
        data_type: timestamptz
        description: The start of the audit that first saw this version.
        data_tests: [not_null]
      - name: valid_to
        data_type: timestamptz
        description: The start of the audit that saw the next one. NULL for the last version.
      - {name: is_listed, data_type: boolean, description: Whether a sitemap listed it when it was fetched.}
      - name: status
        data_type: varchar
        description: 'The status of the first response, `soft 404`, or why there was no response.'
      - {name: final_status, data_type: bigint, description: The HTTP status after redirects.}
      - name: redirect_key
        data_type: varchar
        description: 'Where its redirects end, normalised. NULL without a redirect.'
      - name: fault
        data_type: varchar
        description: >-
          Why it does not end at an indexable page of its own: a `loop`, `gone` (404, 410 or a soft 404), another
          `error`, `noindex`, a canonical on an `other host`, a redirect to the `home` page, or another page as
          `canonical`.
      - {name: final_canonical_key, data_type: varchar, description: 'The canonical of the final response, normalised.'}
      - {name: head_title, data_type: varchar, description: Its title element.}
      - name: description
        data_type: varchar
        description: 'Its description meta tag. Empty if it has none, and NULL if that is unknown.'
      - {name: canonical, data_type: varchar, description: 'Its own canonical, normalised.'}
      - {name: robots, data_type: varchar, description: 'Its directives for the site''s robots profile, sorted.'}
      - {name: text_length, data_type: bigint, description: 'The length of its main text, not counting white space.'}
      - name: words_hash
        data_type: varchar
        description: 'A hash of its main text without times, counters and blocks of links.'
      - name: is_rendered
        data_type: boolean
        description: Whether that was read after rendering. NULL if it has never given a whole page.

  - name: page_finding_history
    description: >-
      The rule results about pages that later audits remember, with the interval in which each applied. They are stored
      before `ignore` and `severity` are applied, and `findings` takes its remembered rows from here. To follow a
      finding over time, use `finding_history`.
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
      - {name: url, data_type: varchar, description: The URL that it is about.}
      - {name: url_key, data_type: varchar, description: The page's normalised URL.}
      - {name: code, data_type: varchar, description: The finding's code.}
      - {name: message, data_type: varchar, description: What is wrong.}
      - {name: excerpt, data_type: varchar, description: The evidence.}
      - {name: part, data_type: varchar, description: 'The field that it is about, if any.'}
      - name: detail
        data_type: varchar
        description: Distinguishes it from the page's other findings with the same code.
      - {name: pattern, data_type: varchar, description: 'What explains it, if the rule gave a pattern.'}
      - {name: severity, data_type: varchar, description: 'Its severity, where the rule overrides the code''s.'}
      - {name: provenance, data_type: varchar, description: 'Its provenance, if the rule overrides the code''s.'}
      - {name: remediation_hint, data_type: varchar, description: 'The fix, where the rule overrides the code''s.'}
      - {name: observed, data_type: varchar, description: 'What the check saw, as JSON.'}
      - name: recheck
        data_type: varchar
        description: >-
          What can clear it: `page` for any check of the page, and `lastmod` for a check that is compared with an
          earlier one. `crawl` and `unlisted` last until the next audit that is no recheck.
      - name: valid_from
        data_type: timestamptz
        description: The start of the audit that first reported it with this message.
        data_tests: [not_null]
      - name: valid_to
        data_type: timestamptz
        description: >-
          The start of the audit that cleared it, reported it with another message, or no longer listed the page. NULL
          while it is remembered.

  - name: page_sections
    description: >-
      One row per section of a page's main content, as it was last read. Only sites with `content` turned on have rows.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_page_sections
          arguments: {column_name: 'row("site_id", "url", "position")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: audit_id, data_type: varchar, description: The last audit that had the text.}
      - {name: url, data_type: varchar, description: The page's URL., data_tests: [not_null]}
      - name: position
        data_type: bigint
        description: 'The section''s number on its page, from 1.'
        data_tests: [not_null]
      - {name: heading, data_type: varchar, description: Its heading. NULL for the text before the first one.}
      - {name: text, data_type: varchar, description: Its text.}
      - {name: url_key, data_type: varchar, description: 'The URL in normalised form, for joins and comparisons.'}
