# Write the descriptions here. `make generate` adds the types and the key tests, from the contracts.

models:
  - name: url_funnel
    description: >-
      One row per URL that a sitemap, a page check, the logs or Search Console knows, for sites that have logs or Search
      Console. It takes the last 30 days that each source covers. What no source tells is NULL.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_url_funnel
          arguments: {column_name: 'row("site_id", "url")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: audit_id, data_type: varchar, description: The site's latest audit. NULL if it has none.}
      - {name: url, data_type: varchar, description: 'The address, spelt as `urls.url_key` is.', data_tests: [not_null]}
      - name: is_listed
        data_type: boolean
        description: Whether a sitemap lists it. NULL if none does and one could not be read.
      - {name: segment, data_type: varchar, description: The segment of a listed URL.}
      - name: is_indexable
        data_type: boolean
        description: Whether it answers 200 and is neither blocked nor noindex. NULL if unchecked.
      - {name: state, data_type: varchar, description: '`indexable`, or what keeps it out of an index, as in `urls`.'}
      - name: crawler_requests
        data_type: bigint
        description: The requests of the `robots` profile's crawler. NULL if the logs would not show them.
      - {name: last_crawled_at, data_type: timestamptz, description: The last of those requests.}
      - {name: last_crawl_status, data_type: bigint, description: The HTTP status that it got.}
      - name: changed_at
        data_type: timestamptz
        description: 'The last audit, within the logs'' days, that saw it added or its lastmod moved.'
      - name: hours_to_crawl
        data_type: double
        description: From that audit to the crawler's next logged request. NULL until there is one.
      - {name: is_indexed, data_type: boolean, description: What Google last said of it.}
      - {name: index_state, data_type: varchar, description: Google's reason in words.}
      - name: impressions
        data_type: bigint
        description: How often Google showed it. NULL if a cut or filtered report does not name it.
      - {name: clicks, data_type: bigint, description: The clicks on it in Google's results. NULL likewise.}

  - name: funnel_summary
    description: >-
      How far the listed URLs of `url_funnel` get: one row per site, and per sitemap file and segment of it. A count is
      NULL when its source is absent.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - unique:
          name: unique_funnel_summary
          arguments: {column_name: 'row("site_id", "scope", "name")'}
    columns:
      - {name: site_id, data_type: varchar, description: The site's name., data_tests: [not_null]}
      - {name: audit_id, data_type: varchar, description: The audit.}
      - {name: scope, data_type: varchar, description: '`site`, `sitemap` or `segment`.', data_tests: [not_null]}
      - name: name
        data_type: varchar
        description: 'The site''s name, the file''s address or the segment''s name.'
        data_tests: [not_null]
      - {name: listed_count, data_type: bigint, description: Its distinct listed URLs.}
      - {name: checked_count, data_type: bigint, description: Those that are blocked or have been checked.}
      - {name: indexable_count, data_type: bigint, description: Those whose `state` is `indexable`.}
      - {name: crawled_count, data_type: bigint, description: Those that the crawler asked for.}
      - name: indexed_count
        data_type: bigint
        description: 'Those that Google calls indexed, or has shown without saying.'
      - {name: not_indexed_count, data_type: bigint, description: Those that Google calls not indexed.}
      - {name: shown_count, data_type: bigint, description: Those with impressions.}
      - {name: clicked_count, data_type: bigint, description: Those with clicks.}
      - {name: clicks, data_type: bigint, description: Their clicks.}
      - {name: crawler, data_type: varchar, description: The crawler that is followed.}
      - {name: logs_from, data_type: date, description: 'The first day of the logs that counts, in UTC.'}
      - {name: logs_to, data_type: date, description: The last.}
      - {name: clicks_from, data_type: date, description: The first day of the clicks. NULL if an export does not say.}
      - {name: clicks_to, data_type: date, description: 'The last, or the day of an export that does not say.'}
      - name: has_all_clicks
        data_type: boolean
        description: 'False if a report was cut or filtered, so that more URLs may have clicks.'
