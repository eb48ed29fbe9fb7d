# `this` is given as SQL, because the table whose columns CSV would need does not exist before the first build.

unit_tests:
  - name: url_history_writes_only_the_stretches_that_open_or_close
    model: url_history
    overrides: {macros: {is_incremental: true}}
    given:
      - input: this
        format: sql
        rows: |
          select
              site_id, url, url as url_key, lastmod::timestamptz as lastmod,
              valid_from::timestamptz as valid_from, valid_to::timestamptz as valid_to
          from (values
              ('whole', '/same', '2024-01-01', '2025-01-01', null),
              ('whole', '/dated', '2024-01-01', '2025-01-01', null),
              ('whole', '/gone', null, '2025-01-01', null),
              ('whole', '/back', null, '2024-12-01', '2025-01-01'),
              ('partial', '/unseen', null, '2025-01-01', null),
              ('not_in_batch', '/other', null, '2025-01-01', null)
          ) as stored (site_id, url, lastmod, valid_from, valid_to)
      - input: ref('int_new_audits')
        format: csv
        rows: |
          site_id,audit_id,started_at,shows_removals,is_first,is_earliest,first_complete_at
          whole,w,2025-01-02,true,false,true,2025-01-02
          partial,p,2025-01-02,false,false,true,
      - input: ref('int_listed_urls')
        format: csv
        rows: |
          audit_id,url,url_key,lastmod
          w,/same,/same,2024-01-01
          w,/dated,/dated,2024-01-01
          w,/dated,/dated,2024-02-01
          w,/back,/back,
    expect:
      format: csv
      rows: |
        url,lastmod,valid_from,valid_to
        /dated,2024-01-01,2025-01-01,2025-01-02
        /dated,2024-02-01,2025-01-02,
        /gone,,2025-01-01,2025-01-02
        /back,,2025-01-02,

  - name: url_changes_leave_out_what_is_only_seen_for_the_first_time
    model: url_changes
    given:
      - input: ref('int_new_audits')
        format: csv
        rows: |
          site_id,audit_id,started_at,is_first,last_complete_url_count
          new,n,2025-01-02,true,
          known,k,2025-01-02,false,2
          half_known,h,2025-01-02,false,
      - input: ref('url_history')
        format: csv
        rows: |
          site_id,url,url_key,valid_from,valid_to
          new,/first,/first,2025-01-02,
          known,/added,/added,2025-01-02,
          known,/removed,/removed,2025-01-01,2025-01-02
          known,/dated,/dated,2025-01-01,2025-01-02
          known,/dated,/dated,2025-01-02,
          known,/same,/same,2025-01-01,
          half_known,/in-old-file,/in-old-file,2025-01-02,
          half_known,/in-new-file,/in-new-file,2025-01-02,
      - input: ref('stg_sources')
        format: csv
        rows: |
          audit_id,sitemap_id,was_read_before
          h,old,true
          h,new,false
      - input: ref('int_listed_urls')
        format: csv
        rows: |
          audit_id,sitemap_id,url_key
          h,old,/in-old-file
          h,new,/in-new-file
      - input: ref('int_url_verdicts')
        format: sql
        rows: |
          select * from (values ('k', '/removed', 'gone'), ('k', '/added', 'kept'), ('h', '/removed', 'lost'))
              as verdicts (audit_id, url_key, verdict)
    expect:
      format: csv
      rows: |
        url,change,afterwards
        /added,added,
        /removed,removed,gone
        /dated,lastmod_changed,
        /in-old-file,added,

  - name: finding_history_resolves_only_what_was_checked_again
    model: finding_history
    overrides: {macros: {is_incremental: true}}
    given:
      - input: this
        format: sql
        rows: |
          select
              *, 'CODE' as code, 'url' as url, 'error' as severity, false as is_ignored, 'Wrong.' as message,
              '2025-01-01'::timestamptz as first_seen_at, first_seen_at as last_seen_at,
              null::text as cause_id, if(state = 'resolved', first_seen_at, null) as resolved_at, null::text as resolution,
              null::text as changed_setting
          from (values
              ('partial', 'file_read', 'open', 'file', 'entry', null, 'read'),
              ('partial', 'file_cut', 'open', 'file', 'entry', null, 'cut'),
              ('partial', 'page_answered', 'open', 'page', 'page-url', 'https://a.test/ok', null),
              ('partial', 'page_down', 'open', 'page', 'page-url', 'https://a.test/down', null),
              ('partial', 'page_only_linked', 'open', 'page', 'page-url', 'https://a.test/linked', null),
              ('partial', 'lastmod_compared', 'open', 'lastmod', 'page-url', 'https://a.test/ok', null),
              ('partial', 'lastmod_alone', 'open', 'lastmod', 'page-url', 'https://b.test/ok', null),
              ('partial', 'robots_decided', 'open', 'robots', 'page-url', 'https://a.test/down', null),
              ('partial', 'robots_down', 'open', 'robots', 'page-url', 'https://b.test/ok', null),
              ('partial', 'robots_url_unseen', 'open', 'robots', 'page-url', 'https://a.test/linked', null),
              ('partial', 'robots_of_sitemap', 'open', 'robots', 'source', 'https://a.test/s.xml', 'read'),
              ('partial', 'unlisted_now_listed', 'open', 'unlisted', 'page-url', 'https://a.test/down', null),
              ('partial', 'unlisted_maybe', 'open', 'unlisted', 'page-url', 'https://a.test/linked', null),
              ('partial', 'site_partial', 'open', 'site', 'report', null, null),
              ('partial', 'still_unchecked', 'not_rechecked', 'site', 'report', null, null),
              ('partial', 'continued', 'not_rechecked', 'site', 'report', null, null),
              ('partial', 'returned', 'resolved', 'site', 'report', null, null),
              ('whole', 'site_whole', 'open', 'site', 'report', null, null),
              ('whole', 'page_left', 'open', 'page', 'page-url', 'https://a.test/left', null),
              ('whole', 'unlisted_unvisited', 'open', 'unlisted', 'page-url', 'https://a.test/left', null),
              ('whole', 'crawl_capped', 'open', 'crawl', 'page-url', 'https://a.test/ok', null)
          ) as stored (site_id, finding_id, state, recheck, subject_type, url_key, sitemap_id)
      - input: ref('int_new_audits')
        format: csv
        rows: |
          site_id,audit_id,started_at,last_started_at,is_earliest,is_complete,shows_removals,checks_robots
          partial,p,2025-01-02,2025-01-02,true,false,false,true
          whole,w,2025-01-02,2025-01-02,true,true,true,true
      - input: ref('int_crawl_repairs')
        format: sql
        rows: select null::text as audit_id, null::text as url_key, null::text as needs
      - input: ref('int_engine_urls')
        rows: []
      - input: ref('int_caused_findings')
        format: sql
        rows: |
          select
              'partial' as site_id, 'p' as audit_id, *, 'CODE' as code, 'url' as url, false as is_ignored,
              'Wrong.' as message, 'report' as subject_type, null::text as url_key, null::text as sitemap_id,
              'site' as recheck, null::text as cause_id, false as is_remembered, false as is_blanket_echo
          from (values ('continued', 'error'), ('returned', 'error'), ('minor', 'info')) as seen (finding_id, severity)
      - input: ref('int_listed_urls')
        format: csv
        rows: |
          audit_id,url_key
          p,https://a.test/ok
          p,https://a.test/down
          p,https://b.test/ok
          w,https://a.test/ok
      - input: ref('int_sitemap_files')
        format: csv
        rows: |
          audit_id,sitemap_id,is_read,is_whole
          p,read,true,true
          p,cut,true,false
      - input: ref('int_page_checks')
        format: sql
        rows: |
          select 'p' as audit_id, url_key, url_key like '%/down' as is_outage, url_key like '%a.test/ok' as is_compared
          from unnest(['https://a.test/ok', 'https://a.test/down', 'https://a.test/linked', 'https://b.test/ok'])
              as pages (url_key)
      - input: ref('int_robots_origins')
        rows:
          - {audit_id: p, origin: "https://a.test", is_answered: true}
          - {audit_id: p, origin: "https://b.test", is_answered: false}
      - input: ref('url_changes')
        rows: []
      - input: ref('stg_finding_codes')
        rows: []
      - input: ref('setting_changes')
        rows: []
      - input: ref('int_findings')
        rows: []
      - {input: ref('int_outages'), format: sql, rows: "select 'p' as audit_id"}
      - input: ref('int_crawls')
        rows:
          - {audit_id: w, proves_orphans: false}
    expect:
      format: csv
      rows: |
        finding_id,state,first_seen_at
        file_read,resolved,2025-01-01
        file_cut,not_rechecked,2025-01-01
        page_answered,resolved,2025-01-01
        page_down,not_rechecked,2025-01-01
        page_only_linked,not_rechecked,2025-01-01
        lastmod_compared,resolved,2025-01-01
        lastmod_alone,not_rechecked,2025-01-01
        robots_decided,resolved,2025-01-01
        robots_down,not_rechecked,2025-01-01
        robots_url_unseen,not_rechecked,2025-01-01
        robots_of_sitemap,resolved,2025-01-01
        unlisted_now_listed,resolved,2025-01-01
        unlisted_maybe,not_rechecked,2025-01-01
        site_partial,not_rechecked,2025-01-01
        continued,open,2025-01-01
        returned,open,2025-01-02
        site_whole,resolved,2025-01-01
        page_left,resolved,2025-01-01
        unlisted_unvisited,not_rechecked,2025-01-01
        crawl_capped,not_rechecked,2025-01-01
