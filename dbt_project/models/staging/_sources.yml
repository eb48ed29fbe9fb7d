# Generated from sitemap_ingest/contracts by `make generate`.

sources:
- name: sitemap_audit
  schema: raw
  description: The audits in this build.
  tables:
  - name: batch
    description: One row per audit in this build.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'Names the audit, among those of all sites.', data_type: VARCHAR}
    - {name: is_new, description: False for an audit that history already holds and is only judged again., data_type: BOOLEAN}
    - {name: is_latest, description: Whether it is its site's latest in this build., data_type: BOOLEAN}
  - name: audits
    description: 'One row per audit: when it ran, the settings it is judged under, and what it knew of the past.'
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'Names the audit, among those of all sites.', data_type: VARCHAR}
    - {name: site_url, description: 'The site''s address. In a one-shot audit of files, the first source.', data_type: VARCHAR}
    - {name: started_at, description: When collecting began. It orders a site's audits., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: finished_at, description: When collecting ended., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: mode, description: The findings mode., data_type: VARCHAR}
    - {name: ruleset, description: The ruleset., data_type: VARCHAR}
    - {name: submission_channel, description: Ruleset context of the top-level sources., data_type: VARCHAR}
    - {name: discovery_provenance, description: Ruleset context of the top-level sources., data_type: VARCHAR}
    - {name: property_scope, description: Ruleset context of the top-level sources., data_type: VARCHAR}
    - {name: property_origin, description: The origin of `property_scope`., data_type: VARCHAR}
    - {name: authority_evidence, description: Ruleset context of the top-level sources., data_type: VARCHAR}
    - {name: identical_lastmod_ratio, description: The share of dates at which the lastmod pattern codes fire., data_type: DOUBLE}
    - {name: checks_robots, description: Whether listed URLs were matched against robots.txt., data_type: BOOLEAN}
    - {name: robots_token, description: The product token that was matched., data_type: VARCHAR}
    - {name: robots_policy, description: Whose reading of a robots.txt status applies., data_type: VARCHAR}
    - {name: robots_matcher, description: Whose matching was asked for., data_type: VARCHAR}
    - {name: robots_engine, description: 'The engine whose crawler the token names: google, bing, yandex or NULL.', data_type: VARCHAR}
    - {name: max_bytes, description: The size past which a sitemap file was given up as `too_large`., data_type: BIGINT}
    - {name: searched, description: 'Whether sitemaps were searched for, and not only named.', data_type: BOOLEAN}
    - {name: own_hosts, description: The host names whose pages may be fetched. NULL means any., data_type: 'VARCHAR[]'}
    - {name: include, description: Address prefixes to which pages are limited. Empty means no limit., data_type: 'VARCHAR[]'}
    - {name: exclude, description: Address prefixes of pages that are not fetched., data_type: 'VARCHAR[]'}
    - {name: home_keys, description: Identity keys of the home page and of where it redirects., data_type: 'VARCHAR[]'}
    - {name: segments, description: Named path prefixes., data_type: 'STRUCT("name" VARCHAR, prefix VARCHAR)[]'}
    - {name: ignore, description: Accepted findings. NULL matches any., data_type: 'STRUCT(code VARCHAR, prefix VARCHAR, pattern VARCHAR, reason VARCHAR, "until" VARCHAR)[]'}
    - {name: is_complete, description: 'Every expected sitemap was read whole, and no cap was hit.', data_type: BOOLEAN}
    - {name: distinct_url_count, description: 'The distinct URLs listed, by identity key.', data_type: BIGINT}
    - {name: is_first, description: Whether the site has no earlier audit., data_type: BOOLEAN}
    - {name: last_complete_url_count, description: '`distinct_url_count` of the last complete audit, if any.', data_type: BIGINT}
    - {name: base_url, description: 'Where local sources will be served, as an identity key that ends in a slash.', data_type: VARCHAR}
    - {name: is_folder, description: Whether a source was a folder., data_type: BOOLEAN}
    - {name: is_built_site, description: 'Whether a source was a folder with an `index.html`, and has a base URL.', data_type: BOOLEAN}
    - {name: allow_hosts, description: The private hosts that may be fetched., data_type: 'VARCHAR[]'}
    - {name: hosts, description: The host names of the setting `hosts`., data_type: 'VARCHAR[]'}
    - {name: severity, description: The severities that the settings give to codes., data_type: 'STRUCT(code VARCHAR, severity VARCHAR)[]'}
    - {name: settings_hash, description: A hash of the settings that decide what is read and which rules apply., data_type: VARCHAR}
    - {name: awaited_sitemaps, description: 'Sitemaps that were read before, and gave no definite answer this time.', data_type: 'VARCHAR[]'}
  - name: sources
    description: One row per sitemap file that was found or expected, and per archive and archive member.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'Names the audit, among those of all sites.', data_type: VARCHAR}
    - {name: sitemap_id, description: 'Names the file, and is the same in every audit.', data_type: VARCHAR}
    - {name: ordinal, description: 'Its place in the depth-first walk, from 1.', data_type: BIGINT}
    - {name: parent_sitemap_id, description: 'The index that lists it, or the archive that holds it.', data_type: VARCHAR}
    - {name: top_sitemap_id, description: The top-level source that led to it; its own id at depth 0., data_type: VARCHAR}
    - {name: depth, description: Levels below the top-level source., data_type: BIGINT}
    - {name: provenance, description: How it came to be asked for., data_type: VARCHAR}
    - {name: state, description: '`read`: its entries are in use. `pending`: left unread. `skipped`: an archive member that is no sitemap. `container`: an archive that was opened. `duplicate`: a redirect to, or a copy of, a file that was read.', data_type: VARCHAR}
    - {name: requested_url, description: The address or path that was asked for., data_type: VARCHAR}
    - {name: requested_key, description: The identity key of `requested_url`. NULL for a path., data_type: VARCHAR}
    - {name: final_url, description: 'The last address, the path, or `<archive>#archive-member:<path>`.', data_type: VARCHAR}
    - {name: served_key, description: The identity key of where it is served. NULL for a local file with no base URL., data_type: VARCHAR}
    - {name: local_path, description: The file that it was read from. NULL when it was fetched., data_type: VARCHAR}
    - {name: status, description: The last HTTP status., data_type: BIGINT}
    - {name: redirect_chain, description: 'Every address asked, in order. Empty without a redirect.', data_type: 'VARCHAR[]'}
    - {name: content_type, description: The Content-Type header., data_type: VARCHAR}
    - {name: charset, description: The charset parameter of the Content-Type header., data_type: VARCHAR}
    - {name: bytes, description: The size of the body or file before gzip is undone., data_type: BIGINT}
    - {name: timing, description: The seconds that fetching took., data_type: DOUBLE}
    - {name: error_class, description: Why it was not read. NULL on success., data_type: VARCHAR}
    - {name: error, description: 'The cause and the next step, in whole sentences.', data_type: VARCHAR}
    - {name: fetched_at, description: When the server was last asked. NULL for a local or unread file., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: downloaded_at, description: When the body in use was downloaded; before `fetched_at` after a 304., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: etag, description: The ETag header., data_type: VARCHAR}
    - {name: last_modified_raw, description: The Last-Modified header., data_type: VARCHAR}
    - {name: last_modified, description: The Last-Modified header as a time., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: generated_at, description: The lastmod of the index entry that lists it., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: was_read_before, description: Whether an earlier audit read it., data_type: BOOLEAN}
    - {name: file_key, description: 'Names its rows in `urls` and `faults`: a hash of bytes, charset and parser version.', data_type: VARCHAR}
    - {name: format, description: 'What the bytes are, after decompression where that worked.', data_type: VARCHAR}
    - {name: kind, description: The kind of sitemap. NULL when the document is none., data_type: VARCHAR}
    - {name: looks_like, description: 'For a document that is no sitemap, what it is: ''an HTML page'', ''JSON'' and so on.', data_type: VARCHAR}
    - {name: root, description: The local name of the root element., data_type: VARCHAR}
    - {name: root_namespace, description: The namespace of the root element., data_type: VARCHAR}
    - {name: namespaces, description: 'The namespaces that elements are in, sorted.', data_type: 'VARCHAR[]'}
    - {name: profile_id, description: 'The schemas it was validated against, as `core+image`. NULL when it was not.', data_type: VARCHAR}
    - {name: gzip, description: Whether the file was compressed., data_type: BOOLEAN}
    - {name: file_size, description: Its size in bytes after decompression., data_type: BIGINT}
    - {name: bom, description: 'The encoding that a byte order mark names: utf-8, utf-16le, utf-16be, utf-32le, utf-32be.', data_type: VARCHAR}
    - {name: declared_encoding, description: 'The encoding in the XML declaration, as written.', data_type: VARCHAR}
    - {name: encoding, description: 'The encoding that it was read in, in lower case.', data_type: VARCHAR}
    - {name: entry_count, description: 'Its entries, duplicates and unusable ones included.', data_type: BIGINT}
    - {name: is_whole, description: 'Whether it was read to its proper end, so that no entry can be missing.', data_type: BOOLEAN}
  - name: tree
    description: One row per address that was considered as a sitemap, guesses that missed included.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'Names the audit, among those of all sites.', data_type: VARCHAR}
    - {name: depth, description: Levels below the top-level source., data_type: BIGINT}
    - {name: parent_sitemap, description: The address of the index that lists it., data_type: VARCHAR}
    - {name: sitemap_url, description: The address or path., data_type: VARCHAR}
    - {name: page_count, description: 'Its URLs, or an index''s children. NULL when it was rejected.', data_type: BIGINT}
    - {name: gzip, description: Whether it was compressed. NULL when it was rejected., data_type: BOOLEAN}
    - {name: status, description: Whether it was read., data_type: VARCHAR}
    - {name: reason, description: 'What led to an accepted file, or why one was rejected, as `not-found` or `cycle`.', data_type: VARCHAR}
    - {name: provenance, description: How it came to be considered., data_type: VARCHAR}
    - {name: ordinal, description: 'Its place in the depth-first walk, from 1.', data_type: BIGINT}
    - {name: sitemap_id, description: Its row in `sources`. NULL for a missed guess and a cycle., data_type: VARCHAR}
    - {name: parent_sitemap_id, description: The `sitemap_id` of the index that lists it., data_type: VARCHAR}
    - {name: http_status, description: The last HTTP status., data_type: BIGINT}
    - {name: error_class, description: As in `sources`., data_type: VARCHAR}
    - {name: error, description: As in `sources`., data_type: VARCHAR}
  - name: problems
    description: One row per thing that reading skipped.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'Names the audit, among those of all sites.', data_type: VARCHAR}
    - {name: severity, description: How much it matters., data_type: VARCHAR}
    - {name: category, description: The stage that skipped it., data_type: VARCHAR}
    - {name: subject_ref, description: 'What was skipped, as in `findings`.', data_type: VARCHAR}
    - {name: message, description: The cause and the next step., data_type: VARCHAR}
  - name: robots_files
    description: One row per origin whose robots.txt was needed.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'Names the audit, among those of all sites.', data_type: VARCHAR}
    - {name: origin, description: 'The `scheme://host[:port]` that the file governs.', data_type: VARCHAR}
    - {name: is_site, description: Whether it is the origin of the site's address., data_type: BOOLEAN}
    - {name: status, description: The last HTTP status. NULL without an answer., data_type: BIGINT}
    - {name: error_class, description: 'Why it was not read. `not_robots`: a page or a notice stands in for a file that was there lately.', data_type: VARCHAR}
    - {name: error, description: 'The cause and the next step, in whole sentences.', data_type: VARCHAR}
    - {name: sitemaps, description: 'Its `Sitemap:` lines: the value as written, and resolved (NULL if that fails).', data_type: 'STRUCT("value" VARCHAR, url VARCHAR, line BIGINT)[]'}
    - {name: rules, description: 'Its rules as `<agent> <allow|disallow>: <pattern>`, sorted. Empty without a body.', data_type: 'VARCHAR[]'}
    - {name: previous_rules, description: '`rules` when the file last gave a 2xx, 404 or 410. NULL if it never did.', data_type: 'VARCHAR[]'}
    - {name: final_url, description: Where its redirects end., data_type: VARCHAR}
  - name: robots_matches
    description: One row per listed URL or top-level sitemap that a Disallow rule matches, for the profile or for our crawler.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'Names the audit, among those of all sites.', data_type: VARCHAR}
    - {name: url_key, description: The identity key of the address., data_type: VARCHAR}
    - {name: pattern, description: The Disallow pattern that decides for the profile. NULL when the profile may fetch., data_type: VARCHAR}
    - {name: line, description: 'That rule''s line in robots.txt, from 1.', data_type: BIGINT}
    - {name: is_forbidden, description: Whether we respect a rule that keeps our own crawler out., data_type: BOOLEAN}
  - name: pages
    description: One row per page that was asked for, by identity key. What a body holds is that of the last response, raw.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'Names the audit, among those of all sites.', data_type: VARCHAR}
    - {name: url, description: 'The address, as listed or linked.', data_type: VARCHAR}
    - {name: url_key, description: Its identity key., data_type: VARCHAR}
    - {name: selection, description: 'Why it was fetched. Listed pages are in the `panel` or the `rotation`, unless only the crawl led to them. A `target` is named as a listed page''s canonical or language alternate. A `departed` one was once listed, and is asked for only to learn what became of it. `stg_pages` leaves those out. A `clicked` one is unlisted and had clicks.', data_type: VARCHAR}
    - {name: checked_at, description: When it was fetched., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: http_status, description: The status of the first hop. NULL without an answer., data_type: BIGINT}
    - {name: final_status, description: The status of the last hop. NULL when that had no answer., data_type: BIGINT}
    - {name: final_url, description: 'The last address, asked or not.', data_type: VARCHAR}
    - {name: final_key, description: Its identity key., data_type: VARCHAR}
    - {name: redirect_chain, description: Every address from first to last. Empty without a redirect., data_type: 'VARCHAR[]'}
    - {name: error_class, description: 'Why there is no 2xx body. `not_followed`: it redirects to a page that we may not fetch.', data_type: VARCHAR}
    - {name: error, description: 'The cause, in whole sentences.', data_type: VARCHAR}
    - {name: content_type, description: The Content-Type header., data_type: VARCHAR}
    - {name: is_html, description: Whether a 2xx body was read as HTML., data_type: BOOLEAN}
    - {name: is_cut, description: 'Whether the body was not read to its end, so that it proves no absence.', data_type: BOOLEAN}
    - {name: canonicals, description: 'Its canonicals, resolved. `source` is `head` or `header`.', data_type: 'STRUCT(url VARCHAR, url_key VARCHAR, "source" VARCHAR)[]'}
    - {name: directives, description: 'One indexing directive each, in lower case. `source` is `meta` or `header`; `agent` is NULL for all. `expires_at` is the time that an `unavailable_after` names.', data_type: 'STRUCT("source" VARCHAR, agent VARCHAR, "value" VARCHAR, expires_at TIMESTAMP WITH TIME ZONE)[]'}
    - {name: alternates, description: 'Its language alternates, resolved. `source` is `head` or `header`.', data_type: 'STRUCT(hreflang VARCHAR, url VARCHAR, url_key VARCHAR, "source" VARCHAR)[]'}
    - {name: sitemap_links, description: 'The targets of `<link rel="sitemap">` in its head, resolved.', data_type: 'VARCHAR[]'}
    - {name: content_hash, description: 'A hash of its main text. NULL unless the first hop gave a whole HTML body, and its sitemap was asked for.', data_type: VARCHAR}
    - {name: lastmod, description: The latest lastmod under which it is listed now., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: previous_checked_at, description: When an earlier audit last got a `content_hash` of the same kind., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: previous_content_hash, description: The `content_hash` of that check., data_type: VARCHAR}
    - {name: previous_lastmod, description: The `lastmod` of that check., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: redirect_statuses, description: 'The status of each address of `redirect_chain`, if it gave one.', data_type: 'BIGINT[]'}
    - {name: title, description: 'The first h1 of the main content, else the title element.', data_type: VARCHAR}
    - {name: head_title, description: The title element., data_type: VARCHAR}
    - {name: text_length, description: 'The characters of its main text, without whitespace.', data_type: BIGINT}
    - {name: has_heading, description: Whether the main content has an h1., data_type: BOOLEAN}
    - {name: has_scripts, description: Whether it runs a script., data_type: BOOLEAN}
    - {name: prev_key, description: The identity key of its `rel="prev"` link., data_type: VARCHAR}
    - {name: words_hash, description: 'A hash of its own words: the main text less times, counters and blocks of links.', data_type: VARCHAR}
    - {name: previous_words_hash, description: 'The `words_hash` of the previous check, if it was made in the same way.', data_type: VARCHAR}
    - {name: comparison, description: 'The same in all rows of an audit: when its page checks began, how many listed pages had a `previous_words_hash`, and how many of those had other words.', data_type: 'STRUCT(started_at TIMESTAMP WITH TIME ZONE, compared BIGINT, changed BIGINT)'}
    - {name: edits, description: 'The latest changes of its own words since its lastmod became `previous_lastmod`, each between two checks. The counts are the `comparison` of the audit in that stretch in which most pages changed.', data_type: 'STRUCT(previous_checked_at TIMESTAMP WITH TIME ZONE, checked_at TIMESTAMP WITH TIME ZONE, compared BIGINT, changed BIGINT)[]'}
    - {name: final_content_hash, description: 'A hash of the main text of the last response, also after a redirect.', data_type: VARCHAR}
  - name: contents
    description: One row per HTML page that was read, rendered where that is on. After an outage, earlier rows are carried over.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'Names the audit, among those of all sites.', data_type: VARCHAR}
    - {name: url, description: 'The address that gave the body, after any redirect.', data_type: VARCHAR}
    - {name: url_key, description: Its identity key., data_type: VARCHAR}
    - {name: seen_at, description: When this content was last seen., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: is_carried, description: Whether the row comes from an earlier audit., data_type: BOOLEAN}
    - {name: title, description: 'The first h1 of the main content, else the title element.', data_type: VARCHAR}
    - {name: content_hash, description: A hash of the main text. NULL for a body that was cut., data_type: VARCHAR}
    - {name: sections, description: The main text. Empty unless kept., data_type: 'STRUCT(heading VARCHAR, "text" VARCHAR)[]'}
    - {name: links, description: 'Its distinct links to the site''s own hosts, resolved and without fragments.', data_type: 'STRUCT(url VARCHAR, url_key VARCHAR, is_in_content BOOLEAN)[]'}
    - {name: media, description: Its images and videos. `keys` holds the identity key of every address under which one is offered., data_type: 'STRUCT(kind VARCHAR, url VARCHAR, keys VARCHAR[])[]'}
  - name: coverage
    description: 'One row per audit that was to check pages: how far the checks got.'
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'Names the audit, among those of all sites.', data_type: VARCHAR}
    - {name: eligible, description: Entries with an absolute address that we may fetch., data_type: BIGINT}
    - {name: deduplicated, description: The distinct ones among them., data_type: BIGINT}
    - {name: selected, description: 'Pages chosen for a check, linked ones included.', data_type: BIGINT}
    - {name: attempted, description: Pages asked for., data_type: BIGINT}
    - {name: completed, description: 'Pages that gave a 2xx body, cut or whole.', data_type: BIGINT}
    - {name: partial, description: Pages whose body was cut., data_type: BIGINT}
    - {name: failed, description: Pages asked for that gave no 2xx body., data_type: BIGINT}
    - {name: skipped, description: Pages chosen and not asked for., data_type: BIGINT}
    - {name: requests, description: 'Requests made, redirect hops included.', data_type: BIGINT}
    - {name: bytes, description: Bytes of page bodies read., data_type: BIGINT}
    - {name: elapsed, description: Seconds spent on pages., data_type: DOUBLE}
    - {name: mode, description: Whether all pages were wanted., data_type: VARCHAR}
    - {name: caps_hit, description: 'Whatever left a page unfetched that we might have fetched: `max_pages`, `max_requests`, `max_bytes`, `max_seconds`, `link_trap`, `host_down`, `robots_unreadable`, `render_failed`.', data_type: 'VARCHAR[]'}
    - {name: partial_run, description: Whether any cap was hit., data_type: BOOLEAN}
    - {name: follows_links, description: Whether links were followed., data_type: BOOLEAN}
    - {name: kept_out, description: 'Listed pages that robots.txt disallows to us, or whose robots.txt is unreadable.', data_type: BIGINT}
    - {name: error_pages, description: What each origin answered for an address that cannot exist. The fields are as in `pages`; `named_keys` are the canonicals and language alternates of that answer., data_type: 'STRUCT(url VARCHAR, final_status BIGINT, final_key VARCHAR, named_keys VARCHAR[], title VARCHAR, head_title VARCHAR, text_length BIGINT, words_hash VARCHAR, final_content_hash VARCHAR)[]'}
    - {name: mapped_origins, description: 'The origins that were asked in place of others, as a migration can.', data_type: 'VARCHAR[]'}
  - name: urls
    description: 'One row per entry of a sitemap file: a url, an index''s child, a feed item or a line that is not blank.'
    columns:
    - {name: file_key, description: The file's `file_key` in `sources`., data_type: VARCHAR}
    - {name: position, description: 'The entry''s number in its file, from 1.', data_type: BIGINT}
    - {name: line, description: The line on which the entry starts., data_type: BIGINT}
    - {name: loc, description: 'The address as written, trimmed. NULL when it is absent or empty.', data_type: VARCHAR}
    - {name: url, description: '`loc` when it is an http(s) address with a host, and otherwise NULL.', data_type: VARCHAR}
    - {name: url_key, description: The identity key of `url`., data_type: VARCHAR}
    - {name: origin, description: 'The `scheme://host[:port]` of `url_key`, without a user name.', data_type: VARCHAR}
    - {name: lastmod_raw, description: 'The lastmod as written, trimmed. NULL when it is absent or empty.', data_type: VARCHAR}
    - {name: lastmod, description: 'The lastmod, where its text has one meaning.', data_type: TIMESTAMP WITH TIME ZONE}
    - {name: changefreq, description: 'The changefreq as written, trimmed. NULL when it is absent or empty.', data_type: VARCHAR}
    - {name: priority_raw, description: 'The priority as written, trimmed. NULL when it is absent or empty.', data_type: VARCHAR}
    - {name: priority, description: 'The priority, where it is a number from 0 to 1.', data_type: DOUBLE}
    - {name: loc_line, description: The line of the loc., data_type: BIGINT}
    - {name: lastmod_line, description: The line of the lastmod., data_type: BIGINT}
    - {name: changefreq_line, description: The line of the changefreq., data_type: BIGINT}
    - {name: priority_line, description: The line of the priority., data_type: BIGINT}
    - {name: images, description: The entry's images. NULL when it has none., data_type: 'STRUCT(loc VARCHAR, title VARCHAR, caption VARCHAR, geo_location VARCHAR, license VARCHAR, loc_key VARCHAR)[]'}
    - {name: video, description: The entry's videos. NULL when it has none., data_type: 'STRUCT(thumbnail_loc VARCHAR, title VARCHAR, description VARCHAR, content_loc VARCHAR, player_loc VARCHAR, duration BIGINT, expiration_date TIMESTAMP WITH TIME ZONE, rating DOUBLE, view_count BIGINT, publication_date TIMESTAMP WITH TIME ZONE, family_friendly BOOLEAN, live BOOLEAN, requires_subscription BOOLEAN, tags VARCHAR[], category VARCHAR, uploader VARCHAR, restriction VARCHAR, restriction_relationship VARCHAR, platform VARCHAR, platform_relationship VARCHAR, duration_raw VARCHAR, rating_raw VARCHAR, family_friendly_raw VARCHAR, live_raw VARCHAR, requires_subscription_raw VARCHAR, content_key VARCHAR, player_key VARCHAR, line BIGINT, expiration_date_raw VARCHAR, publication_date_raw VARCHAR, view_count_raw VARCHAR, uploader_info VARCHAR, unread VARCHAR)[]'}
    - {name: news, description: The entry's news articles. NULL when it has none., data_type: 'STRUCT(publication_name VARCHAR, publication_language VARCHAR, publication_date TIMESTAMP WITH TIME ZONE, title VARCHAR, keywords VARCHAR, genres VARCHAR, "access" VARCHAR, stock_tickers VARCHAR, publication_date_raw VARCHAR, line BIGINT)[]'}
    - {name: alternates, description: 'The entry''s xhtml:link elements. NULL when it has none.', data_type: 'STRUCT(rel VARCHAR, hreflang VARCHAR, href VARCHAR, href_key VARCHAR, line BIGINT, media_raw VARCHAR)[]'}
  - name: faults
    description: One row per irregularity that the parser met in a sitemap file.
    columns:
    - {name: file_key, description: The file's `file_key` in `sources`., data_type: VARCHAR}
    - {name: kind, description: What was met., data_type: VARCHAR}
    - {name: element, description: 'The local name of the element at fault, if one can be named.', data_type: VARCHAR}
    - {name: position, description: 'The number of the entry that holds it, if any.', data_type: BIGINT}
    - {name: line, description: 'Its line, from 1.', data_type: BIGINT}
    - {name: column, description: 'Its column, from 1.', data_type: BIGINT}
    - {name: excerpt, description: 'The offending text, at most 500 characters.', data_type: VARCHAR}
    - {name: detail, description: 'What is wrong, as one plain sentence without line numbers.', data_type: VARCHAR}
  - name: submissions
    description: One row per request that told a search engine of a sitemap or of changed URLs.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: The site's latest published audit at the time., data_type: VARCHAR}
    - {name: engine, description: Who was told., data_type: VARCHAR}
    - {name: subject, description: 'The sitemap''s address, or for IndexNow the host.', data_type: VARCHAR}
    - {name: url_count, description: The URLs in the request. NULL for a sitemap., data_type: BIGINT}
    - {name: submitted_at, description: When it was sent., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: response_code, description: The HTTP status. NULL without an answer., data_type: BIGINT}
    - {name: error, description: Why it was not accepted., data_type: VARCHAR}
  - name: log_imports
    description: One row per file or API call that brought something new.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: import_id, description: 'Names the import, and sorts by the time of landing.', data_type: VARCHAR}
    - {name: item, description: 'Numbers the files and API calls that landed together, from 1.', data_type: BIGINT}
    - {name: name, description: 'The file''s path, or what was asked of the API.', data_type: VARCHAR}
    - {name: format, description: The layout that was recognised., data_type: VARCHAR}
    - {name: imported_at, description: When it was read., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: rows_read, description: The lines or rows that were read., data_type: BIGINT}
    - {name: rows_kept, description: Those that were stored., data_type: BIGINT}
    - {name: rows_unreadable, description: Those that could not be read., data_type: BIGINT}
    - {name: period_start, description: The earliest time that it covers., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: period_end, description: The latest time that it covers., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: problem, description: 'What could not be read, and why.', data_type: VARCHAR}
  - name: log_requests
    description: One row per request of a crawler.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: import_id, description: 'Names the import, and sorts by the time of landing.', data_type: VARCHAR}
    - {name: item, description: 'Numbers the files and API calls that landed together, from 1.', data_type: BIGINT}
    - {name: line, description: 'The line in the log, from 1.', data_type: BIGINT}
    - {name: requested_at, description: The time that the log gives., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: crawler, description: 'The crawler that the user agent names, in lower case.', data_type: VARCHAR}
    - {name: crawler_kind, description: What it crawls for., data_type: VARCHAR}
    - {name: method, description: The HTTP method., data_type: VARCHAR}
    - {name: url, description: 'The address, spelt as an identity key.', data_type: VARCHAR}
    - {name: status, description: The HTTP status. NULL if the crawler left before it., data_type: BIGINT}
    - {name: verification, description: Whether it came from the crawler's IP ranges., data_type: VARCHAR}
    - {name: fingerprint, description: 'A hash of the line, by which a copy of it is known.', data_type: BIGINT}
    - {name: log_key, description: A checksum of the log's first line., data_type: BIGINT}
  - name: log_hours
    description: One row per file and hour in which the site has a line, whether a crawler's or a visitor's.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: import_id, description: 'Names the import, and sorts by the time of landing.', data_type: VARCHAR}
    - {name: item, description: 'Numbers the files and API calls that landed together, from 1.', data_type: BIGINT}
    - {name: hour, description: When the hour began., data_type: TIMESTAMP WITH TIME ZONE}
  - name: console_imports
    description: One row per file or API call that brought something new.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: import_id, description: 'Names the import, and sorts by the time of landing.', data_type: VARCHAR}
    - {name: item, description: 'Numbers the files and API calls that landed together, from 1.', data_type: BIGINT}
    - {name: name, description: 'The file''s path, or what was asked of the API.', data_type: VARCHAR}
    - {name: format, description: The layout that was recognised., data_type: VARCHAR}
    - {name: imported_at, description: When it was read., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: rows_read, description: The lines or rows that were read., data_type: BIGINT}
    - {name: rows_kept, description: Those that were stored., data_type: BIGINT}
    - {name: rows_unreadable, description: Those that could not be read., data_type: BIGINT}
    - {name: period_start, description: The earliest time that it covers., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: period_end, description: The latest time that it covers., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: problem, description: 'What could not be read, and why.', data_type: VARCHAR}
  - name: console_reports
    description: 'One row per report: an export, or the API''s answers on one day''s performance, on URLs or on sitemaps.'
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: import_id, description: 'Names the import, and sorts by the time of landing.', data_type: VARCHAR}
    - {name: item, description: 'Numbers the files and API calls that landed together, from 1.', data_type: BIGINT}
    - {name: subject, description: What it is about., data_type: VARCHAR}
    - {name: origin, description: Where it came from., data_type: VARCHAR}
    - {name: period_start, description: 'The first day that it covers, in Pacific time.', data_type: DATE}
    - {name: period_end, description: The last day., data_type: DATE}
    - {name: as_of, description: 'When the API was asked, or the time up to which an export tells.', data_type: TIMESTAMP WITH TIME ZONE}
    - {name: is_cut, description: Whether it has as many rows as Google gives., data_type: BOOLEAN}
    - {name: is_partial, description: Whether a filter or an unreadable row left pages out., data_type: BOOLEAN}
    - {name: digest, description: A hash by which the same report is known again., data_type: VARCHAR}
    - {name: inspections, description: How much of the day's budget of inspections it spent., data_type: BIGINT}
  - name: console_performance
    description: One row per page of a performance report. Addresses that differ only in their fragment have a row each.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: import_id, description: 'Names the import, and sorts by the time of landing.', data_type: VARCHAR}
    - {name: item, description: 'Numbers the files and API calls that landed together, from 1.', data_type: BIGINT}
    - {name: row_number, description: 'Numbers the rows of the report, from 1.', data_type: BIGINT}
    - {name: url, description: 'The address, spelt as an identity key.', data_type: VARCHAR}
    - {name: clicks, description: Clicks on it in search results., data_type: BIGINT}
    - {name: impressions, description: How often it was shown., data_type: BIGINT}
    - {name: position, description: 'Its average position, from 1.', data_type: DOUBLE}
  - name: console_indexing
    description: One row per URL that was inspected, or that a page-indexing export lists.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: import_id, description: 'Names the import, and sorts by the time of landing.', data_type: VARCHAR}
    - {name: item, description: 'Numbers the files and API calls that landed together, from 1.', data_type: BIGINT}
    - {name: row_number, description: 'Numbers the rows of the report, from 1.', data_type: BIGINT}
    - {name: url, description: 'The address, spelt as an identity key.', data_type: VARCHAR}
    - {name: verdict, description: The API's verdict. An export of the indexed pages gives `PASS`., data_type: VARCHAR}
    - {name: state, description: Google's reason in words. An export has it in the language of the interface., data_type: VARCHAR}
    - {name: validation, description: The page's status in an export of a validation., data_type: VARCHAR}
    - {name: fetch_state, description: 'How Google''s last fetch went, such as `SOFT_404`.', data_type: VARCHAR}
    - {name: google_canonical, description: 'The canonical that Google chose, as an identity key.', data_type: VARCHAR}
    - {name: user_canonical, description: 'The canonical that Google saw declared, as an identity key.', data_type: VARCHAR}
    - {name: last_crawled_at, description: Google's last crawl. An export gives only the day., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: problem, description: Why the inspection gave no answer., data_type: VARCHAR}
    - {name: inspected_at, description: When the API was asked. NULL in an export., data_type: TIMESTAMP WITH TIME ZONE}
  - name: console_sitemaps
    description: One row per sitemap that Search Console has for the site.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: import_id, description: 'Names the import, and sorts by the time of landing.', data_type: VARCHAR}
    - {name: item, description: 'Numbers the files and API calls that landed together, from 1.', data_type: BIGINT}
    - {name: row_number, description: 'Numbers the rows of the report, from 1.', data_type: BIGINT}
    - {name: url, description: 'The address, spelt as an identity key.', data_type: VARCHAR}
    - {name: type, description: 'What Google took it for, such as `SITEMAP` or `NOT_SITEMAP`.', data_type: VARCHAR}
    - {name: is_index, description: Whether it is a sitemap index., data_type: BOOLEAN}
    - {name: is_pending, description: Whether Google has yet to process it., data_type: BOOLEAN}
    - {name: errors, description: The number of errors. The API does not say which., data_type: BIGINT}
    - {name: warnings, description: The number of warnings., data_type: BIGINT}
    - {name: submitted_urls, description: The pages that Google found in it., data_type: BIGINT}
    - {name: last_submitted_at, description: When it was last submitted., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: last_downloaded_at, description: When Google last downloaded it., data_type: TIMESTAMP WITH TIME ZONE}
models:
- name: stg_audits
  description: 'One row per audit: when it ran, the settings it is judged under, and what it knew of the past.'
  columns:
  - {name: site_id, description: The site's name.}
  - {name: audit_id, description: 'Names the audit, among those of all sites.'}
  - {name: site_url, description: 'The site''s address. In a one-shot audit of files, the first source.'}
  - {name: started_at, description: When collecting began. It orders a site's audits.}
  - {name: finished_at, description: When collecting ended.}
  - {name: mode, description: The findings mode.}
  - {name: ruleset, description: The ruleset.}
  - {name: submission_channel, description: Ruleset context of the top-level sources.}
  - {name: discovery_provenance, description: Ruleset context of the top-level sources.}
  - {name: property_scope, description: Ruleset context of the top-level sources.}
  - {name: property_origin, description: The origin of `property_scope`.}
  - {name: authority_evidence, description: Ruleset context of the top-level sources.}
  - {name: identical_lastmod_ratio, description: The share of dates at which the lastmod pattern codes fire.}
  - {name: checks_robots, description: Whether listed URLs were matched against robots.txt.}
  - {name: robots_token, description: The product token that was matched.}
  - {name: robots_policy, description: Whose reading of a robots.txt status applies.}
  - {name: robots_matcher, description: Whose matching was asked for.}
  - {name: robots_engine, description: 'The engine whose crawler the token names: google, bing, yandex or NULL.'}
  - {name: max_bytes, description: The size past which a sitemap file was given up as `too_large`.}
  - {name: searched, description: 'Whether sitemaps were searched for, and not only named.'}
  - {name: own_hosts, description: The host names whose pages may be fetched. NULL means any.}
  - {name: include, description: Address prefixes to which pages are limited. Empty means no limit.}
  - {name: exclude, description: Address prefixes of pages that are not fetched.}
  - {name: home_keys, description: Identity keys of the home page and of where it redirects.}
  - {name: segments, description: Named path prefixes.}
  - {name: ignore, description: Accepted findings. NULL matches any.}
  - {name: is_complete, description: 'Every expected sitemap was read whole, and no cap was hit.'}
  - {name: distinct_url_count, description: 'The distinct URLs listed, by identity key.'}
  - {name: is_first, description: Whether the site has no earlier audit.}
  - {name: last_complete_url_count, description: '`distinct_url_count` of the last complete audit, if any.'}
  - {name: base_url, description: 'Where local sources will be served, as an identity key that ends in a slash.'}
  - {name: is_folder, description: Whether a source was a folder.}
  - {name: is_built_site, description: 'Whether a source was a folder with an `index.html`, and has a base URL.'}
  - {name: allow_hosts, description: The private hosts that may be fetched.}
  - {name: hosts, description: The host names of the setting `hosts`.}
  - {name: severity, description: The severities that the settings give to codes.}
  - {name: settings_hash, description: A hash of the settings that decide what is read and which rules apply.}
  - {name: awaited_sitemaps, description: 'Sitemaps that were read before, and gave no definite answer this time.'}
  - {name: is_new, description: False for an audit that history already holds and is only judged again.}
  - {name: is_latest, description: Whether it is its site's latest in this build.}
- name: stg_sources
  description: One row per sitemap file that was found or expected, and per archive and archive member.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: audit_id, description: 'Names the audit, among those of all sites.'}
  - {name: sitemap_id, description: 'Names the file, and is the same in every audit.'}
  - {name: ordinal, description: 'Its place in the depth-first walk, from 1.'}
  - {name: parent_sitemap_id, description: 'The index that lists it, or the archive that holds it.'}
  - {name: top_sitemap_id, description: The top-level source that led to it; its own id at depth 0.}
  - {name: depth, description: Levels below the top-level source.}
  - {name: provenance, description: How it came to be asked for.}
  - {name: state, description: '`read`: its entries are in use. `pending`: left unread. `skipped`: an archive member that is no sitemap. `container`: an archive that was opened. `duplicate`: a redirect to, or a copy of, a file that was read.'}
  - {name: requested_url, description: The address or path that was asked for.}
  - {name: requested_key, description: The identity key of `requested_url`. NULL for a path.}
  - {name: final_url, description: 'The last address, the path, or `<archive>#archive-member:<path>`.'}
  - {name: served_key, description: The identity key of where it is served. NULL for a local file with no base URL.}
  - {name: local_path, description: The file that it was read from. NULL when it was fetched.}
  - {name: status, description: The last HTTP status.}
  - {name: redirect_chain, description: 'Every address asked, in order. Empty without a redirect.'}
  - {name: content_type, description: The Content-Type header.}
  - {name: charset, description: The charset parameter of the Content-Type header.}
  - {name: bytes, description: The size of the body or file before gzip is undone.}
  - {name: timing, description: The seconds that fetching took.}
  - {name: error_class, description: Why it was not read. NULL on success.}
  - {name: error, description: 'The cause and the next step, in whole sentences.'}
  - {name: fetched_at, description: When the server was last asked. NULL for a local or unread file.}
  - {name: downloaded_at, description: When the body in use was downloaded; before `fetched_at` after a 304.}
  - {name: etag, description: The ETag header.}
  - {name: last_modified_raw, description: The Last-Modified header.}
  - {name: last_modified, description: The Last-Modified header as a time.}
  - {name: generated_at, description: The lastmod of the index entry that lists it.}
  - {name: was_read_before, description: Whether an earlier audit read it.}
  - {name: file_key, description: 'Names its rows in `urls` and `faults`: a hash of bytes, charset and parser version.'}
  - {name: format, description: 'What the bytes are, after decompression where that worked.'}
  - {name: kind, description: The kind of sitemap. NULL when the document is none.}
  - {name: looks_like, description: 'For a document that is no sitemap, what it is: ''an HTML page'', ''JSON'' and so on.'}
  - {name: root, description: The local name of the root element.}
  - {name: root_namespace, description: The namespace of the root element.}
  - {name: namespaces, description: 'The namespaces that elements are in, sorted.'}
  - {name: profile_id, description: 'The schemas it was validated against, as `core+image`. NULL when it was not.'}
  - {name: gzip, description: Whether the file was compressed.}
  - {name: file_size, description: Its size in bytes after decompression.}
  - {name: bom, description: 'The encoding that a byte order mark names: utf-8, utf-16le, utf-16be, utf-32le, utf-32be.'}
  - {name: declared_encoding, description: 'The encoding in the XML declaration, as written.'}
  - {name: encoding, description: 'The encoding that it was read in, in lower case.'}
  - {name: entry_count, description: 'Its entries, duplicates and unusable ones included.'}
  - {name: is_whole, description: 'Whether it was read to its proper end, so that no entry can be missing.'}
- name: stg_tree
  description: One row per address that was considered as a sitemap, guesses that missed included.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: audit_id, description: 'Names the audit, among those of all sites.'}
  - {name: depth, description: Levels below the top-level source.}
  - {name: parent_sitemap, description: The address of the index that lists it.}
  - {name: sitemap_url, description: The address or path.}
  - {name: page_count, description: 'Its URLs, or an index''s children. NULL when it was rejected.'}
  - {name: gzip, description: Whether it was compressed. NULL when it was rejected.}
  - {name: status, description: Whether it was read.}
  - {name: reason, description: 'What led to an accepted file, or why one was rejected, as `not-found` or `cycle`.'}
  - {name: provenance, description: How it came to be considered.}
  - {name: ordinal, description: 'Its place in the depth-first walk, from 1.'}
  - {name: sitemap_id, description: Its row in `sources`. NULL for a missed guess and a cycle.}
  - {name: parent_sitemap_id, description: The `sitemap_id` of the index that lists it.}
  - {name: http_status, description: The last HTTP status.}
  - {name: error_class, description: As in `sources`.}
  - {name: error, description: As in `sources`.}
- name: stg_problems
  description: One row per thing that reading skipped.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: audit_id, description: 'Names the audit, among those of all sites.'}
  - {name: severity, description: How much it matters.}
  - {name: category, description: The stage that skipped it.}
  - {name: subject_ref, description: 'What was skipped, as in `findings`.'}
  - {name: message, description: The cause and the next step.}
- name: stg_robots_files
  description: One row per origin whose robots.txt was needed.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: audit_id, description: 'Names the audit, among those of all sites.'}
  - {name: origin, description: 'The `scheme://host[:port]` that the file governs.'}
  - {name: is_site, description: Whether it is the origin of the site's address.}
  - {name: status, description: The last HTTP status. NULL without an answer.}
  - {name: error_class, description: 'Why it was not read. `not_robots`: a page or a notice stands in for a file that was there lately.'}
  - {name: error, description: 'The cause and the next step, in whole sentences.'}
  - {name: sitemaps, description: 'Its `Sitemap:` lines: the value as written, and resolved (NULL if that fails).'}
  - {name: rules, description: 'Its rules as `<agent> <allow|disallow>: <pattern>`, sorted. Empty without a body.'}
  - {name: previous_rules, description: '`rules` when the file last gave a 2xx, 404 or 410. NULL if it never did.'}
  - {name: final_url, description: Where its redirects end.}
- name: stg_robots_matches
  description: One row per listed URL or top-level sitemap that a Disallow rule matches, for the profile or for our crawler.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: audit_id, description: 'Names the audit, among those of all sites.'}
  - {name: url_key, description: The identity key of the address.}
  - {name: pattern, description: The Disallow pattern that decides for the profile. NULL when the profile may fetch.}
  - {name: line, description: 'That rule''s line in robots.txt, from 1.'}
  - {name: is_forbidden, description: Whether we respect a rule that keeps our own crawler out.}
- name: stg_pages
  description: One row per page that was asked for, by identity key. What a body holds is that of the last response, raw.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: audit_id, description: 'Names the audit, among those of all sites.'}
  - {name: url, description: 'The address, as listed or linked.'}
  - {name: url_key, description: Its identity key.}
  - {name: selection, description: 'Why it was fetched. Listed pages are in the `panel` or the `rotation`, unless only the crawl led to them. A `target` is named as a listed page''s canonical or language alternate. A `departed` one was once listed, and is asked for only to learn what became of it. `stg_pages` leaves those out. A `clicked` one is unlisted and had clicks.'}
  - {name: checked_at, description: When it was fetched.}
  - {name: http_status, description: The status of the first hop. NULL without an answer.}
  - {name: final_status, description: The status of the last hop. NULL when that had no answer.}
  - {name: final_url, description: 'The last address, asked or not.'}
  - {name: final_key, description: Its identity key.}
  - {name: redirect_chain, description: Every address from first to last. Empty without a redirect.}
  - {name: error_class, description: 'Why there is no 2xx body. `not_followed`: it redirects to a page that we may not fetch.'}
  - {name: error, description: 'The cause, in whole sentences.'}
  - {name: content_type, description: The Content-Type header.}
  - {name: is_html, description: Whether a 2xx body was read as HTML.}
  - {name: is_cut, description: 'Whether the body was not read to its end, so that it proves no absence.'}
  - {name: canonicals, description: 'Its canonicals, resolved. `source` is `head` or `header`.'}
  - {name: directives, description: 'One indexing directive each, in lower case. `source` is `meta` or `header`; `agent` is NULL for all. `expires_at` is the time that an `unavailable_after` names.'}
  - {name: alternates, description: 'Its language alternates, resolved. `source` is `head` or `header`.'}
  - {name: sitemap_links, description: 'The targets of `<link rel="sitemap">` in its head, resolved.'}
  - {name: content_hash, description: 'A hash of its main text. NULL unless the first hop gave a whole HTML body, and its sitemap was asked for.'}
  - {name: lastmod, description: The latest lastmod under which it is listed now.}
  - {name: previous_checked_at, description: When an earlier audit last got a `content_hash` of the same kind.}
  - {name: previous_content_hash, description: The `content_hash` of that check.}
  - {name: previous_lastmod, description: The `lastmod` of that check.}
  - {name: redirect_statuses, description: 'The status of each address of `redirect_chain`, if it gave one.'}
  - {name: title, description: 'The first h1 of the main content, else the title element.'}
  - {name: head_title, description: The title element.}
  - {name: text_length, description: 'The characters of its main text, without whitespace.'}
  - {name: has_heading, description: Whether the main content has an h1.}
  - {name: has_scripts, description: Whether it runs a script.}
  - {name: prev_key, description: The identity key of its `rel="prev"` link.}
  - {name: words_hash, description: 'A hash of its own words: the main text less times, counters and blocks of links.'}
  - {name: previous_words_hash, description: 'The `words_hash` of the previous check, if it was made in the same way.'}
  - {name: comparison, description: 'The same in all rows of an audit: when its page checks began, how many listed pages had a `previous_words_hash`, and how many of those had other words.'}
  - {name: edits, description: 'The latest changes of its own words since its lastmod became `previous_lastmod`, each between two checks. The counts are the `comparison` of the audit in that stretch in which most pages changed.'}
  - {name: final_content_hash, description: 'A hash of the main text of the last response, also after a redirect.'}
- name: stg_contents
  description: One row per HTML page that was read, rendered where that is on. After an outage, earlier rows are carried over.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: audit_id, description: 'Names the audit, among those of all sites.'}
  - {name: url, description: 'The address that gave the body, after any redirect.'}
  - {name: url_key, description: Its identity key.}
  - {name: seen_at, description: When this content was last seen.}
  - {name: is_carried, description: Whether the row comes from an earlier audit.}
  - {name: title, description: 'The first h1 of the main content, else the title element.'}
  - {name: content_hash, description: A hash of the main text. NULL for a body that was cut.}
  - {name: sections, description: The main text. Empty unless kept.}
  - {name: links, description: 'Its distinct links to the site''s own hosts, resolved and without fragments.'}
  - {name: media, description: Its images and videos. `keys` holds the identity key of every address under which one is offered.}
- name: stg_coverage
  description: 'One row per audit that was to check pages: how far the checks got.'
  columns:
  - {name: site_id, description: The site's name.}
  - {name: audit_id, description: 'Names the audit, among those of all sites.'}
  - {name: eligible, description: Entries with an absolute address that we may fetch.}
  - {name: deduplicated, description: The distinct ones among them.}
  - {name: selected, description: 'Pages chosen for a check, linked ones included.'}
  - {name: attempted, description: Pages asked for.}
  - {name: completed, description: 'Pages that gave a 2xx body, cut or whole.'}
  - {name: partial, description: Pages whose body was cut.}
  - {name: failed, description: Pages asked for that gave no 2xx body.}
  - {name: skipped, description: Pages chosen and not asked for.}
  - {name: requests, description: 'Requests made, redirect hops included.'}
  - {name: bytes, description: Bytes of page bodies read.}
  - {name: elapsed, description: Seconds spent on pages.}
  - {name: mode, description: Whether all pages were wanted.}
  - {name: caps_hit, description: 'Whatever left a page unfetched that we might have fetched: `max_pages`, `max_requests`, `max_bytes`, `max_seconds`, `link_trap`, `host_down`, `robots_unreadable`, `render_failed`.'}
  - {name: partial_run, description: Whether any cap was hit.}
  - {name: follows_links, description: Whether links were followed.}
  - {name: kept_out, description: 'Listed pages that robots.txt disallows to us, or whose robots.txt is unreadable.'}
  - {name: error_pages, description: What each origin answered for an address that cannot exist. The fields are as in `pages`; `named_keys` are the canonicals and language alternates of that answer.}
  - {name: mapped_origins, description: 'The origins that were asked in place of others, as a migration can.'}
- name: stg_faults
  description: One row per irregularity that the parser met in a sitemap file.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: audit_id, description: 'Names the audit, among those of all sites.'}
  - {name: sitemap_id, description: 'Names the file, and is the same in every audit.'}
  - {name: kind, description: What was met.}
  - {name: element, description: 'The local name of the element at fault, if one can be named.'}
  - {name: position, description: 'The number of the entry that holds it, if any.'}
  - {name: line, description: 'Its line, from 1.'}
  - {name: column, description: 'Its column, from 1.'}
  - {name: excerpt, description: 'The offending text, at most 500 characters.'}
  - {name: detail, description: 'What is wrong, as one plain sentence without line numbers.'}
- name: stg_submissions
  description: One row per request that told a search engine of a sitemap or of changed URLs.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: audit_id, description: The site's latest published audit at the time.}
  - {name: engine, description: Who was told.}
  - {name: subject, description: 'The sitemap''s address, or for IndexNow the host.'}
  - {name: url_count, description: The URLs in the request. NULL for a sitemap.}
  - {name: submitted_at, description: When it was sent.}
  - {name: response_code, description: The HTTP status. NULL without an answer.}
  - {name: error, description: Why it was not accepted.}
- name: stg_log_imports
  description: One row per file or API call that brought something new.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: import_id, description: 'Names the import, and sorts by the time of landing.'}
  - {name: item, description: 'Numbers the files and API calls that landed together, from 1.'}
  - {name: name, description: 'The file''s path, or what was asked of the API.'}
  - {name: format, description: The layout that was recognised.}
  - {name: imported_at, description: When it was read.}
  - {name: rows_read, description: The lines or rows that were read.}
  - {name: rows_kept, description: Those that were stored.}
  - {name: rows_unreadable, description: Those that could not be read.}
  - {name: period_start, description: The earliest time that it covers.}
  - {name: period_end, description: The latest time that it covers.}
  - {name: problem, description: 'What could not be read, and why.'}
