unit_tests:
  - name: sitemap_unreachable_fails_on_the_sites_faults_and_is_unknown_on_ours
    model: trigger_sitemap_unreachable
    given:
      - input: ref('stg_sources')
        format: csv
        rows: |
          requested_url,state,status,error_class
          ok,read,200,
          unchanged,read,304,
          local,read,,
          partial,read,206,
          missing,failed,404,http_status
          forbidden,failed,403,http_status
          html,failed,200,not_sitemap
          silent,failed,,timeout
          limited,failed,429,http_status
          walled,failed,403,challenge
          private,failed,,refused
          huge,failed,200,too_large
          capped,pending,,url_budget
          readme,skipped,,not_sitemap
          archive,container,,
    expect:
      format: csv
      rows: |
        subject,status,checked
        ok,pass,1
        unchanged,pass,1
        local,pass,1
        partial,fail,1
        missing,fail,1
        forbidden,fail,1
        html,fail,1
        silent,fail,1
        limited,unknown,0
        walled,unknown,0
        private,unknown,0
        huge,unknown,0
        capped,unknown,0

  - name: sitemap_absent_fails_only_after_a_conclusive_search
    model: trigger_sitemap_absent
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
        audit_id,status
        definite,fail
        declared,pass
        remembered,fail
        forbidden,unknown
        refused,unknown
        walled,unknown
        robots_down,unknown
        robots_unread,unknown
        no_guesses,unknown
        not_searched,unknown

  - name: too_many_urls_begins_at_50001_and_spares_indexes
    model: trigger_too_many_urls
    given:
      - input: ref('int_sitemap_files')
        format: csv
        rows: |
          url,is_read,kind,entry_count
          full,true,urlset,50000
          over,true,urlset,50001
          text,true,text,50001
          index,true,index,50001
          down,false,,
    expect:
      format: csv
      rows: |
        subject,status
        full,pass
        over,fail
        text,fail

  - name: file_too_large_begins_one_byte_past_the_limit
    model: trigger_file_too_large
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id,max_bytes
          at_limit,52428800
          below_limit,52428799
      - input: ref('stg_sources')
        format: csv
        rows: |
          audit_id,requested_url,final_url,provenance,state,error_class,format,file_size
          at_limit,,full,seed,read,,text,52428800
          at_limit,,over,seed,read,,xml-sitemapindex,52428801
          at_limit,given_up,,seed,failed,too_large,,
          below_limit,given_up_early,,seed,failed,too_large,,
          at_limit,archive,,seed,failed,too_large,tar,
          at_limit,html,,seed,failed,not_sitemap,html,60000000
    expect:
      format: csv
      rows: |
        subject,status
        full,pass
        over,fail
        given_up,fail
        given_up_early,unknown
        archive,unknown

  - name: not_in_robots_needs_a_sitemap_and_a_definite_robots_txt
    model: trigger_not_in_robots
    given:
      - input: ref('stg_audits')
        rows:
          - {audit_id: named}
          - {audit_id: unnamed}
          - {audit_id: missing}
          - {audit_id: down}
          - {audit_id: unread}
          - {audit_id: no_sitemap}
      - input: ref('int_sitemap_files')
        format: csv
        rows: |
          audit_id,is_known
          named,true
          unnamed,true
          missing,true
          down,true
          unread,true
          no_sitemap,false
      - input: ref('stg_robots_files')
        rows:
          - {audit_id: named, origin: site, sitemaps: [{value: /s.xml}]}
          - {audit_id: unnamed, origin: site, sitemaps: []}
          - {audit_id: unnamed, origin: other, sitemaps: [{value: /s.xml}]}
          - {audit_id: missing, origin: site, sitemaps: []}
          - {audit_id: down, origin: site, sitemaps: []}
          - {audit_id: no_sitemap, origin: site, sitemaps: []}
      - input: ref('int_robots_origins')
        format: csv
        rows: |
          audit_id,origin,is_site,is_read,is_missing
          named,site,true,true,false
          unnamed,site,true,true,false
          unnamed,other,false,true,false
          missing,site,true,false,true
          down,site,true,false,false
          no_sitemap,site,true,true,false
    expect:
      format: csv
      rows: |
        audit_id,status
        named,pass
        unnamed,fail
        missing,fail
        down,unknown
        unread,unknown

  - name: missing_lastmod_counts_per_file_and_spares_text
    model: trigger_missing_lastmod
    given:
      - input: ref('int_sitemap_files')
        format: csv
        rows: |
          audit_id,sitemap_id,url,kind,listed_count
          a,1,dated,urlset,3
          a,2,one_short,urlset,3
          a,3,feed,rss2.0,1
          a,4,text,text,3
          a,5,index,index,0
      - input: ref('int_undated_files')
        format: csv
        rows: |
          audit_id,sitemap_id,undated_count
          a,2,1
          a,3,1
    expect:
      rows:
        - {subject: dated, status: pass, message: null}
        - {subject: one_short, status: fail, message: There is no lastmod on 1 of 3 URLs.}
        - {subject: feed, status: fail, message: There is no lastmod on 1 of 1 URL.}
