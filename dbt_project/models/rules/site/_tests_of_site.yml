unit_tests:
  - name: a_fall_counts_past_a_fifth_and_only_in_a_complete_audit
    model: rule_site_url_count
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id,shows_removals,distinct_url_count,earlier_url_count
          fifth,true,80,100
          more,true,79,100
          partial,false,1,100
          first,true,0,
          merged,true,1,4
          partly_merged,true,1,4
      - input: ref('url_changes')
        format: csv
        rows: |
          audit_id,change,afterwards
          merged,removed,moved
          merged,removed,chain
          merged,removed,
          partly_merged,removed,moved
          partly_merged,removed,temporary
          partly_merged,removed,to_home
    expect:
      format: csv
      rows: |
        audit_id
        more
        partly_merged

  - name: a_search_is_conclusive_only_if_every_answer_was_definite
    model: int_searches
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id,searched
          definite,true
          declared,true
          remembered,true
          forbidden,true
          refused,true
          walled,true
          robots_down,true
          robots_unread,true
          no_guesses,true
          not_searched,false
      - input: ref('int_sitemap_files')
        format: csv
        rows: |
          audit_id,is_known
          declared,true
          remembered,false
      - input: ref('int_robots_origins')
        format: csv
        rows: |
          audit_id,is_site,is_read,is_missing
          definite,true,false,true
          definite,false,false,false
          remembered,true,true,false
          forbidden,true,true,false
          refused,true,true,false
          walled,true,true,false
          robots_down,true,false,false
          no_guesses,true,true,false
          not_searched,true,true,false
      - input: ref('stg_tree')
        format: csv
        rows: |
          audit_id,provenance,ordinal,sitemap_url,http_status,error_class
          definite,guessed-path,1,a,404,http_status
          definite,guessed-path,2,b,410,http_status
          definite,guessed-path,3,c,200,not_sitemap
          definite,guessed-path,4,d,200,malformed_gzip
          remembered,guessed-path,1,a,404,http_status
          forbidden,guessed-path,1,a,404,http_status
          forbidden,guessed-path,2,b,403,http_status
          refused,guessed-path,1,a,,refused
          walled,guessed-path,1,a,404,challenge
          robots_down,guessed-path,1,a,404,http_status
          robots_unread,guessed-path,1,a,404,http_status
          not_searched,guessed-path,1,a,404,http_status
    expect:
      format: csv
      rows: |
        audit_id,is_found,doubt
        definite,false,
        declared,true,
        remembered,false,
        forbidden,false,"No sitemap was found, but there may be one. b gave no definite answer."
        refused,false,"No sitemap was found, but there may be one. a gave no definite answer."
        walled,false,"No sitemap was found, but there may be one. a gave no definite answer."
        robots_down,false,"No sitemap was found, but there may be one. Its robots.txt could not be read."
        robots_unread,false,"No sitemap was found, but there may be one. Its robots.txt was not read."
        no_guesses,false,"No sitemap was found, but there may be one. The common paths were not tried."
        not_searched,false,"No sitemap was found, but there may be one. Only the given sources were read."

  - name: only_a_search_that_was_made_can_fail_and_not_beside_a_failed_sitemap
    model: rule_site_search
    given:
      - input: ref('int_searches')
        format: csv
        rows: |
          audit_id,searched,is_found,doubt
          found,true,true,
          absent,true,false,
          down,true,false,It answered 503.
          known,true,false,It answered 503.
          given,false,false,Only the given sources were read.
      - {input: ref('stg_sources'), rows: [{audit_id: known, state: failed}]}
      - {input: ref('stg_tree'), rows: []}
    expect:
      format: csv
      rows: |
        audit_id,code
        absent,SITEMAP_NOT_FOUND
        down,SITEMAP_SEARCH_FAILED

  - name: one_head_link_is_enough_and_a_cut_page_proves_no_absence
    model: rule_site_head_link
    given:
      - input: ref('int_page_checks')
        format: csv
        rows: |
          audit_id,url_key,final_key,is_html,is_cut,is_blanket,sitemap_links
          linked,/,/,true,false,false,[]
          linked,/a,/a,true,false,false,[/sitemap.xml]
          bare,/,/,true,false,false,[]
          cut,/,/,true,true,false,[]
          covered,/,/,true,false,true,[]
    expect:
      format: csv
      rows: |
        audit_id
        bare

  - name: a_cap_is_reported_only_for_a_site_with_pages
    model: rule_site_crawl_cap
    given:
      - input: ref('stg_coverage')
        format: csv
        rows: |
          audit_id,partial_run
          whole,false
          partial,true
          down,true
      - input: ref('int_crawls')
        format: csv
        rows: |
          audit_id,has_pages
          whole,true
          partial,true
          down,false
    expect:
      format: csv
      rows: |
        audit_id
        partial

  - name: a_site_is_disallowed_when_nearly_all_of_three_or_more_listed_urls_are
    model: rule_site_indexability
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id,checks_robots,distinct_url_count
          all,true,3
          two,true,2
          most,true,4
      - input: ref('stg_robots_matches')
        format: sql
        rows: &disallowed |
          select *, '/' as pattern, true as is_forbidden
          from unnest(['all', 'two', 'most']) as audits (audit_id), unnest(['/a', '/b', '/c']) as urls (url_key)
          where (audit_id, url_key) <> ('two', '/c')
      - {input: ref('int_listed_urls'), format: sql, rows: *disallowed}
      - {input: ref('int_page_states'), rows: []}
      - input: ref('int_current_versions')
        format: sql
        rows: |
          select
            '' as audit_id, '' as url, '' as url_key, '' as fault, '' as final_canonical_key,
            false as is_listed, false as was_listed, false as was_sound
    expect:
      rows: [{audit_id: all, pattern: robots.txt}]

  - name: a_blanket_quotes_its_title_status_or_address
    model: rule_site_blanket
    given:
      - input: ref('int_blankets')
        format: csv
        rows: |
          audit_id,kind,title,status,address
          notice,page,Coming soon,200,/a
          firewall,status,,403,/a
          login,redirect,Log in,200,/login
    expect:
      format: csv
      rows: |
        audit_id,excerpt
        notice,Coming soon
        firewall,HTTP 403
        login,/login
