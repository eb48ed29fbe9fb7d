unit_tests:
  - name: media_fail_just_past_their_counts
    model: rule_media_counts
    overrides: {vars: {max_images_per_url: 2, max_news_per_file: 1}}
    given:
      - input: ref('stg_entries')
        rows:
          - {sitemap_id: full, images: "[{loc: a}, {loc: b}]", news: "[{title: a}]"}
          - {sitemap_id: images, images: "[{loc: a}, {loc: b}, {loc: c}]"}
          - {sitemap_id: over, news: "[{title: a}]"}
          - {sitemap_id: over, news: "[{title: b}]"}
    expect:
      format: csv
      rows: |
        sitemap_id,code
        images,PROTOCOL_IMAGE_COUNT_EXCEEDED
        over,PROTOCOL_NEWS_COUNT_EXCEEDED

  - name: video_fields_fail_just_past_their_limits
    model: rule_video_fields
    given:
      - input: ref('stg_entries')
        rows:
          - {position: 1, video: "[{duration_raw: 28800, duration: 28800, rating_raw: 5.0}]"}
          - {position: 2, video: "[{duration_raw: 28801, duration: 28801, rating_raw: 5.1}]"}
          - {position: 3, video: "[{duration_raw: 1, duration: 1}, {duration_raw: 0, duration: 0}]"}
    expect:
      format: csv
      rows: |
        position,part,detail
        2,video:1,duration
        2,video:1,rating
        3,video:2,duration

  - name: a_news_language_has_no_region_but_for_chinese
    model: rule_news_fields
    given:
      - input: ref('stg_entries')
        rows:
          - {news: "[{publication_language: zh-cn}, {publication_language: en-US}]"}
    expect:
      format: csv
      rows: |
        part,detail
        news:2,language

  - name: an_image_without_a_loc_is_left_to_the_schema
    model: rule_unusable_images
    given:
      - input: ref('stg_entries')
        rows:
          - {images: "[{loc: https://a.test/a.jpg, loc_key: a}, {loc: /a.jpg}, {title: Cup}]"}
    expect:
      format: csv
      rows: |
        part
        image:2

  - name: a_video_needs_one_address_and_lasts_through_its_expiration_day
    model: rule_unusable_videos
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id,started_at
          a,2025-06-02 12:00:00+00
      - input: ref('stg_entries')
        rows:
          - {audit_id: a, position: 1, video: "[{content_loc: ftp://a.test/v, expiration_date: 2025-06-02}]"}
          - {audit_id: a, position: 2, video: "[{title: Tea}]"}
          - {audit_id: a, position: 3, video: "[{player_loc: https://a.test/v, thumbnail_loc: //a.test/t}]"}
          - {audit_id: a, position: 4, video: "[{player_loc: https://a.test/v, expiration_date: 2025-05-31}]"}
    expect:
      format: csv
      rows: |
        position,detail
        2,video:content_loc
        3,video:thumbnail_loc
        4,video:expiration_date

  - name: an_article_is_too_old_only_at_a_live_site
    model: rule_unusable_articles
    given:
      - input: ref('stg_sources')
        format: csv
        rows: |
          audit_id,sitemap_id,fetched_at
          a,live,2025-06-04 12:00:00+00
          a,local,
      - input: ref('stg_entries')
        format: csv
        rows: |
          audit_id,sitemap_id,position,news
          a,live,1,"[{publication_date: 2025-06-02T12:00:00Z, publication_date_raw: 2025-06-02T12:00Z}]"
          a,live,2,"[{publication_date: 2025-06-02T11:59:00Z, publication_date_raw: 2025-06-02T11:59Z}]"
          a,live,3,"[{publication_date: 2025-06-02T00:00:00Z, publication_date_raw: 2025-06-02}]"
          a,local,4,"[{publication_date: 2008-12-23T00:00:00Z, publication_date_raw: 2008-12-23}]"
    expect:
      format: csv
      rows: |
        position
        2

  - name: only_a_404_or_a_410_says_that_an_image_does_not_exist
    model: rule_broken_media
    given:
      - input: ref('stg_media_checks')
        format: csv
        rows: |
          audit_id,url,status,error_class,is_carried
          a,/gone.jpg,404,http_status,false
          a,/guarded.jpg,403,http_status,false
      - {input: ref('int_outages'), format: sql, rows: "select '' as audit_id"}
      - {input: ref('stg_audits'), rows: []}
      - input: ref('stg_entries')
        format: sql
        rows: |
          select
            'a' as audit_id, 's' as sitemap_id, 1 as position, '/' as loc, '/' as url_key, 1 as line,
            [{loc: '/guarded.jpg'}, {loc: '/gone.jpg'}] as images, [{thumbnail_loc: '/unchecked.jpg'}] as video
    expect:
      rows: [{excerpt: /gone.jpg, item_count: 1}]
