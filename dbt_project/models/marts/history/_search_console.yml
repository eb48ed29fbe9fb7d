# Write the descriptions here. `make generate` adds the types and the key tests, from the contracts.

models:
  - name: search_periods
    description: >-
      One row per day that Search Console's API covers, and per performance export. A page that a period lacks had no
      impressions that Google reports, unless the period is cut or partial.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_search_periods
          arguments: {column_name: 'row("import_id", "item")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name.}
      - {name: import_id, data_type: varchar, description: 'With `item`, its row in `imports`.', data_tests: [not_null]}
      - {name: item, data_type: bigint, description: 'With `import_id`, its row in `imports`.', data_tests: [not_null]}
      - {name: origin, data_type: varchar, description: '`api` or `export`.'}
      - name: period_start
        data_type: date
        description: 'The first day, in Pacific time. NULL if an export does not say.'
      - {name: period_end, data_type: date, description: The last day. NULL if an export does not say.}
      - name: as_of
        data_type: timestamptz
        description: >-
          When the API was asked. Of an export, its last day, or else the date in its name, or else the file's time.
      - name: is_cut
        data_type: boolean
        description: 'Whether it has as many rows as Google gives: 1,000 in an export, 50,000 in a day.'
      - {name: is_partial, data_type: boolean, description: Whether a filter or an unreadable row left pages out.}
      - name: is_superseded
        data_type: boolean
        description: >-
          Whether it is an export that a day of the API or a newer export overlaps. Its rows are not in
          `search_performance`.
      - name: is_newest
        data_type: boolean
        description: 'Whether it is the site''s newest export, or the last day of the API.'

  - name: search_performance
    description: >-
      One row per URL and period in Google's search results. A site's periods never overlap, so rows can be summed.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_search_performance
          arguments: {column_name: 'row("import_id", "item", "url")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name.}
      - name: import_id
        data_type: varchar
        description: 'With `item`, its row in `search_periods`.'
        data_tests: [not_null]
      - name: item
        data_type: bigint
        description: 'With `import_id`, its row in `search_periods`.'
        data_tests: [not_null]
      - {name: origin, data_type: varchar, description: '`api` for a day of the API, or `export`.'}
      - name: url
        data_type: varchar
        description: 'The address, spelt as `url_key` is in `urls`.'
        data_tests: [not_null]
      - name: period_start
        data_type: date
        description: 'The first day, in Pacific time. NULL if an export does not say.'
      - {name: period_end, data_type: date, description: The last day. NULL if an export does not say.}
      - {name: clicks, data_type: bigint, description: Clicks on it in search results.}
      - {name: impressions, data_type: bigint, description: How often it was shown.}
      - {name: position, data_type: double, description: 'Its average position, from 1.'}

  - name: index_status
    description: >-
      One row per URL that was inspected or that a page-indexing export lists, with the newest that Google said of it.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_index_status
          arguments: {column_name: 'row("site_id", "url")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - name: url
        data_type: varchar
        description: 'The address, spelt as `url_key` is in `urls`.'
        data_tests: [not_null]
      - name: is_indexed
        data_type: boolean
        description: Whether it is in Google's index. NULL if the report does not say.
      - name: state
        data_type: varchar
        description: Google's reason in words. An export has it in the language of the interface.
      - name: fetch_state
        data_type: varchar
        description: 'How Google''s last fetch went, such as `SOFT_404`. Only the API says.'
      - name: google_canonical
        data_type: varchar
        description: 'The canonical that Google chose, spelt as `url` is. Only the API says.'
      - name: user_canonical
        data_type: varchar
        description: The canonical that Google saw declared. Only the API says.
      - name: last_crawled_at
        data_type: timestamptz
        description: Google's last crawl. An export gives only the day. NULL if there was none.
      - name: checked_at
        data_type: timestamptz
        description: 'When it was inspected, or the time up to which the export tells.'
      - {name: origin, data_type: varchar, description: '`api` or `export`.'}
      - {name: import_id, data_type: varchar, description: 'With `item`, its row in `imports`.'}
      - {name: item, data_type: bigint, description: 'With `import_id`, its row in `imports`.'}

  - name: sitemap_status
    description: One row per sitemap that Search Console had for the site when its API last answered.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_sitemap_status
          arguments: {column_name: 'row("site_id", "url")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - name: url
        data_type: varchar
        description: 'The sitemap''s address, spelt as `url_key` is in `urls`.'
        data_tests: [not_null]
      - name: type
        data_type: varchar
        description: 'What Google took it for, such as `SITEMAP`, `RSS_FEED` or `NOT_SITEMAP`.'
      - {name: is_index, data_type: boolean, description: Whether it is a sitemap index.}
      - {name: is_pending, data_type: boolean, description: Whether Google has yet to process it.}
      - {name: errors, data_type: bigint, description: The number of errors. Only the interface says which.}
      - {name: warnings, data_type: bigint, description: The number of warnings.}
      - {name: submitted_urls, data_type: bigint, description: The pages that Google found in it.}
      - {name: last_submitted_at, data_type: timestamptz, description: When it was last submitted.}
      - {name: last_downloaded_at, data_type: timestamptz, description: When Google last downloaded it.}
      - {name: checked_at, data_type: timestamptz, description: When the API was asked.}