- name: stg_log_requests
  description: One row per request of a crawler.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: import_id, description: 'Names the import, and sorts by the time of landing.'}
  - {name: item, description: 'Numbers the files and API calls that landed together, from 1.'}
  - {name: line, description: 'The line in the log, from 1.'}
  - {name: requested_at, description: The time that the log gives.}
  - {name: crawler, description: 'The crawler that the user agent names, in lower case.'}
  - {name: crawler_kind, description: What it crawls for.}
  - {name: method, description: The HTTP method.}
  - {name: url, description: 'The address, spelt as an identity key.'}
  - {name: status, description: The HTTP status. NULL if the crawler left before it.}
  - {name: verification, description: Whether it came from the crawler's IP ranges.}
  - {name: fingerprint, description: 'A hash of the line, by which a copy of it is known.'}
  - {name: log_key, description: A checksum of the log's first line.}
- name: stg_log_hours
  description: One row per file and hour in which the site has a line, whether a crawler's or a visitor's.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: import_id, description: 'Names the import, and sorts by the time of landing.'}
  - {name: item, description: 'Numbers the files and API calls that landed together, from 1.'}
  - {name: hour, description: When the hour began.}
- name: stg_console_imports
  description: One row per file or API call that brought something new.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: import_id, description: 'Names the import, and sorts by the time of landing.'}
  - {name: item, description: 'Numbers the files and API calls that landed together, from 1.'}
  - {name: name, description: 'The file''s path, or what was asked of the API.'}
  - {name: format, description: The layout that was recognised.}
  - {name: imported_at, description: When it was read.}
  - {name: rows_read, description: The lines or rows that were read.}
  - {name: rows_kept, description: Those that were stored.}
  - {name: rows_unreadable, description: Those that could not be read.}
  - {name: period_start, description: The earliest time that it covers.}
  - {name: period_end, description: The latest time that it covers.}
  - {name: problem, description: 'What could not be read, and why.'}
