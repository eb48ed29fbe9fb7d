unit_tests:
  - name: a_loc_needs_a_scheme_and_a_host
    model: rule_unusable_locs
    given:
      - input: ref('stg_entries')
        format: csv
        rows: |
          position,loc,url
          1,/a,
          2,HTTPS://,
          3,https://a.test,https://a.test
          4,,
    expect:
      format: csv
      rows: |
        position,code
        1,PROTOCOL_URL_NOT_ABSOLUTE
        2,PROTOCOL_URL_NO_HOST

  - name: addresses_fail_just_past_the_length_limits
    model: rule_long_locs
    overrides: {vars: {max_url_length: 20, yandex_max_decoded_url_length: 20}}
    given:
      - input: ref('stg_entries')
        format: csv
        rows: |
          position,kind,url
          1,urlset,https://a.test/12345
          2,urlset,https://a.test/123456
          3,text,https://a.test/1234%20
    expect:
      format: csv
      rows: |
        position,code
        2,PROTOCOL_URL_TOO_LONG
        2,PROTOCOL_URL_DECODED_TOO_LONG
        3,PROTOCOL_TEXT_URL_TOO_LONG

  - name: each_odd_character_has_its_code
    model: rule_loc_characters
    given:
      - input: ref('stg_entries')
        format: csv
        rows: |
          position,url
          1,https://a.test/%2f
          2,https://a.test/%2
          3,https://a.test/a b
          4,https://a.test/@a
          5,https://u@a.test/#
    expect:
      format: csv
      rows: |
        position,code
        2,PROTOCOL_URL_INVALID_ESCAPE
        3,PROTOCOL_URL_NOT_ESCAPED
        5,PROTOCOL_URL_USERINFO
        5,PROTOCOL_URL_FRAGMENT

  - name: a_development_host_is_fine_where_it_serves_the_file_or_is_allowed
    model: rule_development_hosts
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id,allow_hosts
          a,[10.0.0.5]
      - input: ref('int_source_contexts')
        format: csv
        rows: |
          audit_id,sitemap_id,known_origin
          a,local,
          a,served,http://localhost:3000
      - input: ref('stg_entries')
        format: csv
        rows: |
          audit_id,sitemap_id,position,origin
          a,local,1,http://localhost:8080
          a,served,2,http://shop.local
          a,served,3,http://localhost:8080
          a,local,4,http://10.0.0.5
          a,local,5,https://localhost.example.com
    expect:
      format: csv
      rows: |
        position
        1
        2

  - name: a_placeholder_is_spared_once_its_page_proves_real
    model: rule_placeholders
    given:
      - input: ref('int_listed_urls')
        format: csv
        rows: |
          audit_id,position,url_key
          a,1,https://a.test/[slug]
          a,2,https://a.test/gone/null
          a,3,https://a.test/soft/null
          a,4,https://a.test/real/null
          a,5,https://a.test/nullable
      - input: ref('int_page_checks')
        format: csv
        rows: |
          audit_id,url_key,is_ok,state
          a,https://a.test/gone/null,false,error
          a,https://a.test/soft/null,true,soft_404
          a,https://a.test/real/null,true,fine
    expect:
      format: csv
      rows: |
        position
        1
        2
        3

  - name: two_slashes_count_only_in_the_own_path
    model: rule_empty_segments
    given:
      - input: ref('stg_entries')
        format: csv
        rows: |
          position,url_key
          1,https://a.test//a
          2,https://a.test/a//https://b.test/
          3,https://a.test/web/https://b.test//a
          4,https://a.test/?to=//b.test
    expect:
      format: csv
      rows: |
        position
        1
        2

  - name: a_parameter_that_may_choose_content_must_look_like_a_token
    model: rule_tracking_parameters
    given:
      - input: ref('int_listed_urls')
        format: csv
        rows: |
          position,url_key
          1,https://a.test/?p=1&utm_source=feed
          2,https://a.test/?sid=0123456789abcdef0123456789abcdef
          3,https://a.test/?sid=42
          4,https://a.test/?q=utm_source
    expect:
      format: csv
      rows: |
        position
        1
        2

  - name: a_percent_sign_of_its_own_is_not_encoded_twice
    model: rule_double_encodings
    given:
      - input: ref('stg_entries')
        rows: [{url: "https://a.test/gr%25C3%25BCn"}, {url: "https://a.test/100%25-leaf"}]
      - {input: ref('stg_sources'), rows: []}
      - {input: ref('int_known_pages'), rows: []}
    expect:
      rows: [{url: "https://a.test/gr%25C3%25BCn"}]
