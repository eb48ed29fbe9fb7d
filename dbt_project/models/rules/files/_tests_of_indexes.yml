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

  - name: a_child_repeats_its_siblings_with_over_half_of_its_urls
    model: rule_repeated_children
    given:
      - input: ref('stg_sources')
        format: csv
        rows: |
          audit_id,sitemap_id,requested_url,ordinal,provenance,state,kind
          a,first,/first.xml,1,child-of-index,read,urlset
          a,again,/again.xml,2,child-of-index,read,urlset
          a,half,/half.xml,3,child-of-index,read,urlset
      - input: ref('int_listed_urls')
        format: sql
        rows: |
          select
            'a' as audit_id, sitemap_id, unnest(keys) as url_key, null::int as news, null::int as images,
            null::int as video
          from (values ('first', ['1', '2', '3']), ('again', ['1', '2', '4']), ('half', ['1', '2', '5', '6']))
            as files (sitemap_id, keys)
    expect:
      rows: [{sitemap_id: again}]

  - name: an_index_may_date_a_child_up_to_a_day_early
    model: rule_index_lastmods
    given:
      - {input: ref('stg_audits'), rows: [{audit_id: a, started_at: "2026-04-01"}]}
      - input: ref('stg_sources')
        format: csv
        rows: |
          audit_id,sitemap_id,parent_sitemap_id,requested_url,requested_key,state
          a,index,,/index.xml,/index.xml,read
          a,behind,index,/behind.xml,/behind.xml,read
          a,close,index,/close.xml,/close.xml,read
      - input: ref('stg_entries')
        format: csv
        rows: |
          audit_id,sitemap_id,kind,url_key,lastmod,lastmod_raw
          a,index,index,/behind.xml,2026-03-01 10:00:00+00,2026-03-01T10:00:00Z
          a,index,index,/close.xml,2026-03-02 10:00:00+00,2026-03-02T10:00:00Z
      - input: ref('int_listed_urls')
        format: csv
        rows: |
          audit_id,sitemap_id,kind,lastmod,lastmod_raw
          a,behind,urlset,2026-03-03 09:00:00+00,2026-03-03T09:00:00Z
          a,close,urlset,2026-03-03 09:00:00+00,2026-03-03T09:00:00Z
      - {input: ref('rule_generated_lastmods'), format: sql, rows: "select '' as audit_id, '' as sitemap_id"}
    expect:
      rows: [{sitemap_id: behind}]
