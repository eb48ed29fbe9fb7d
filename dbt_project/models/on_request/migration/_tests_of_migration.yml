unit_tests:
  - name: the_first_verdict_that_fits_is_given
    model: int_url_verdicts
    given:
      - input: ref('int_page_states')
        format: sql
        rows: |
          select
            'a' as audit_id,
            'https://old.test/' || name as url_key,
            'https://new.test/' || end_path as final_key,
            final_key as final_url,
            statuses as redirect_statuses,
            statuses[-1] as final_status,
            len(statuses) > 1 as is_redirected,
            [null::bigint] as refresh_delays,
            statuses[1] in (301, 308) as is_permanent,
            final_status = 429 as is_withheld,
            case
              when is_withheld then 'unknown'
              when final_status >= 400 then 'error'
              else if(end_path = 'hidden', 'noindex', 'fine')
            end as final_state,
            if(is_redirected, 'redirected', final_state) as state,
            if(final_status >= 400, 'http_status', null) as error_class,
            list_transform(statuses, lambda status: url_key) as redirect_chain,
            [{'source': 'meta'}] as noindexes,
            null::struct(url_key text) as final_canonical,
            end_path = '' as leads_home,
            false as is_blanket,
            null::varchar as error,
            false as ends_in_soft_404
          from (values
            ('busy', [301, 429], 'tea'), ('deleted', [410], 'deleted'), ('missing', [404], 'missing'),
            ('dead-end', [302, 404], 'missing'), ('homeward', [302, 200], ''), ('hiding', [302, 200], 'hidden'),
            ('for-now', [302, 200], 'extra'), ('aside', [301, 301, 200], 'extra'), ('twice', [301, 308, 200], 'tea'),
            ('once', [301, 200], 'tea'), ('same', [200], 'tea')
          ) as cases (name, statuses, end_path)
      - input: ref('int_hidden_origins')
        format: sql
        rows: select 'a' as audit_id, 'https://staging.test' as origin, 'meta' as hidden_by
      - input: ref('stg_audits')
        rows: [{audit_id: a, is_complete: true}]
      - input: ref('stg_sources')
        rows: [{audit_id: a, state: read}]
      - input: ref('int_listed_urls')
        rows: [{audit_id: a, url_key: "https://new.test/tea"}]
      - input: ref('stg_robots_matches')
        rows: []
    expect:
      format: csv
      rows: |
        url_key,verdict
        https://old.test/busy,unknown
        https://old.test/deleted,gone
        https://old.test/missing,lost
        https://old.test/dead-end,target_broken
        https://old.test/homeward,to_home
        https://old.test/hiding,not_indexable
        https://old.test/for-now,temporary
        https://old.test/aside,unlisted
        https://old.test/twice,chain
        https://old.test/once,moved
        https://old.test/same,kept
