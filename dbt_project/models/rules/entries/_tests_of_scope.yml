unit_tests:
  - name: robots_txt_declares_an_index_and_all_below_it_unless_it_is_only_a_redirect
    model: int_declared_files
    given:
      - input: ref('stg_robots_files')
        format: csv
        rows: |
          audit_id,origin,final_url,sitemaps
          a,https://a.test,https://a.test/robots.txt,[{url: https://cdn.test/old.xml}]
          a,http://cdn.test,https://cdn.test/robots.txt,[{url: https://cdn.test/other.xml}]
      - input: ref('stg_sources')
        format: csv
        rows: |
          audit_id,sitemap_id,parent_sitemap_id,requested_key,served_key
          a,index,,https://cdn.test/old.xml,https://cdn.test/index.xml
          a,inner,index,https://cdn.test/inner.xml,https://cdn.test/inner.xml
          a,leaf,inner,https://cdn.test/leaf.xml,https://cdn.test/leaf.xml
          a,other,,https://cdn.test/other.xml,https://cdn.test/other.xml
    expect:
      format: csv
      rows: |
        sitemap_id,origin
        index,https://a.test
        inner,https://a.test
        leaf,https://a.test

  - name: scope_is_the_files_directory_and_for_a_child_its_origin
    model: rule_out_of_scope
    given:
      - input: ref('int_source_contexts')
        format: csv
        rows: |
          audit_id,sitemap_id,served_key,ruleset,submission_channel
          a,blog,https://a.test/blog/s.xml?page=/2/,bing,absent
          a,submitted,https://a.test/blog/s.xml,google,search_console_api
          a,local,,bing,absent
          a,declared,https://cdn.test/s.xml,sitemaps.org,absent
      - input: ref('int_listed_origins')
        format: sql
        rows: |
          select
              'a' as audit_id, 'https://a.test' as origin, true as is_declared, false as is_in_root_index,
              false as is_in_context, *
          from (values ('blog'), ('declared')) as files (sitemap_id)
      - input: ref('stg_entries')
        format: csv
        rows: |
          audit_id,sitemap_id,position,kind,origin,url_key
          a,blog,1,urlset,https://a.test,https://a.test/blog/
          a,blog,2,urlset,https://a.test,https://a.test/blog
          a,blog,3,urlset,http://a.test,http://a.test/blog/a
          a,blog,4,index,https://a.test,https://a.test/s.xml
          a,blog,5,index,https://b.test,https://b.test/blog/s.xml
          a,submitted,6,urlset,https://a.test,https://a.test/up
          a,local,7,urlset,https://b.test,https://b.test/
          a,declared,8,urlset,https://a.test,https://a.test/
    expect:
      format: csv
      rows: |
        position,code
        2,PROTOCOL_URL_OUT_OF_SCOPE
        3,PROTOCOL_URL_OUT_OF_SCOPE
        5,INDEX_CHILD_OUT_OF_SCOPE

  - name: a_file_is_on_the_wrong_host_unless_something_vouches_for_it
    model: rule_wrong_hosts
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id,allow_hosts,hosts,own_hosts
          a,[preview.test],[shop.test],"[a.test, shop.test]"
      - input: ref('int_robots_origins')
        format: csv
        rows: |
          audit_id,origin,is_read,is_missing
          a,https://b.test,true,false
          a,https://down.test,false,false
          a,http://shop.test,false,true
          a,https://shop.test,true,false
      - input: ref('int_source_contexts')
        format: csv
        rows: |
          audit_id,sitemap_id,is_fetched,requested_origin,known_origin
          a,local,false,,https://a.test
          a,nine_in_ten,false,,https://a.test
          a,unplaced,false,,
          a,robots_silent,true,https://a.test,https://a.test
          a,robots_names_it,true,https://a.test,https://a.test
          a,robots_down,true,https://a.test,https://a.test
          a,redirected,true,https://b.test,https://a.test
          a,in_hosts,true,https://a.test,https://a.test
          a,other_scheme,true,https://shop.test,https://shop.test
          a,preview,true,https://preview.test,https://preview.test
      - input: ref('int_listed_origins')
        format: sql
        rows: |
          select 'a' as audit_id, 0 as outside_base_count, false as is_in_context, *
          from (values
              ('local', 'https://b.test', 10, true), ('local', 'https://a.test', 1, false),
              ('nine_in_ten', 'https://b.test', 9, false), ('nine_in_ten', 'https://a.test', 1, false),
              ('unplaced', 'https://b.test', 1, false),
              ('robots_silent', 'https://b.test', 1, false),
              ('robots_names_it', 'https://b.test', 1, true),
              ('robots_down', 'https://down.test', 1, false),
              ('redirected', 'https://b.test', 1, false),
              ('in_hosts', 'https://shop.test', 1, false),
              ('other_scheme', 'http://shop.test', 1, false),
              ('preview', 'https://b.test', 1, false)
          ) as origins (sitemap_id, origin, entry_count, is_declared)
    expect:
      format: csv
      rows: |
        sitemap_id
        local
        robots_silent
        other_scheme

  - name: a_sitemap_line_on_another_host_is_wrong_only_for_a_file_that_no_other_line_names
    model: rule_robots_sitemap_hosts
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id,is_built_site,base_url
          a,true,https://a.test/
      - input: ref('stg_sources')
        format: csv
        rows: |
          audit_id,state,local_path,served_key
          a,read,one.xml,https://a.test/one.xml
          a,read,two.xml,https://a.test/two.xml
      - input: ref('stg_robots_files')
        rows:
          - audit_id: a
            origin: https://a.test
            sitemaps: >-
              [{line: 1, url: https://staging.test/one.xml}, {line: 2, url: https://a.test/two.xml},
              {line: 3, url: https://blog.test/two.xml}, {line: 4, url: https://blog.test/three.xml}]
    expect:
      format: csv
      rows: |
        line
        1
