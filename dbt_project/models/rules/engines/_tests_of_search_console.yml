unit_tests:
  - name: a_broken_page_counts_when_it_is_listed_or_has_many_recent_clicks
    model: rule_broken_traffic
    given:
      - input: ref('int_engine_audits')
        format: csv
        rows: |
          audit_id,started_at
          recent,2026-03-31
          stale,2026-04-01
      - input: ref('int_engine_pages')
        format: sql
        rows: &clicked_pages |
          select
            *, url_key as url, 's' as sitemap_id, 1 as position, date '2026-03-01' as clicks_to,
            null::text as redirect_key, null::text as final_canonical_key, 404 as final_status
          from (
            values
            ('recent', '/gone', true, 1, false, 'gone', false),
            ('recent', '/blocked', true, 1, true, null, false),
            ('recent', '/noindex', true, 1, false, 'noindex', false),
            ('recent', '/loop', true, 1, false, 'loop', false),
            ('recent', '/new-copy', true, 1, false, 'canonical', true),
            ('recent', '/old-copy', true, 1, false, 'canonical', false),
            ('recent', '/popular', false, 10, false, 'gone', false),
            ('recent', '/retired', false, 9, false, 'gone', false),
            ('stale', '/once-popular', false, 10, false, 'gone', false),
            ('recent', '/unclicked', true, 0, false, 'gone', false),
            ('recent', '/fine', true, 1, false, null, false)
          ) as pages (audit_id, url_key, is_listed, clicks, is_blocked, fault, has_broken)
      - {input: ref('int_current_versions'), format: sql, rows: *clicked_pages}
    expect:
      format: csv
      rows: |
        url_key,pattern
        /gone,gone
        /blocked,blocked
        /noindex,noindex
        /loop,loop
        /new-copy,canonical
        /popular,gone

  - name: a_page_with_clicks_is_missing_when_a_whole_audit_lists_no_spelling_of_it
    model: rule_unlisted_traffic
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id,is_complete,home_keys
          whole,true,[https://a.test/shop/]
          partial,false,[https://a.test/shop/]
      - input: ref('int_engine_pages')
        format: sql
        rows: |
          select * replace ('https://a.test' || url_key as url_key), 'https://a.test' || url_key as url
          from (
            values
            ('whole', '/shop/missing', 1, 'indexable', false),
            ('whole', '/shop/listed', 1, 'indexable', true),
            ('whole', '/shop/listed/?from=ad', 1, 'indexable', false),
            ('whole', '/shop/unclicked', 0, 'indexable', false),
            ('whole', '/shop/hidden', 1, 'noindex', false),
            ('whole', '/shop/error', 1, 'error', false),
            ('whole', '/shop/page/2', 1, 'indexable', false),
            ('whole', '/shopping', 1, 'indexable', false),
            ('partial', '/shop/missing', 1, 'indexable', false)
          ) as pages (audit_id, url_key, clicks, state, is_listed)
      - input: ref('int_page_checks')
        format: csv
        rows: |
          audit_id,url_key,canonical_key
          whole,https://a.test/shop/missing,
          whole,https://a.test/shop/listed,https://a.test/shop/listed
          whole,https://a.test/shop/listed/?from=ad,
          whole,https://a.test/shop/unclicked,
          whole,https://a.test/shop/hidden,
          whole,https://a.test/shop/error,
          whole,https://a.test/shop/page/2,
          whole,https://a.test/shopping,
          partial,https://a.test/shop/missing,
      - input: ref('int_listed_urls')
        format: csv
        rows: |
          audit_id,url_key
          whole,https://a.test/shop/listed
      - input: ref('int_secondary_pages')
        format: sql
        rows: select 'whole' as audit_id, 'https://a.test/shop/page/2' as url_key
    expect:
      format: csv
      rows: |
        audit_id,url_key
        whole,https://a.test/shop/missing

  - name: the_word_of_google_counts_for_listed_indexable_pages_that_it_had_time_for
    model: rule_index_status
    given:
      - input: ref('int_engine_pages')
        format: sql
        rows: |
          select
            *, 'a' as audit_id, 's' as sitemap_id, 1 as position, url_key as url, 'Discovered' as index_state,
            true as is_inspected, timestamptz '2026-03-20' as stated_at, stated_at - to_days(age) as added_at,
            if(is_crawled, stated_at, null) as google_crawled_at
          from (
            values
            ('/waiting', true, 'indexable', false, 7, false, null),
            ('/new', true, 'indexable', false, 6, false, null),
            ('/declined', true, 'indexable', false, 6, true, null),
            ('/copy', true, 'indexable', true, null, true, '/original'),
            ('/original', true, 'indexable', true, null, true, '/original'),
            ('/unknown', true, 'indexable', null, null, false, null),
            ('/hidden', true, 'noindex', false, null, true, '/original'),
            ('/unlisted', false, 'indexable', false, null, true, '/original')
          ) as pages (url_key, is_listed, state, is_indexed, age, is_crawled, google_canonical)
    expect:
      format: csv
      rows: |
        url_key,code,excerpt
        /waiting,URL_NOT_INDEXED,Discovered
        /declined,URL_NOT_INDEXED,Discovered
        /copy,GOOGLE_CHOSE_OTHER_CANONICAL,/original

  - name: a_sitemap_of_the_audit_is_refused_once_search_console_has_processed_it
    model: rule_refused_sitemaps
    given:
      - input: ref('int_engine_audits')
        format: csv
        rows: |
          audit_id,site_id,known_until
          a,shop,2026-03-20
      - input: ref('sitemap_status')
        format: csv
        rows: |
          site_id,url,checked_at,errors,is_pending,type
          shop,/faulty.xml,2026-03-19,2,false,sitemap
          shop,/page.xml,2026-03-19,0,false,notSitemap
          shop,/sound.xml,2026-03-19,0,false,sitemap
          shop,/pending.xml,2026-03-19,2,true,sitemap
          shop,/later.xml,2026-03-21,2,false,sitemap
          shop,/retired.xml,2026-03-19,2,false,sitemap
      - input: ref('stg_sources')
        format: csv
        rows: |
          audit_id,sitemap_id,requested_key,state
          a,faulty,/faulty.xml,read
          a,page,/page.xml,failed
          a,sound,/sound.xml,read
          a,pending,/pending.xml,read
          a,later,/later.xml,read
    expect:
      format: csv
      rows: |
        sitemap_id,message
        faulty,Search Console counts 2 errors in /faulty.xml.
        page,Search Console does not take /page.xml for a sitemap.
