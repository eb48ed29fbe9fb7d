unit_tests:
  - name: locs_are_judged_at_the_length_limit_and_a_relative_one_no_further
    model: rule_locs
    overrides: {vars: {max_url_length: 20}}
    given:
      - input: ref('stg_entries')
        format: csv
        rows: |
          position,kind,loc,url
          1,urlset,https://a.test/12345,valid
          2,urlset,https://a.test/123456,valid
          3,text,https://a.test/123456,valid
          4,urlset,/a b#c,
          5,urlset,https://,
          6,urlset,https://a.test/%2f,valid
          7,urlset,https://a.test/%2,valid
          8,urlset,https://a.test/a b,valid
          9,urlset,https://a.test/@a,valid
          10,urlset,https://u@a.test/#,valid
    expect:
      format: csv
      rows: |
        position,code
        2,PROTOCOL_URL_TOO_LONG
        3,PROTOCOL_TEXT_URL_TOO_LONG
        4,PROTOCOL_URL_NOT_ABSOLUTE
        5,PROTOCOL_URL_NO_HOST
        7,PROTOCOL_URL_INVALID_ESCAPE
        8,PROTOCOL_URL_NOT_ESCAPED
        10,PROTOCOL_URL_USERINFO
        10,PROTOCOL_URL_FRAGMENT

  - name: fields_are_judged_as_written
    model: rule_fields
    given:
      - {input: ref('stg_audits'), rows: []}
      - input: ref('stg_entries')
        format: csv
        rows: |
          position,kind,lastmod_raw,lastmod,changefreq,priority_raw,priority
          1,urlset,2025-05-04T12:00+02:00,2025-05-04,never,1.0,1
          2,urlset,2025-05-04T12:00:00,2025-05-04,,,
          3,urlset,2025-02-30,,,,
          4,urlset,2025-05,2025-05-01,,,
          5,rss2.0,"Sun, 04 May 2025 12:00:00 GMT",2025-05-04,,,
          6,urlset,,,Daily,,
          7,urlset,,,,1.01,
          8,urlset,,,,-0.1,
          9,urlset,,,,high,
    expect:
      format: csv
      rows: |
        position,code
        2,PROTOCOL_LASTMOD_INVALID
        3,PROTOCOL_LASTMOD_INVALID
        4,PROTOCOL_LASTMOD_DATE_ONLY
        6,PROTOCOL_CHANGEFREQ_INVALID
        7,PROTOCOL_PRIORITY_OUT_OF_RANGE
        8,PROTOCOL_PRIORITY_OUT_OF_RANGE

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

  - name: scope_is_the_files_directory_and_for_a_child_its_origin
    model: rule_scope
    given:
      - input: ref('int_source_contexts')
        format: csv
        rows: |
          audit_id,sitemap_id,served_key,ruleset,submission_channel,authority_evidence
          a,blog,https://a.test/blog/s.xml?page=/2/,bing,absent,absent
          a,submitted,https://a.test/blog/s.xml,google,search_console_api,absent
          a,local,,bing,absent,absent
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
    expect:
      format: csv
      rows: |
        position,code
        2,PROTOCOL_URL_OUT_OF_SCOPE
        3,PROTOCOL_URL_OUT_OF_SCOPE
        5,INDEX_CHILD_OUT_OF_SCOPE

  - name: extensions_fail_just_past_their_limits
    model: rule_extensions
    overrides: {vars: {max_images_per_url: 2, max_news_per_file: 1}}
    given:
      - input: ref('stg_entries')
        rows:
          - {position: 1, video: "[{duration_raw: 28800, duration: 28800, rating_raw: 5.0}]"}
          - {position: 2, video: "[{duration_raw: 28801, duration: 28801, rating_raw: 5.1}]"}
          - {position: 3, video: "[{duration_raw: 1, duration: 1}, {duration_raw: 0, duration: 0}]"}
          - {position: 4, images: "[{loc: a}, {loc: b}]"}
          - {position: 5, images: "[{loc: a}, {loc: b}, {loc: c}]"}
          - {position: 6, sitemap_id: full, news: "[{publication_language: zh-cn}]"}
          - {position: 7, sitemap_id: over, news: "[{publication_language: en}, {publication_language: en-US}]"}
    expect:
      format: csv
      rows: |
        position,code,part,detail
        2,PROTOCOL_VIDEO_FIELD_INVALID,video:1,duration
        2,PROTOCOL_VIDEO_FIELD_INVALID,video:1,rating
        3,PROTOCOL_VIDEO_FIELD_INVALID,video:2,duration
        5,PROTOCOL_IMAGE_COUNT_EXCEEDED,,
        7,PROTOCOL_NEWS_FIELD_INVALID,news:2,language
        ,PROTOCOL_NEWS_COUNT_EXCEEDED,,

  - name: a_hreflang_value_gets_the_first_code_that_fits
    model: rule_hreflang_links
    given:
      - input: ref('stg_entries')
        rows:
          - position: 1
            alternates: >-
              [{rel: alternate, hreflang: x-default, href: h:a, href_key: a},
              {rel: alternate, hreflang: es-419, href: h:a, href_key: a},
              {rel: alternate, hreflang: zh-Hant-TW, href: h:a, href_key: a},
              {rel: alternate, hreflang: X_Default, href: h:a, href_key: a},
              {rel: alternate, hreflang: en_US, href: h:a, href_key: a},
              {rel: alternate, hreflang: english, href: h:a, href_key: a},
              {rel: alternate, hreflang: en-gb, href: h:a, href_key: a},
              {rel: alternate, hreflang: es-419, href: h:a, href_key: a}]
          - {position: 2, alternates: "[{rel: alternate, hreflang: en, href: /en}]"}
    expect:
      format: csv
      rows: |
        position,part,code
        1,link:4,HREFLANG_XDEFAULT_INVALID
        1,link:5,HREFLANG_SEPARATOR_INVALID
        1,link:6,HREFLANG_FORMAT_INVALID
        1,link:7,HREFLANG_NONSTANDARD_CASE
        1,link:8,HREFLANG_DUPLICATE
        2,link:1,HREFLANG_HREF_RELATIVE
        2,,HREFLANG_XDEFAULT_MISSING

  - name: an_alternate_must_be_returned_only_by_a_page_that_is_listed
    model: rule_hreflang_clusters
    given:
      - input: ref('int_listed_urls')
        format: csv
        rows: |
          sitemap_id,loc,alternates
          one,/en,"[{hreflang: en, href: /en}, {hreflang: x-default, href: /en}, {hreflang: de, href: /de}]"
          one,/de,"[{hreflang: de, href: /de}, {hreflang: fr, href: /fr}, {hreflang: it, href: /unlisted}]"
          one,/nl,"[{hreflang: es, href: /unlisted}]"
          two,/fr,
    expect:
      format: csv
      rows: |
        url,code,detail
        /en,HREFLANG_NON_RECIPROCAL,/de
        /de,HREFLANG_NON_RECIPROCAL_ACROSS_FILES,/fr
        /nl,HREFLANG_MISSING_SELF_REFERENCE,
        /unlisted,HREFLANG_INCONSISTENT_LANGUAGE,
