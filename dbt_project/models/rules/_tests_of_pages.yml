unit_tests:
  - name: a_page_gets_one_finding_on_its_answer_and_a_cut_body_proves_no_absence
    model: rule_pages
    given:
      - input: ref('int_listed_pages')
        format: csv
        rows: |
          audit_id,url_key
          a,/fine
          a,/moved
          a,/moved-away
          a,/limited
          a,/bare
          a,/cut
          a,/pdf
      - input: ref('stg_pages')
        format: csv
        rows: |
          audit_id,url_key,final_key,final_status,error_class,content_type,is_cut,canonicals
          a,/fine,/fine,200,,text/html,false,[{url_key: /fine}]
          a,/moved,/fine,200,,text/html,false,[{url_key: /fine}]
          a,/moved-away,/gone,404,http_status,text/html,false,[]
          a,/limited,/limited,429,http_status,text/html,false,[]
          a,/bare,/bare,200,,text/html,false,[]
          a,/cut,/cut,200,,text/html,true,[]
          a,/pdf,/pdf,200,,application/pdf,false,[]
          a,/unlisted,/unlisted,404,http_status,text/html,false,[]
      - {input: ref('int_page_noindexes'), rows: []}
      - {input: ref('int_listed_urls'), rows: []}
    expect:
      format: csv
      rows: |
        url_key,code
        /moved,PAGE_STATUS_REDIRECT
        /moved,PAGE_CANONICAL_MISMATCH
        /moved-away,PAGE_STATUS_ERROR
        /limited,PAGE_CHECK_INCONCLUSIVE
        /bare,PAGE_CANONICAL_MISSING

  - name: the_crawl_reports_only_what_its_evidence_proves
    model: rule_crawl
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id,home_keys
          whole,[/]
          capped,[/]
      - input: ref('int_crawls')
        format: csv
        rows: |
          audit_id,proves_unlisted,proves_orphans
          whole,true,true
          capped,true,false
      - input: ref('int_listed_pages')
        format: csv
        rows: |
          audit_id,url_key
          whole,/
          whole,/new
          whole,/lonely
          capped,/lonely
      - input: ref('stg_pages')
        format: csv
        rows: |
          audit_id,url_key,final_key,is_html
          whole,/old,/new,true
          whole,/extra,/extra,true
          whole,/hidden,/hidden,true
      - input: ref('int_page_checks')
        format: csv
        rows: |
          audit_id,url_key,is_ok,is_noindex
          whole,/,true,false
          whole,/old,false,
          whole,/new,true,false
          whole,/lonely,true,false
          whole,/extra,true,false
          whole,/hidden,true,true
          capped,/lonely,true,false
      - input: ref('stg_contents')
        format: csv
        rows: |
          audit_id,url_key,is_carried,links
          whole,/,false,"[{url_key: /old}, {url_key: /extra}, {url_key: /hidden}]"
          whole,/lonely,false,[{url_key: /lonely}]
      - {input: ref('stg_robots_matches'), rows: []}
      - {input: ref('int_media_coverage'), rows: []}
      - {input: ref('stg_sources'), rows: []}
    expect:
      format: csv
      rows: |
        audit_id,url_key,code
        whole,/extra,PAGE_NOT_IN_SITEMAP
        whole,/lonely,PAGE_ORPHAN

  - name: lastmod_is_untrue_when_it_and_the_text_do_not_change_together
    model: rule_lastmod_truth
    given:
      - input: ref('int_listed_pages')
        format: csv
        rows: |
          audit_id,url_key,lastmod_raw
          a,/both,2025-01-02
          a,/neither,2025-01-02
          a,/text,2025-01-02
          a,/date,2025-01-02
          a,/same-day,2025-01-02
          a,/first,2025-01-02
      - input: ref('stg_pages')
        format: csv
        rows: |
          audit_id,url_key,content_hash,previous_content_hash,lastmod,previous_lastmod,previous_checked_at
          a,/both,new,old,2025-01-02,2025-01-01,2025-01-01
          a,/neither,old,old,2025-01-02,2025-01-02,2025-01-05
          a,/text,new,old,2025-01-02,2025-01-02,2025-01-03 00:00:01
          a,/date,old,old,2025-01-02,2025-01-01,2025-01-01
          a,/same-day,new,old,2025-01-02,2025-01-02,2025-01-02 23:59:59
          a,/first,new,,2025-01-02,,
    expect:
      format: csv
      rows: |
        url_key,code
        /text,LASTMOD_STALE
        /date,LASTMOD_INFLATED

  - name: robots_txt_gives_no_verdict_and_no_change_while_it_is_down
    model: rule_robots
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id,checks_robots
          a,true
          unasked,false
      - input: ref('int_listed_urls')
        format: csv
        rows: |
          audit_id,origin,url_key
          a,up,up/open
          a,up,up/closed
          a,up,up/closed-to-us
          a,down,down/page
          unasked,up,up/closed
      - input: ref('int_robots_origins')
        format: csv
        rows: |
          audit_id,origin,is_read,is_missing,is_decided
          a,up,true,false,true
          a,down,false,false,false
      - input: ref('stg_robots_files')
        format: csv
        rows: |
          audit_id,origin,is_site,sitemaps,rules,previous_rules
          a,up,true,"[{value: /s.xml}, {value: HTTPS://a.test/s.xml}]",[closed],[]
          a,down,false,[],[],[closed]
      - input: ref('stg_robots_matches')
        format: csv
        rows: |
          audit_id,url_key,pattern
          a,up/closed,/closed
          a,up/closed-to-us,
          a,up/top.xml,/*.xml
          a,up/child.xml,/*.xml
          unasked,up/closed,/closed
      - input: ref('stg_sources')
        format: csv
        rows: |
          audit_id,requested_key,depth
          a,up/top.xml,0
          a,up/child.xml,1
      - {input: ref('int_page_noindexes'), rows: []}
    expect:
      format: csv
      rows: |
        audit_id,url_key,code
        a,up/closed,ROBOTS_DISALLOWED
        a,down/page,ROBOTS_INDETERMINATE
        a,up/top.xml,ROBOTS_SITEMAP_DISALLOWED
        a,up/robots.txt,ROBOTS_SITEMAP_RELATIVE
        a,up/robots.txt,ROBOTS_CHANGED