- name: stg_console_reports
  description: 'One row per report: an export, or the API''s answers on one day''s performance, on URLs or on sitemaps.'
  columns:
  - {name: site_id, description: The site's name.}
  - {name: import_id, description: 'Names the import, and sorts by the time of landing.'}
  - {name: item, description: 'Numbers the files and API calls that landed together, from 1.'}
  - {name: subject, description: What it is about.}
  - {name: origin, description: Where it came from.}
  - {name: period_start, description: 'The first day that it covers, in Pacific time.'}
  - {name: period_end, description: The last day.}
  - {name: as_of, description: 'When the API was asked, or the time up to which an export tells.'}
  - {name: is_cut, description: Whether it has as many rows as Google gives.}
  - {name: is_partial, description: Whether a filter or an unreadable row left pages out.}
  - {name: digest, description: A hash by which the same report is known again.}
  - {name: inspections, description: How much of the day's budget of inspections it spent.}
- name: stg_console_performance
  description: One row per page of a performance report. Addresses that differ only in their fragment have a row each.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: import_id, description: 'Names the import, and sorts by the time of landing.'}
  - {name: item, description: 'Numbers the files and API calls that landed together, from 1.'}
  - {name: row_number, description: 'Numbers the rows of the report, from 1.'}
  - {name: url, description: 'The address, spelt as an identity key.'}
  - {name: clicks, description: Clicks on it in search results.}
  - {name: impressions, description: How often it was shown.}
  - {name: position, description: 'Its average position, from 1.'}
- name: stg_console_indexing
  description: One row per URL that was inspected, or that a page-indexing export lists.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: import_id, description: 'Names the import, and sorts by the time of landing.'}
  - {name: item, description: 'Numbers the files and API calls that landed together, from 1.'}
  - {name: row_number, description: 'Numbers the rows of the report, from 1.'}
  - {name: url, description: 'The address, spelt as an identity key.'}
  - {name: verdict, description: The API's verdict. An export of the indexed pages gives `PASS`.}
  - {name: state, description: Google's reason in words. An export has it in the language of the interface.}
  - {name: validation, description: The page's status in an export of a validation.}
  - {name: fetch_state, description: 'How Google''s last fetch went, such as `SOFT_404`.'}
  - {name: google_canonical, description: 'The canonical that Google chose, as an identity key.'}
  - {name: user_canonical, description: 'The canonical that Google saw declared, as an identity key.'}
  - {name: last_crawled_at, description: Google's last crawl. An export gives only the day.}
  - {name: problem, description: Why the inspection gave no answer.}
  - {name: inspected_at, description: When the API was asked. NULL in an export.}
- name: stg_console_sitemaps
  description: One row per sitemap that Search Console has for the site.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: import_id, description: 'Names the import, and sorts by the time of landing.'}
  - {name: item, description: 'Numbers the files and API calls that landed together, from 1.'}
  - {name: row_number, description: 'Numbers the rows of the report, from 1.'}
  - {name: url, description: 'The address, spelt as an identity key.'}
  - {name: type, description: 'What Google took it for, such as `SITEMAP` or `NOT_SITEMAP`.'}
  - {name: is_index, description: Whether it is a sitemap index.}
  - {name: is_pending, description: Whether Google has yet to process it.}
  - {name: errors, description: The number of errors. The API does not say which.}
  - {name: warnings, description: The number of warnings.}
  - {name: submitted_urls, description: The pages that Google found in it.}
  - {name: last_submitted_at, description: When it was last submitted.}
  - {name: last_downloaded_at, description: When Google last downloaded it.}
- name: stg_entries
  description: 'One row per entry of a sitemap file: a url, an index''s child, a feed item or a line that is not blank.'
  columns:
  - {name: site_id, description: The site's name.}
  - {name: audit_id, description: 'Names the audit, among those of all sites.'}
  - {name: sitemap_id, description: 'Names the file, and is the same in every audit.'}
  - {name: kind, description: The kind of sitemap. NULL when the document is none.}
  - {name: position, description: 'The entry''s number in its file, from 1.'}
  - {name: line, description: The line on which the entry starts.}
  - {name: loc, description: 'The address as written, trimmed. NULL when it is absent or empty.'}
  - {name: url, description: '`loc` when it is an http(s) address with a host, and otherwise NULL.'}
  - {name: url_key, description: The identity key of `url`.}
  - {name: origin, description: 'The `scheme://host[:port]` of `url_key`, without a user name.'}
  - {name: lastmod_raw, description: 'The lastmod as written, trimmed. NULL when it is absent or empty.'}
  - {name: lastmod, description: 'The lastmod, where its text has one meaning.'}
  - {name: changefreq, description: 'The changefreq as written, trimmed. NULL when it is absent or empty.'}
  - {name: priority_raw, description: 'The priority as written, trimmed. NULL when it is absent or empty.'}
  - {name: priority, description: 'The priority, where it is a number from 0 to 1.'}
  - {name: loc_line, description: The line of the loc.}
  - {name: lastmod_line, description: The line of the lastmod.}
  - {name: changefreq_line, description: The line of the changefreq.}
  - {name: priority_line, description: The line of the priority.}
  - {name: images, description: The entry's images. NULL when it has none.}
  - {name: video, description: The entry's videos. NULL when it has none.}
  - {name: news, description: The entry's news articles. NULL when it has none.}
  - {name: alternates, description: 'The entry''s xhtml:link elements. NULL when it has none.'}
- name: int_listed_urls
  description: One row per entry that names a page.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: audit_id, description: 'Names the audit, among those of all sites.'}
  - {name: sitemap_id, description: 'Names the file, and is the same in every audit.'}
  - {name: kind, description: The kind of sitemap. NULL when the document is none.}
  - {name: position, description: 'The entry''s number in its file, from 1.'}
  - {name: line, description: The line on which the entry starts.}
  - {name: loc, description: 'The address as written, trimmed. NULL when it is absent or empty.'}
  - {name: url, description: '`loc` when it is an http(s) address with a host, and otherwise NULL.'}
  - {name: url_key, description: The identity key of `url`.}
  - {name: origin, description: 'The `scheme://host[:port]` of `url_key`, without a user name.'}
  - {name: lastmod_raw, description: 'The lastmod as written, trimmed. NULL when it is absent or empty.'}
  - {name: lastmod, description: 'The lastmod, where its text has one meaning.'}
  - {name: changefreq, description: 'The changefreq as written, trimmed. NULL when it is absent or empty.'}
  - {name: priority_raw, description: 'The priority as written, trimmed. NULL when it is absent or empty.'}
  - {name: priority, description: 'The priority, where it is a number from 0 to 1.'}
  - {name: loc_line, description: The line of the loc.}
  - {name: lastmod_line, description: The line of the lastmod.}
  - {name: changefreq_line, description: The line of the changefreq.}
  - {name: priority_line, description: The line of the priority.}
  - {name: images, description: The entry's images. NULL when it has none.}
  - {name: video, description: The entry's videos. NULL when it has none.}
  - {name: news, description: The entry's news articles. NULL when it has none.}
  - {name: alternates, description: 'The entry''s xhtml:link elements. NULL when it has none.'}
