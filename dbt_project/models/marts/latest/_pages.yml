# Write the descriptions here. `make generate` adds the types and the key tests, from the contracts.

models:
  - name: pages
    description: >-
      The last known state of each page. It has the pages that a site's latest audit fetched, and the listed pages that
      only earlier audits fetched.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_pages
          arguments: {column_name: 'row("site_id", "url_key")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: audit_id, data_type: varchar, description: The site's latest audit.}
      - {name: url, data_type: varchar, description: The page's URL.}
      - name: url_key
        data_type: varchar
        description: 'The URL in normalised form, for joins and comparisons.'
        data_tests: [not_null]
      - name: http_status
        data_type: bigint
        description: >-
          The HTTP status of the first response. NULL without a response, and for a page that was reached only through a
          redirect.
      - {name: content_type, data_type: varchar, description: Its Content-Type header.}
      - {name: is_listed, data_type: boolean, description: Whether a sitemap that was read lists it.}
      - name: is_indexable
        data_type: boolean
        description: >-
          Whether it answers 200 and is not blocked, noindex or a soft 404. Unlike `state`, this ignores the canonical.
          NULL unless it is blocked or has a conclusive check.
      - {name: title, data_type: varchar, description: 'The first h1 of its main content, else its title element.'}
      - {name: path, data_type: 'varchar[]', description: 'The folders of its URL, as a breadcrumb.'}
      - {name: content_hash, data_type: varchar, description: A hash that changes only when its main text does.}
      - name: related
        data_type: 'varchar[]'
        description: 'The other pages that its main content links to, among those read in the same audit.'
      - {name: checked_at, data_type: timestamptz, description: 'When it was fetched, by this audit or an earlier one.'}
      - name: last_seen_at
        data_type: timestamptz
        description: When its content was last read. This is earlier than `checked_at` if the last check failed.
      - {name: is_remembered, data_type: boolean, description: Whether the row comes from an earlier audit.}
      - name: state
        data_type: varchar
        description: >-
          `indexable`, or else the first of these that applies: `blocked`, `redirected`, `error`, `noindex`,
          `canonicalized`. A loop is `redirected` and a soft 404 an `error`. NULL unless it is blocked or has a
          conclusive check. Every count of indexable pages uses this column.
      - name: page_state
        data_type: varchar
        description: >-
          What its answer means: the first that applies of `looping`, `redirected`, `error`, `soft_404`, `noindex`,
          `canonical_elsewhere`, `blocked` and `fine`, or else `unknown`.
      - {name: head_title, data_type: varchar, description: 'Its title element, when it last gave a whole page.'}
      - name: description
        data_type: varchar
        description: 'Its description meta tag, when it last gave a whole page.'
      - name: depth
        data_type: bigint
        description: >-
          The fewest clicks from the home page, through the pages that this audit read. NULL if they lead to it nowhere.
      - name: response_ms
        data_type: bigint
        description: 'The milliseconds that its last response took, after any redirects.'
      - name: inlink_count
        data_type: bigint
        description: 'How many other pages that this audit read link to it, directly or through a redirect.'

  - name: links
    description: 'One row per distinct link from a page to the site''s own hosts, in each site''s latest audit.'
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_links
          arguments: {column_name: 'row("site_id", "from_url", "to_url")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: audit_id, data_type: varchar, description: The audit.}
      - {name: from_url, data_type: varchar, description: The page that holds the link., data_tests: [not_null]}
      - name: to_url
        data_type: varchar
        description: 'Its target, resolved and without a fragment.'
        data_tests: [not_null]
      - name: in_sitemap
        data_type: boolean
        description: Whether a sitemap lists the target. NULL unless the audit was complete.
      - name: is_in_content
        data_type: boolean
        description: 'Whether the link is in the main content, and not only in the navigation, a header or a footer.'

  - name: media_coverage
    description: 'One row per image or video on a listed page, in each site''s latest audit.'
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_media_coverage
          arguments: {column_name: 'row("site_id", "url", "kind", "media_url")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: audit_id, data_type: varchar, description: The audit.}
      - {name: url, data_type: varchar, description: The page's URL., data_tests: [not_null]}
      - {name: kind, data_type: varchar, description: '`image` or `video`.', data_tests: [not_null]}
      - {name: media_url, data_type: varchar, description: The URL that the page uses for it., data_tests: [not_null]}
      - name: in_sitemap
        data_type: boolean
        description: >-
          Whether an entry for the page lists it under any of its URLs. A video's entry also needs a thumbnail and a
          title.

  - name: coverage
    description: >-
      How many pages each site's latest audit selected and fetched, and which limits stopped it. A site without page
      checks has no row.
    config: {access: public, contract: {enforced: true}}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [unique, not_null]}
      - {name: audit_id, data_type: varchar, description: The audit.}
      - {name: eligible, data_type: bigint, description: Entries with an absolute URL that may be fetched.}
      - {name: deduplicated, data_type: bigint, description: The distinct ones among them.}
      - {name: selected, data_type: bigint, description: 'Pages chosen for a check, linked ones included.'}
      - {name: attempted, data_type: bigint, description: Pages requested.}
      - {name: completed, data_type: bigint, description: 'Pages that returned a 2xx body, including truncated ones.'}
      - {name: partial, data_type: bigint, description: Pages whose body was truncated.}
      - {name: failed, data_type: bigint, description: Pages that were requested and returned no 2xx body.}
      - {name: skipped, data_type: bigint, description: Pages that were selected but not requested.}
      - {name: requests, data_type: bigint, description: 'Requests made, redirect hops included.'}
      - {name: bytes, data_type: bigint, description: Bytes of page bodies read.}
      - {name: elapsed, data_type: double, description: Seconds spent on pages.}
      - {name: mode, data_type: varchar, description: '`full` if all pages were to be checked, and otherwise `sample`.'}
      - name: caps_hit
        data_type: 'varchar[]'
        description: 'The limits or failures that left pages unfetched, such as `max_pages` or `host_down`.'
      - {name: partial_run, data_type: boolean, description: Whether `caps_hit` has any item.}
      - name: not_modified
        data_type: bigint
        description: 'Pages that were not downloaded, because they answered 304.'
      - name: stale_validator_url
        data_type: varchar
        description: >-
          A page that had changed, though its ETag or Last-Modified said that it had not. If there is one, the audit
          believed no 304.
      - name: rotation_runs
        data_type: bigint
        description: >-
          The least number of runs like this one that it takes to check every listed page. NULL if no number will do, if
          the site was down, and if the audit did not rotate, as in a one-shot audit or a recheck.
      - name: rotation_advice
        data_type: varchar
        description: >-
          If it takes over 30 runs or never happens, a sentence that says so and names the setting to change.
