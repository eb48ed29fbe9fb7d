unit_tests:
  - name: duplicates_name_the_earlier_entry_and_spare_feeds_and_other_audits
    model: rule_duplicates
    given:
      - input: ref('stg_sources')
        format: csv
        rows: |
          audit_id,sitemap_id,ordinal,final_url
          a,one,1,/one.xml
          a,two,2,/two.xml
          a,feed,3,/feed.xml
          b,one,1,/one.xml
      - input: ref('stg_entries')
        format: csv
        rows: |
          audit_id,sitemap_id,kind,position,url,url_key
          a,one,urlset,1,/p,/p
          a,one,urlset,2,/p,/p
          a,one,urlset,3,/p#top,/p
          a,one,urlset,4,/p/,/p/
          a,two,urlset,1,/p,/p
          a,feed,rss2.0,1,/p,/p
          b,one,urlset,1,/p,/p
    expect:
      format: csv
      rows: |
        sitemap_id,position,code,message
        one,2,PROTOCOL_DUPLICATE_LOC,/p repeats entry 1.
        one,3,PROTOCOL_URL_EQUIVALENT,/p#top and entry 1 both name /p.
        two,1,URL_IN_SEVERAL_SITEMAPS,/p is also listed in /one.xml.
