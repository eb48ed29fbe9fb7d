unit_tests:
  - name: a_file_needs_two_valid_dates_and_a_day_is_near_its_download
    model: int_file_lastmods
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
      - input: ref('int_listed_urls')
        format: csv
        rows: |
          audit_id,sitemap_id,kind,lastmod_raw,lastmod
          a,single,urlset,2025-06-02,2025-06-02
          a,same,urlset,2024,2024-01-01
          a,same,urlset,2024-01-01,2024-01-01
          a,same,urlset,,
          a,day_apart,urlset,2025-06-01,2025-06-01
          a,day_apart,urlset,2025-06-03,2025-06-03
          a,second_more,urlset,2025-06-02,2025-06-02
          a,second_more,urlset,2025-06-03T00:00:01Z,2025-06-03 00:00:01
    expect:
      format: csv
      rows: |
        sitemap_id,dated_count,commonest_count,fresh_count
        same,2,2,
        day_apart,2,1,2
        second_more,2,1,1

  - name: identical_dates_must_reach_the_share
    model: rule_identical_lastmods
    given:
      - input: ref('int_file_lastmods')
        format: sql
        rows: |
          select 'a' as audit_id, '2025' as commonest, *
          from (values ('all', 1, 4, 4), ('most', 1, 4, 3), ('enough', 0.75, 4, 3))
              as files (sitemap_id, min_share, dated_count, commonest_count)
    expect:
      format: csv
      rows: |
        sitemap_id
        all
        enough

  - name: dates_are_generated_near_the_download_or_in_one_burst
    model: rule_generated_lastmods
    overrides: {vars: {min_burst_lastmods: 2}}
    given:
      - input: ref('int_file_lastmods')
        format: sql
        rows: |
          select 'a' as audit_id, '2025' as commonest, *
          from (values
              ('fresh', 1, 2, 3600, 2), ('burst', 1, 2, 600, null), ('spread', 1, 2, 601, null),
              ('same', 1, 2, 0, null), ('mostly', 0.6, 3, 86400, null)
          ) as files (sitemap_id, min_share, dated_count, span_seconds, fresh_count)
      - input: ref('int_listed_urls')
        format: csv
        rows: |
          audit_id,sitemap_id,lastmod_raw,lastmod
          a,burst,2025-06-01T08:00Z,2025-06-01 08:00:00
          a,burst,2025-06-01T08:10Z,2025-06-01 08:10:00
          a,spread,2025-06-01T08:00Z,2025-06-01 08:00:00
          a,spread,2025-06-01T08:10:01Z,2025-06-01 08:10:01
          a,same,2025-06-01,2025-06-01
          a,same,2025-06-01,2025-06-01
          a,mostly,2025-06-01T08:00Z,2025-06-01 08:00:00
          a,mostly,2025-06-01T08:01Z,2025-06-01 08:01:00
          a,mostly,2025-06-02T08:00Z,2025-06-02 08:00:00
    expect:
      format: csv
      rows: |
        sitemap_id
        fresh
        burst
        mostly
