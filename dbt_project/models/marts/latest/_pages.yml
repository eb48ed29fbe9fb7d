# Write the descriptions here. `make generate` adds the types and the key tests, from the contracts.

models:
  - name: pages
    description: >-
      One row per page that each site's latest audit fetched, and per listed page that an earlier audit did, with its
      last known state.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_pages
          arguments: {column_name: 'row("site_id", "url_key")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: audit_id, data_type: varchar, description: The site's latest audit.}
      - {name: url, data_type: varchar, description: The page's address.}
      - name: url_key
        data_type: varchar
        description: The address in the form by which addresses are compared.
        data_tests: [not_null]
      - name: http_status
        data_type: bigint
        description: >-
          The status of the first hop. NULL without an answer, and for a page that was not itself asked for.
      - {name: content_type, data_type: varchar, description: Its Content-Type header.}
      - {name: is_listed, data_type: boolean, description: Whether a sitemap that was read lists it.}
      - name: is_indexable
        data_type: boolean
        description: >-
          Whether it answers 200 and is neither blocked nor noindex, whatever its canonical; `state` weighs that too.
          NULL unless it is blocked or was checked conclusively.
      - {name: title, data_type: varchar, description: 'The first h1 of its main content, else its title element.'}
      - {name: path, data_type: 'varchar[]', description: 'The folders of its address, as a breadcrumb.'}
      - {name: content_hash, data_type: varchar, description: A hash that changes only when its main text does.}
      - name: related
        data_type: 'varchar[]'
        description: The other pages that were read in the same audit and that its main content links to.
      - {name: checked_at, data_type: timestamptz, description: 'When it was fetched, by this audit or an earlier one.'}
      - name: last_seen_at
        data_type: timestamptz
        description: 'When its content was last seen. After a failure, that was before `checked_at`.'
      - {name: is_remembered, data_type: boolean, description: Whether the row comes from an earlier audit.}
      - name: state
        data_type: varchar
        description: >-
          `indexable`, or the first that applies of blocked, redirected, error, noindex and canonicalized. NULL unless
          it is blocked or was checked conclusively. Counts of indexable pages count this column.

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
        description: 'Whether it stands in the main content, and not only in navigation, a header or a footer.'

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
      - {name: url, data_type: varchar, description: The page's address., data_tests: [not_null]}
      - {name: kind, data_type: varchar, description: '`image` or `video`.', data_tests: [not_null]}
      - name: media_url
        data_type: varchar
        description: The address under which the page shows it.
        data_tests: [not_null]
      - name: in_sitemap
        data_type: boolean
        description: >-
          Whether an entry for the page lists it under any of its addresses. A video's entry also needs a thumbnail and
          a title.

  - name: coverage
    description: How far the page checks of each site's latest audit got. A site that checks no pages has no row.
    config: {access: public, contract: {enforced: true}}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [unique, not_null]}
      - {name: audit_id, data_type: varchar, description: The audit.}
      - {name: eligible, data_type: bigint, description: Entries with an absolute address that may be fetched.}
      - {name: deduplicated, data_type: bigint, description: The distinct ones among them.}
      - {name: selected, data_type: bigint, description: 'Pages chosen for a check, linked ones included.'}
      - {name: attempted, data_type: bigint, description: Pages asked for.}
      - {name: completed, data_type: bigint, description: 'Pages that gave a 2xx body, cut or whole.'}
      - {name: partial, data_type: bigint, description: Pages whose body was cut.}
      - {name: failed, data_type: bigint, description: Pages asked for that gave no 2xx body.}
      - {name: skipped, data_type: bigint, description: Pages chosen and not asked for.}
      - {name: requests, data_type: bigint, description: 'Requests made, redirect hops included.'}
      - {name: bytes, data_type: bigint, description: Bytes of page bodies read.}
      - {name: elapsed, data_type: double, description: Seconds spent on pages.}
      - {name: mode, data_type: varchar, description: '`full` when all pages were wanted, and otherwise `sample`.'}
      - name: caps_hit
        data_type: 'varchar[]'
        description: 'Whatever left a page unfetched, such as `max_pages` or `host_down`.'
      - {name: partial_run, data_type: boolean, description: Whether any cap was hit.}
