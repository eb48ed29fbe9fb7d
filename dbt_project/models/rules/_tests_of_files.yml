unit_tests:
  - name: sources_fail_past_the_limits_and_a_second_address_is_not_judged_again
    model: rule_sources
    given:
      - input: ref('stg_sources')
        format: csv
        rows: |
          sitemap_id,state,kind,entry_count,file_size,error_class,provenance,redirect_chain
          at_limits,read,urlset,50000,52428800,,seed,[]
          many,read,text,50001,1,,seed,[]
          large,read,urlset,1,52428801,,seed,[]
          long_index,read,index,50001,1,,seed,[]
          slow,failed,,,,timeout,seed,[]
          missing,failed,,,,http_status,robots,[]
          capped,pending,,,,url_budget,robots,[]
          declared_twice,duplicate,urlset,50001,1,,robots,"[/old, /new]"
          guessed_twice,duplicate,urlset,50001,1,,guessed-path,"[/old, /new]"
          cookie,read,urlset,1,1,,seed,"[/same, /login, /same]"
    expect:
      format: csv
      rows: |
        sitemap_id,code
        many,PROTOCOL_URL_COUNT_EXCEEDED
        large,PROTOCOL_SIZE_EXCEEDED
        slow,FETCH_TIMEOUT
        missing,FETCH_FAILED
        declared_twice,SITEMAP_REDIRECTED

  - name: faults_of_one_element_are_one_finding_and_broken_xml_is_two
    model: rule_faults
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
          a,text,blank_line,,4,Blank.
    expect:
      format: csv
      rows: |
        code,line,message
        SCHEMA_INVALID,3,Wrong. This is the first of 2 such faults.
        SCHEMA_INVALID,9,Cut.
        XML_MALFORMED,9,Cut.
        ENCODING_INVALID_BYTES,1,Bytes.
        PROTOCOL_TEXT_BLANK_LINE,2,Blank.
        PROTOCOL_TEXT_BLANK_LINE,4,Blank.

  - name: lastmod_patterns_need_two_dates_and_all_of_them
    model: rule_lastmod_patterns
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id
          a
      - input: ref('stg_sources')
        format: csv
        rows: |
          audit_id,sitemap_id,downloaded_at
          a,single,2025-06-02
          a,same,
          a,day_apart,2025-06-02
          a,second_more,2025-06-02
      - input: ref('stg_entries')
        format: csv
        rows: |
          audit_id,sitemap_id,kind,loc,lastmod_raw,lastmod
          a,single,urlset,/1,2025-06-02,2025-06-02
          a,same,urlset,/1,2024,2024-01-01
          a,same,urlset,/2,2024-01-01,2024-01-01
          a,same,urlset,/3,,
          a,day_apart,urlset,/1,2025-06-01,2025-06-01
          a,day_apart,urlset,/2,2025-06-03,2025-06-03
          a,second_more,urlset,/1,2025-06-02,2025-06-02
          a,second_more,urlset,/2,2025-06-03T00:00:01Z,2025-06-03 00:00:01
    expect:
      format: csv
      rows: |
        sitemap_id,code
        same,PROTOCOL_LASTMOD_ALL_IDENTICAL
        day_apart,PROTOCOL_LASTMOD_LOOKS_GENERATED

  - name: indexes_report_a_cap_once_wherever_it_was_met
    model: rule_indexes
    given:
      - input: ref('stg_sources')
        format: csv
        rows: |
          audit_id,sitemap_id,parent_sitemap_id,ordinal,requested_url,provenance,state,kind,error_class
          a,top,,1,/top,seed,read,index,
          a,inner,top,2,/inner,child-of-index,read,index,
          a,again,top,3,/again,child-of-index,duplicate,index,
          a,deep,inner,4,/deep,child-of-index,pending,,depth_exceeded
          a,over,top,5,/over,child-of-index,pending,,child_budget
          a,further,top,6,/further,child-of-index,pending,,child_budget
          a,second,,7,/second,robots,pending,,url_budget
          a,third,,8,/third,robots,pending,,url_budget
      - input: ref('stg_tree')
        format: csv
        rows: |
          audit_id,parent_sitemap_id,sitemap_url,reason
          a,inner,/top,cycle
          a,top,/again,duplicate
    expect:
      format: csv
      rows: |
        sitemap_id,url,code
        inner,/inner,SITEMAP_INDEX_NESTED
        deep,/deep,INDEX_DEPTH_EXCEEDED
        inner,/top,INDEX_CYCLE_DETECTED
        top,/top,INDEX_CHILD_COUNT_EXCEEDED
        second,/second,INDEX_TOTAL_URLS_EXCEEDED
