unit_tests:
  - name: a_lastmod_is_judged_as_written
    model: rule_lastmod_formats
    given:
      - input: ref('stg_entries')
        format: csv
        rows: |
          position,kind,lastmod_raw,lastmod
          1,urlset,2025-05-04T12:00+02:00,2025-05-04
          2,urlset,2025-05-04T12:00:00,2025-05-04
          3,urlset,2025-02-30,
          4,urlset,2025-05,2025-05-01
          5,rss2.0,"Sun, 04 May 2025 12:00:00 GMT",2025-05-04
    expect:
      format: csv
      rows: |
        position,code
        2,PROTOCOL_LASTMOD_INVALID
        3,PROTOCOL_LASTMOD_INVALID
        4,PROTOCOL_LASTMOD_DATE_ONLY

  - name: a_lastmod_is_implausible_beyond_what_a_time_zone_explains
    model: rule_implausible_lastmods
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id,finished_at
          a,2025-06-01 12:00:00+00
      - input: ref('stg_entries')
        format: csv
        rows: |
          audit_id,position,lastmod
          a,1,2025-06-02 12:00:00+00
          a,2,2025-06-02 12:00:01+00
          a,3,1991-01-01 00:00:00+09
          a,4,1990-12-31 00:00:00+00
    expect:
      format: csv
      rows: |
        position
        2
        4

  - name: a_changefreq_is_in_lower_case
    model: rule_changefreqs
    given:
      - input: ref('stg_entries')
        format: csv
        rows: |
          position,changefreq
          1,never
          2,Daily
          3,
    expect:
      format: csv
      rows: |
        position
        2

  - name: a_priority_that_is_no_number_is_left_to_the_schema
    model: rule_priorities
    given:
      - input: ref('stg_entries')
        format: csv
        rows: |
          position,priority_raw,priority
          1,1.0,1
          2,1.01,
          3,-0.1,
          4,high,
    expect:
      format: csv
      rows: |
        position
        2
        3

  - name: only_yandex_limits_the_size_of_a_tag
    model: rule_tag_sizes
    overrides: {vars: {yandex_max_loc_bytes: 5, yandex_max_field_bytes: 3}}
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id,ruleset
          yandex,yandex
          google,google
      - input: ref('stg_entries')
        format: csv
        rows: |
          audit_id,kind,loc,lastmod_raw
          yandex,urlset,/1234,2025
          google,urlset,/1234,2025
    expect:
      format: csv
      rows: |
        audit_id,detail
        yandex,lastmod
