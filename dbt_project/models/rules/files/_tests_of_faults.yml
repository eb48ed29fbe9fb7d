unit_tests:
  - name: faults_of_one_element_are_one_finding_and_broken_xml_is_two
    model: rule_damaged_files
    given:
      - input: ref('stg_sources')
        format: csv
        rows: |
          audit_id,sitemap_id,kind
          a,xml,urlset
          a,text,text
      - input: ref('stg_faults')
        format: csv
        rows: |
          audit_id,sitemap_id,kind,element,line,detail
          a,xml,schema,priority,7,Later.
          a,xml,schema,priority,3,Wrong.
          a,xml,not_well_formed,,9,Cut.
          a,text,invalid_bytes,,1,Bytes.
          a,text,blank_line,,2,Blank.
    expect:
      format: csv
      rows: |
        code,line,message
        SCHEMA_INVALID,3,Wrong. This is the first of 2 such faults.
        SCHEMA_INVALID,9,Cut.
        XML_MALFORMED,9,Cut.
        ENCODING_INVALID_BYTES,1,Bytes.

  - name: google_takes_an_empty_news_sitemap_unless_the_site_lists_nothing_else
    model: rule_empty_news_files
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id,ruleset,searched,is_folder,distinct_url_count
          protocol,sitemaps.org,false,false,0
          one_file,google,false,false,0
          empty_site,google,true,false,0
      - input: ref('stg_sources')
        format: csv
        rows: |
          audit_id,sitemap_id,final_url
          protocol,news,/news.xml
          one_file,main,/sitemap.xml
          empty_site,news,/news.xml
          empty_site,main,/sitemap.xml
      - input: ref('stg_faults')
        format: csv
        rows: |
          audit_id,sitemap_id,kind
          protocol,news,no_articles
          one_file,main,no_articles
          empty_site,news,no_articles
          empty_site,main,no_articles
    expect:
      format: csv
      rows: |
        audit_id,sitemap_id
        protocol,news
        empty_site,main

  - name: each_blank_line_is_a_finding
    model: rule_blank_lines
    given:
      - input: ref('stg_faults')
        format: csv
        rows: |
          kind,line
          invalid_bytes,1
          blank_line,2
          blank_line,4
    expect:
      format: csv
      rows: |
        line
        2
        4
