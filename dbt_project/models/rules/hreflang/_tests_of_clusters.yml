unit_tests:
  - name: a_page_must_be_among_its_own_alternates
    model: rule_hreflang_self_references
    given:
      - input: ref('int_listed_urls')
        format: csv
        rows: |
          audit_id,sitemap_id,position,loc
          a,one,1,/en
          a,one,2,/nl
      - input: ref('int_alternate_links')
        format: sql
        rows: |
          select
              *, href as href_key, null::varchar as spelling, 1 as line, row_number() over () as link_number,
              if(loc like '%/en', 1, 2) as position, hash(audit_id, sitemap_id) as file_hash,
              hash('a.test') as host_hash,
              hash(audit_id, hash(loc, ' ' || loc)) as page_hash, hash(audit_id, hash(href, ' ' || href)) as target_hash
          from (values
              ('a', 'one', '/en', 'en', '/en'), ('a', 'one', '/en', 'nl', '/nl'),
              ('a', 'one', '/nl', 'en', '/en'), ('a', 'one', '/nl', 'de', '/de')
          ) as links (audit_id, sitemap_id, loc, language, href)
    expect:
      format: csv
      rows: |
        url
        /nl

  - name: an_alternate_must_be_returned_only_by_a_page_that_is_listed
    model: rule_hreflang_returns
    given:
      - {input: ref('stg_pages'), rows: []}
      - input: ref('int_listed_urls')
        format: csv
        rows: |
          audit_id,sitemap_id,position,loc
          a,one,1,/en
          a,one,2,/de
          a,two,1,/fr
      - input: ref('int_alternate_links')
        format: sql
        rows: |
          select
              *, href as href_key, null::varchar as spelling, 1 as line, row_number() over () as link_number,
              if(loc like '%/en', 1, 2) as position, hash(audit_id, sitemap_id) as file_hash,
              hash('a.test') as host_hash,
              hash(audit_id, hash(loc, ' ' || loc)) as page_hash, hash(audit_id, hash(href, ' ' || href)) as target_hash
          from (values
              ('a', 'one', '/en', 'en', '/en'), ('a', 'one', '/en', 'de', '/de'),
              ('a', 'one', '/de', 'fr', '/fr'), ('a', 'one', '/de', 'it', '/unlisted')
          ) as links (audit_id, sitemap_id, loc, language, href)
    expect:
      format: csv
      rows: |
        url,code,excerpt
        /en,HREFLANG_NON_RECIPROCAL,/de
        /de,HREFLANG_NON_RECIPROCAL_ACROSS_FILES,/fr

  - name: google_lets_one_page_serve_the_regions_of_one_language
    model: rule_hreflang_languages
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id,ruleset
          protocol,sitemaps.org
          google,google
      - input: ref('stg_sources')
        rows: [{audit_id: protocol, sitemap_id: one}, {audit_id: google, sitemap_id: one}]
      - input: ref('int_alternate_links')
        format: sql
        rows: |
          select
              *, href as href_key, null::varchar as spelling, 1 as line, row_number() over () as link_number,
              if(loc like '%/en', 1, 2) as position, hash(audit_id, sitemap_id) as file_hash,
              hash('a.test') as host_hash,
              hash(audit_id, hash(loc, ' ' || loc)) as page_hash, hash(audit_id, hash(href, ' ' || href)) as target_hash
          from (values
              ('protocol', 'one', '/', 'en-gb', '/en'), ('protocol', 'one', '/', 'en-us', '/en'),
              ('protocol', 'one', '/', 'fr', '/fr'), ('protocol', 'one', '/', 'fr-ca', '/fr'),
              ('google', 'one', '/', 'en-gb', '/en'), ('google', 'one', '/', 'en-us', '/en'),
              ('google', 'one', '/', 'de', '/de'), ('google', 'one', '/', 'nl', '/de')
          ) as links (audit_id, sitemap_id, loc, language, href)
    expect:
      format: csv
      rows: |
        audit_id,url
        protocol,/en
        google,/de

  - name: an_own_alternate_needs_an_entry_or_a_link_back
    model: rule_hreflang_unlisted
    given:
      - input: ref('stg_audits')
        format: csv
        rows: |
          audit_id,is_complete,searched,is_folder
          site,true,true,false
          partial,false,true,false
          one_file,true,false,false
      - input: ref('int_listed_urls')
        format: csv
        rows: |
          audit_id,sitemap_id,position,url_key
          site,one,1,https://a.test/en
          partial,one,1,https://a.test/en
          one_file,one,1,https://a.test/en
      - input: ref('stg_sources')
        format: csv
        rows: |
          audit_id,sitemap_id
          site,one
          partial,one
          one_file,one
      - input: ref('stg_pages')
        format: csv
        rows: |
          audit_id,url_key,alternates
          site,https://a.test/de,[{url_key: https://a.test/en}]
      - input: ref('int_alternate_links')
        format: sql
        rows: |
          select
              *, href as href_key, null::varchar as spelling, 1 as line, row_number() over () as link_number,
              if(loc like '%/en', 1, 2) as position, hash(audit_id, sitemap_id) as file_hash,
              hash('a.test') as host_hash,
              hash(audit_id, hash(loc, ' ' || loc)) as page_hash, hash(audit_id, hash(href, ' ' || href)) as target_hash
          from (values
              ('site', 'one', 'https://a.test/en', 'en', 'https://a.test/en'),
              ('site', 'one', 'https://a.test/en', 'sv', 'https://a.test/sv'),
              ('site', 'one', 'https://a.test/en', 'de', 'https://a.test/de'),
              ('site', 'one', 'https://a.test/en', 'fr', 'https://b.test/fr'),
              ('site', 'one', 'https://a.test/en', null, 'https://a.test/'),
              ('partial', 'one', 'https://a.test/en', 'sv', 'https://a.test/sv'),
              ('one_file', 'one', 'https://a.test/en', 'sv', 'https://a.test/sv')
          ) as links (audit_id, sitemap_id, loc, language, href)
    expect:
      format: csv
      rows: |
        audit_id,excerpt
        site,https://a.test/sv
