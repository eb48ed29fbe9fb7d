unit_tests:
  - name: only_a_crawler_that_was_admitted_is_newly_shut_out
    model: rule_blocked_crawlers
    given:
      - input: ref('stg_robots_files')
        format: sql
        rows: |
          select 'a' as audit_id, '' as origin, ['ccbot', 'gptbot'] as shut_out, ['bingbot', 'gptbot'] as admitted
    expect:
      rows: [{detail: gptbot}]

  - name: an_unlisted_home_page_is_a_key_page_once_it_has_worked
    model: rule_key_pages
    given:
      - input: ref('stg_audits')
        format: sql
        rows: |
          select unnest(['worked', 'never']) as audit_id, [{url_key: '/', is_home: true, is_named: false}] as key_pages
      - {input: ref('int_listed_urls'), rows: []}
      - {input: ref('stg_robots_matches'), rows: []}
      - input: ref('int_current_versions')
        format: sql
        rows: |
          select
            audit_id, '/' as url_key, 'noindex' as fault, audit_id = 'worked' as was_sound, false as is_listed,
            false as was_listed, true as had_text, 9 as text_length, 'Tea' as head_title, 200 as final_status,
            null::text as redirect_key, null::text as final_canonical_key
          from unnest(['worked', 'never']) as audits (audit_id)
    expect:
      rows: [{audit_id: worked, excerpt: is noindex}]

  - name: a_lost_url_weighs_by_what_was_lost
    model: rule_lost_urls
    given:
      - input: ref('int_departures')
        format: sql
        rows: |
          select
            *, 'a' as audit_id, url_key as url, 9 as started_at, true as is_lost, 'a version' as sound,
            {fault: 'gone', status: '404', final_status: 404, redirect_key: null::text, final_canonical_key: ''} as latest
          from (values ('/many', 1), ('/clicked', 2), ('/renamed', 2), ('/deleted', 9), ('/noted', 2))
            as departures (url_key, removed_at)
      - input: ref('int_successors')
        format: sql
        rows: "select 'a' as audit_id, '/renamed' as url_key, '/new' as successor"
      - input: ref('int_mass_losses')
        format: sql
        rows: "select 'a' as audit_id, 1 as removed_at, 30 as estimated_count, 40 as listed_count"
      - {input: ref('int_engine_urls'), rows: [{join_id: a, url_key: /clicked, clicks: 3}]}
    expect:
      format: csv
      rows: |
        url_key,pattern,severity
        /many,many at once,error
        /clicked,had clicks,
        /renamed,has a successor,
        /deleted,deleted,info

  - name: a_regression_lasts_until_its_page_recovers
    model: rule_regressions
    given:
      - {input: ref('stg_audits'), rows: [{site_id: s, audit_id: a, started_at: "2026-03-09"}]}
      - input: ref('page_changes')
        format: csv
        rows: |
          site_id,url,url_key,field,old_value,changed_at,regression
          s,/still,/still,canonical,/still,2026-03-02,canonical
          s,/mended,/mended,canonical,/mended,2026-03-02,canonical
      - input: ref('page_versions')
        format: csv
        rows: |
          site_id,url_key,valid_from,valid_to,canonical
          s,/still,2026-03-01,2026-03-02,/still
          s,/still,2026-03-02,,
          s,/mended,2026-03-01,2026-03-02,/mended
          s,/mended,2026-03-02,2026-03-03,
          s,/mended,2026-03-03,,/mended
      - input: ref('int_current_versions')
        format: sql
        rows: |
          select
            'a' as audit_id, unnest(['/still', '/mended']) as url_key, timestamptz '2026-03-03' as valid_from,
            true as is_listed, null::text as fault, null::text as redirect_key, 'Tea' as head_title, '' as robots,
            9 as text_length
    expect:
      rows: [{url_key: /still, pattern: canonical}]
