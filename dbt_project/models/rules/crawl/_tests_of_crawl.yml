unit_tests:
  - name: only_a_whole_crawl_proves_an_orphan
    model: rule_orphans
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id,home_keys
          whole,[/]
      - input: ref('int_crawls')
        format: csv
        rows: |
          audit_id,proves_orphans
          whole,true
          capped,false
      - input: ref('int_listed_pages')
        format: csv
        rows: |
          audit_id,url_key
          whole,/
          whole,/linked
          whole,/original
          whole,/lonely
          whole,/hidden
          capped,/lonely
      - input: ref('int_crawled_pages')
        format: sql
        rows: |
          select *, url_key as url, false as is_listed, null::varchar as supporting_kind
          from (
            values
            ('whole', '/', '/', false, true, null, null),
            ('whole', '/linked', '/linked', false, true, '/', null),
            ('whole', '/copy', '/copy', false, false, '/', ['/original']),
            ('whole', '/original', '/original', false, true, null, null),
            ('whole', '/lonely', '/lonely', false, true, null, null),
            ('whole', '/hidden', '/hidden', false, false, null, null),
            ('capped', '/lonely', '/lonely', false, true, null, null)
          ) as pages (audit_id, url_key, final_key, is_redirected, is_indexable, reached_from, original_keys)
    expect:
      format: csv
      rows: |
        audit_id,url_key
        whole,/lonely

  - name: a_link_is_broken_when_its_unlisted_target_is_gone_or_fails
    model: int_broken_targets
    given:
      - input: ref('stg_coverage')
        format: csv
        rows: |
          audit_id,follows_links
          a,true
      - input: ref('int_crawled_pages')
        format: sql
        rows: |
          select
            *, url_key as url, url_key as final_url, url_key as final_key,
            if(url_key = '/walled', 'challenge', 'http_status') as error_class
          from (
            values
            ('a', '/gone', 410, false),
            ('a', '/login', 401, false),
            ('a', '/listed', 404, true),
            ('a', '/walled', 503, false)
          ) as pages (audit_id, url_key, final_status, is_listed)
    expect:
      format: csv
      rows: |
        url_key
        /gone

  - name: a_linked_page_is_missing_unless_a_listed_address_or_a_series_accounts_for_it
    model: rule_unlisted_pages
    given:
      - input: ref('int_crawled_pages')
        format: sql
        rows: |
          select *, url_key as url, true as is_conclusive, true as is_html
          from (
            values
            ('a', '/new', '/new', false, true, '/'),
            ('a', '/hidden', '/hidden', false, false, '/'),
            ('a', '/old', '/renamed', true, false, null),
            ('a', '/renamed', '/renamed', false, true, '/'),
            ('a', '/page/2', '/page/2', false, true, '/')
          ) as pages (audit_id, url_key, final_key, is_listed, is_indexable, reached_from)
      - {input: ref('int_crawls'), rows: [{audit_id: a, proves_unlisted: true}]}
      - {input: ref('int_secondary_pages'), format: sql, rows: "select 'a' as audit_id, '/page/2' as url_key"}
      - {input: ref('int_listed_urls'), rows: []}
      - {input: ref('stg_audits'), rows: []}
      - {input: ref('stg_sources'), rows: []}
    expect:
      rows: [{url_key: /new}]

  - name: listed_and_repeated_images_are_not_missing
    model: rule_unlisted_media
    given:
      - input: ref('int_media_coverage')
        format: csv
        rows: |
          audit_id,url_key,kind,media_url,in_sitemap,is_repeated
          a,/,image,/listed.jpg,true,false
          a,/,image,/logo.png,false,true
          a,/,image,/tea.jpg,false,false
      - {input: ref('int_page_contents'), rows: [{audit_id: a, url_key: /, is_carried: false}]}
      - {input: ref('int_listed_pages'), rows: [{audit_id: a, url_key: /, url: /}]}
    expect:
      rows: [{excerpt: /tea.jpg, message: / shows 1 image that its entry lacks.}]

  - name: a_broken_link_is_a_note_if_it_is_nofollow
    model: rule_broken_links
    given:
      - input: ref('int_page_contents')
        format: sql
        rows: |
          select 'a' as audit_id, '/' as url, '/' as url_key, false as is_carried, [
            {url_key: '/gone', is_nofollow: false, relative_href: null::text},
            {url_key: '/tool', is_nofollow: true, relative_href: null::text}
          ] as links
      - {input: ref('int_page_checks'), rows: []}
      - {input: ref('int_listed_pages'), rows: []}
      - input: ref('int_broken_targets')
        format: sql
        rows: |
          select 'a' as audit_id, url, url as url_key, url as final_url, url as final_key, 404 as final_status
          from unnest(['/gone', '/tool', '/unlinked']) as targets (url)
    expect:
      rows: [{url_key: /gone, severity: null}, {url_key: /tool, severity: info}]
