unit_tests:
  - name: a_page_that_leads_elsewhere_is_a_redirect_whatever_its_end_answers
    model: rule_page_redirects
    given:
      - input: ref('int_page_checks')
        format: csv
        rows: |
          url_key,is_redirected,state,error_class,is_loop
          /fine,false,fine,,false
          /moved,true,redirected,,false
          /moved-to-nothing,true,redirected,http_status,false
          /loop,true,looping,too_many_redirects,true
          /long,true,looping,too_many_redirects,false
          /inward,true,redirected,refused,false
    expect:
      format: csv
      rows: |
        url_key,code
        /moved,PAGE_STATUS_REDIRECT
        /moved-to-nothing,PAGE_STATUS_REDIRECT
        /loop,PAGE_REDIRECT_LOOP
        /long,PAGE_REDIRECT_CHAIN
        /inward,PAGE_SSRF_BLOCKED

  - name: a_rate_limit_a_bot_wall_and_a_cut_body_are_inconclusive_and_no_error
    model: rule_page_answers
    given:
      - input: ref('int_page_checks')
        format: csv
        rows: |
          url_key,final_status,error_class,is_cut,is_withheld,is_blanket
          /fine,200,,false,false,false
          /gone,404,http_status,false,false,false
          /limited,429,http_status,false,true,false
          /walled,403,challenge,false,true,false
          /cut,200,,true,false,false
          /slow,,timeout,false,false,false
          /leaves,,not_followed,false,false,false
    expect:
      format: csv
      rows: |
        url_key,code
        /gone,PAGE_STATUS_ERROR
        /limited,PAGE_CHECK_INCONCLUSIVE
        /walled,PAGE_CHECK_INCONCLUSIVE
        /cut,PAGE_CHECK_INCONCLUSIVE
        /slow,PAGE_FETCH_FAILED

  - name: a_canonical_is_held_against_the_address_that_answered_and_a_cut_body_proves_no_absence
    model: rule_page_canonicals
    given:
      - input: ref('int_page_checks')
        format: csv
        rows: |
          url_key,final_key,content_type,is_cut,final_canonical
          /fine,/fine,text/html,false,{url_key: /fine}
          /moved,/fine,text/html,false,{url_key: /fine}
          /copy,/copy,text/html,true,{url_key: /fine}
          /bare,/bare,text/html,false,
          /cut,/cut,text/html,true,
          /pdf,/pdf,application/pdf,false,
    expect:
      format: csv
      rows: |
        url_key,code
        /copy,PAGE_CANONICAL_MISMATCH
        /bare,PAGE_CANONICAL_MISSING

  - name: the_same_canonical_twice_is_no_conflict
    model: rule_page_canonical_conflicts
    given:
      - input: ref('int_page_checks')
        format: csv
        rows: |
          url_key,final_canonical,canonicals
          /twice,{url_key: /twice},"[{url_key: /twice}, {url_key: /twice}]"
          /torn,{url_key: /other},"[{url_key: /torn}, {url_key: /other}]"
    expect:
      rows: [{url_key: /torn}]

  - name: what_ends_the_head_early_is_the_pattern_of_an_ignored_canonical
    model: rule_page_stray_canonicals
    given:
      - input: ref('int_page_checks')
        format: csv
        rows: |
          url_key,stray_canonical
          /fine,
          /pushed,"{url: /pushed, head_ended_by: text}"
    expect:
      rows: [{url_key: /pushed, pattern: text}]

  - name: a_platforms_script_and_a_noindex_page_need_no_access
    model: rule_page_resources
    given:
      - input: ref('int_page_checks')
        format: csv
        rows: |
          audit_id,url_key,is_withheld,final_state,blocked_resources
          a,/app,false,fine,"[{url_key: /_app/a.js, pattern: /_}, {url_key: /_app/b.js, pattern: /_}]"
          a,/counted,false,fine,"[{url_key: /_vercel/a.js, pattern: /_}]"
          a,/hidden,false,noindex,"[{url_key: /_app/a.js, pattern: /_}]"
      - {input: ref('stg_audits'), rows: [{audit_id: a, checks_robots: true}]}
      - {input: ref('stg_robots_matches'), rows: []}
      - {input: ref('platform_scripts'), rows: [{path_part: /_vercel/}]}
    expect:
      rows: [{url_key: /app, excerpt: /_app/a.js}]

  - name: a_return_link_is_missed_only_where_the_audit_can_tell
    model: rule_page_hreflang_links
    given:
      - input: ref('int_page_alternate_gaps')
        format: sql
        rows: |
          select 'a' as audit_id, *, target_key as detail
          from (values ('/en', 'return', '/de', true), ('/en', 'return', '/fr', false), ('/it', 'self', '/it', true))
            as gaps (url_key, gap, target_key, is_known)
    expect:
      rows: [{url_key: /en, excerpt: /de}, {url_key: /it, excerpt: /it}]

  - name: an_edit_is_stale_unless_a_template_or_a_date_without_a_time_explains_it
    model: rule_lastmod_stale
    given:
      - input: ref('stg_pages')
        format: csv
        rows: |
          audit_id,url_key,lastmod,previous_lastmod,edits
          a,/half,2025-01-02,2025-01-02,"[{previous_checked_at: 2025-01-04, compared: 20, changed: 10}]"
          a,/few,2025-01-02,2025-01-02,"[{previous_checked_at: 2025-01-04, compared: 19, changed: 19}]"
          a,/template,2025-01-02,2025-01-02,"[{previous_checked_at: 2025-01-04, compared: 20, changed: 11}]"
          a,/moved,2025-01-02,2025-01-01,"[{previous_checked_at: 2025-01-04, compared: 1, changed: 1}]"
          a,/same-day,2025-01-02,2025-01-02,"[{previous_checked_at: 2025-01-02, compared: 1, changed: 1}]"
      - input: ref('int_listed_pages')
        format: csv
        rows: |
          audit_id,url_key,lastmod_raw
          a,/half,2025-01-02
          a,/few,2025-01-02
          a,/template,2025-01-02
          a,/moved,2025-01-02
          a,/same-day,2025-01-02
      - {input: ref('int_page_checks'), rows: []}
    expect:
      format: csv
      rows: |
        url_key
        /half
        /few

  - name: a_lastmod_is_inflated_when_it_moves_alone
    model: rule_lastmod_inflated
    given:
      - input: ref('stg_pages')
        format: csv
        rows: |
          audit_id,url_key,content_hash,previous_content_hash,lastmod,previous_lastmod,edits
          a,/both,new,old,2025-01-02,2025-01-01,
          a,/date,old,old,2025-01-02,2025-01-01,
          a,/repaired,old,old,2025-01-02,2025-01-01,[{changed: 1}]
          a,/first,new,,2025-01-02,,
      - input: ref('int_listed_pages')
        format: csv
        rows: |
          audit_id,url_key,lastmod_raw
          a,/both,2025-01-02
          a,/date,2025-01-02
          a,/repaired,2025-01-02
          a,/first,2025-01-02
    expect:
      format: csv
      rows: |
        url_key
        /date

  - name: a_soft_404_counts_also_at_the_end_of_a_redirect
    model: rule_page_soft_404s
    given:
      - input: ref('int_page_checks')
        format: csv
        rows: |
          url_key,state,ends_in_soft_404
          /fine,fine,false
          /gone,soft_404,true
          /moved,redirected,true
    expect:
      rows: [{url_key: /gone}, {url_key: /moved}]

  - name: only_an_x_default_may_redirect
    model: rule_page_targets
    given:
      - input: ref('int_page_targets')
        format: sql
        rows: |
          select 'a' as audit_id, '/' as url_key, 'alternate' as kind, true as is_checked, *, target_key as target_url
          from (values ('/chooser', true), ('/moved', false), ('/dead-end', true), ('/fine', false))
            as targets (target_key, is_default)
      - input: ref('int_page_checks')
        format: csv
        rows: |
          audit_id,url_key,state,final_url,final_status
          a,/,fine,/,200
          a,/fine,fine,/fine,200
          a,/chooser,redirected,/fine,200
          a,/moved,redirected,/fine,200
          a,/dead-end,redirected,/gone,404
    expect:
      rows: [{detail: /moved}, {detail: /dead-end}]

  - name: alternates_do_not_differ_by_letter_case_a_lone_x_default_or_a_redirect
    model: rule_page_alternates
    given:
      - input: ref('stg_pages')
        format: csv
        rows: |
          audit_id,url_key,final_key,is_cut,alternates
          a,/agrees,/agrees,false,"[{hreflang: DE, url_key: /de}]"
          a,/differs,/differs,false,"[{hreflang: fr, url_key: /de}]"
          a,/default,/default,false,"[{hreflang: de, url_key: /de}, {hreflang: x-default, url_key: /}]"
          a,/defaults,/defaults,false,"[{hreflang: x-default, url_key: /}]"
          a,/moved,/differs,false,"[{hreflang: fr, url_key: /de}]"
      - input: ref('int_listed_urls')
        format: csv
        rows: |
          audit_id,url_key,alternates
          a,/agrees,"[{rel: alternate, hreflang: de, href: /de, href_key: /de}]"
          a,/differs,"[{rel: alternate, hreflang: de, href: /de, href_key: /de}]"
          a,/default,"[{rel: alternate, hreflang: de, href: /de, href_key: /de}]"
          a,/defaults,"[{rel: alternate, hreflang: x-default, href: /de, href_key: /de}]"
          a,/moved,"[{rel: alternate, hreflang: de, href: /de, href_key: /de}]"
    expect:
      rows: [{url_key: /differs}, {url_key: /defaults}]

  - name: a_rate_limit_does_not_show_that_a_cookie_is_needed
    model: rule_cookie_gates
    given:
      - input: ref('stg_pages')
        format: sql
        rows: |
          select
            'a' as audit_id, url_key, url_key as final_key, url_key as final_url,
            {final_url: url_key, status: status, error_class: 'http_status'} as cookieless
          from (values ('/refused', 403), ('/limited', 429)) as pages (url_key, status)
      - input: ref('int_listed_pages')
        rows: [{audit_id: a, url_key: /refused}, {audit_id: a, url_key: /limited}]
      - {input: ref('stg_sources'), rows: []}
    expect:
      rows: [{url_key: /refused}]
