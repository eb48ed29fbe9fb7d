unit_tests:
  - name: a_nested_index_is_reported_once
    model: rule_index_children
    given:
      - input: ref('stg_sources')
        format: csv
        rows: |
          requested_url,provenance,state,kind,error_class
          /top,seed,read,index,
          /inner,child-of-index,read,index,
          /again,child-of-index,duplicate,index,
          /deep,child-of-index,pending,,depth_exceeded
    expect:
      format: csv
      rows: |
        url,code
        /inner,SITEMAP_INDEX_NESTED
        /deep,INDEX_DEPTH_EXCEEDED

  - name: a_cycle_stands_in_the_index_that_leads_back
    model: rule_index_cycles
    given:
      - input: ref('stg_tree')
        format: csv
        rows: |
          parent_sitemap_id,sitemap_url,reason
          inner,/top,cycle
          top,/again,duplicate
    expect:
      format: csv
      rows: |
        sitemap_id,url
        inner,/top

  - name: a_cap_is_reported_once_wherever_it_was_met
    model: rule_index_caps
    given:
      - input: ref('stg_sources')
        format: csv
        rows: |
          audit_id,sitemap_id,parent_sitemap_id,ordinal,requested_url,error_class
          a,top,,1,/top,
          a,over,top,2,/over,child_budget
          a,further,top,3,/further,child_budget
          a,second,,4,/second,url_budget
          a,third,,5,/third,url_budget
    expect:
      format: csv
      rows: |
        sitemap_id,url,code
        top,/top,INDEX_CHILD_COUNT_EXCEEDED
        second,/second,INDEX_TOTAL_URLS_EXCEEDED
