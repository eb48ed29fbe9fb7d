unit_tests:
  - name: robots_txt_gives_no_verdict_while_it_is_down
    model: rule_robots_urls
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
          audit_id,origin,is_decided
          a,up,true
          a,down,false
      - input: ref('stg_robots_matches')
        format: csv
        rows: |
          audit_id,url_key,pattern
          a,up/closed,/closed
          a,up/closed-to-us,
          unasked,up/closed,/closed
      - {input: ref('int_page_noindexes'), rows: []}
    expect:
      format: csv
      rows: |
        audit_id,url_key,code
        a,up/closed,ROBOTS_DISALLOWED
        a,down/page,ROBOTS_INDETERMINATE

  - name: every_sitemap_is_held_against_robots_txt_once
    model: rule_robots_sitemaps
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id,checks_robots
          a,true
      - input: ref('stg_robots_matches')
        format: csv
        rows: |
          audit_id,url_key,pattern
          a,/top.xml,/*.xml
          a,/child.xml,/*.xml
          a,/local.xml,/*.xml
          a,/login,/login
      - input: ref('stg_sources')
        format: csv
        rows: |
          audit_id,sitemap_id,state,requested_key,served_key
          a,1,read,/top.xml,/top.xml
          a,2,failed,/child.xml,
          a,3,read,,/local.xml
          a,4,failed,/private,/login
    expect:
      format: csv
      rows: |
        url_key
        /top.xml
        /child.xml
        /local.xml

  - name: a_sitemap_line_needs_a_scheme_in_any_letter_case
    model: rule_robots_lines
    given:
      - input: ref('stg_robots_files')
        format: csv
        rows: |
          is_site,sitemaps
          true,"[{value: /s.xml}, {value: HTTPS://a.test/s.xml}]"
    expect:
      format: csv
      rows: |
        excerpt
        /s.xml

  - name: robots_txt_has_not_changed_while_it_is_down
    model: rule_robots_changes
    given:
      - input: ref('int_robots_origins')
        format: csv
        rows: |
          audit_id,origin,rules,previous_rules,is_definite
          a,up,[closed],[],true
          a,down,[],[closed],false
    expect:
      format: csv
      rows: |
        url
        up/robots.txt

  - name: a_server_error_of_robots_txt_bans_all_crawling_and_a_rate_limit_is_unknown
    model: rule_robots_unreachable
    given:
      - {input: ref('stg_audits'), rows: [{audit_id: broken}, {audit_id: limited}]}
      - {input: ref('int_searches'), rows: [{audit_id: broken, is_found: true}, {audit_id: limited, is_found: true}]}
      - input: ref('int_robots_origins')
        format: csv
        rows: |
          audit_id,origin,is_site,is_decided,error_class,status
          broken,https://a.test,true,false,http_status,500
          limited,https://a.test,true,false,http_status,429
      - {input: ref('int_listed_urls'), rows: []}
      - {input: ref('stg_tree'), rows: []}
      - {input: ref('stg_sources'), rows: []}
      - {input: ref('int_listed_checks'), rows: []}
      - {input: ref('int_outages'), format: sql, rows: "select '' as audit_id"}
    expect:
      rows: [{audit_id: broken, pattern: robots.txt}]
