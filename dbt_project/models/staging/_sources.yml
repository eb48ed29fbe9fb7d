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
    - {name: audit_id, description: 'The audit''s id, which is unique across all sites.', data_type: VARCHAR}
    - {name: is_new, description: 'False if history already has the audit, and only the rules run again.', data_type: BOOLEAN}
    - {name: is_latest, description: Whether it is its site's latest in this build., data_type: BOOLEAN}
  - name: audits
    description: 'One row per audit: when it ran, the settings that the rules apply, and a few facts from earlier audits.'
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'The audit''s id, which is unique across all sites.', data_type: VARCHAR}
    - {name: site_url, description: 'The site''s URL. In a one-shot audit of files, the first source.', data_type: VARCHAR}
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
    - {name: robots_policy, description: Whose interpretation of a robots.txt's HTTP status applies., data_type: VARCHAR}
    - {name: robots_matcher, description: Whose rules for matching robots.txt apply., data_type: VARCHAR}
    - {name: robots_engine, description: 'The engine for whose crawler pages are judged: google, bing, yandex or NULL.', data_type: VARCHAR}
    - {name: max_bytes, description: The size above which a sitemap file was abandoned as `too_large`., data_type: BIGINT}
    - {name: searched, description: 'Whether sitemaps were discovered, and not only given.', data_type: BOOLEAN}
    - {name: own_hosts, description: The host names whose pages may be fetched. NULL means any., data_type: 'VARCHAR[]'}
    - {name: include, description: URL prefixes to which pages are limited. Empty means no limit., data_type: 'VARCHAR[]'}
    - {name: exclude, description: URL prefixes of pages that are not fetched., data_type: 'VARCHAR[]'}
    - {name: home_keys, description: The `url_key` of the home page and of where it redirects., data_type: 'VARCHAR[]'}
    - {name: segments, description: Named path prefixes., data_type: 'STRUCT("name" VARCHAR, prefix VARCHAR)[]'}
    - {name: ignore, description: The `ignore` entries. A NULL field matches anything., data_type: 'STRUCT(code VARCHAR, prefix VARCHAR, pattern VARCHAR, reason VARCHAR, "until" VARCHAR)[]'}
    - {name: is_complete, description: 'Every expected sitemap was read to its end, and no cap was hit.', data_type: BOOLEAN}
    - {name: distinct_url_count, description: 'The distinct URLs listed, by `url_key`.', data_type: BIGINT}
    - {name: is_first, description: Whether the site has no earlier audit., data_type: BOOLEAN}
    - {name: last_complete_url_count, description: '`distinct_url_count` of the last complete audit, if any.', data_type: BIGINT}
    - {name: base_url, description: The normalised URL at which local sources will be served. It ends in a slash., data_type: VARCHAR}
    - {name: is_folder, description: Whether a source was a folder., data_type: BOOLEAN}
    - {name: is_built_site, description: 'Whether a source was a folder with an `index.html`, and has a base URL.', data_type: BOOLEAN}
    - {name: allow_hosts, description: The private hosts that may be fetched., data_type: 'VARCHAR[]'}
    - {name: hosts, description: The host names of the setting `hosts`., data_type: 'VARCHAR[]'}
    - {name: live_host, description: 'In a gate with a settings file, the host of the site''s `url`.', data_type: VARCHAR}
    - {name: severity, description: The severities that the settings give to codes., data_type: 'STRUCT(code VARCHAR, severity VARCHAR)[]'}
    - {name: key_pages, description: 'The home pages, and the pages that the setting `key_pages` names.', data_type: 'STRUCT(url_key VARCHAR, is_home BOOLEAN, is_named BOOLEAN)[]'}
    - {name: long_wait_urls, description: The URLs whose last answer asked for too long a wait., data_type: 'VARCHAR[]'}
    - {name: settings_hash, description: A hash of the settings that decide what is read and which rules apply., data_type: VARCHAR}
    - {name: former_settings_hash, description: What format 2 stored as that hash if `pages` had any other setting., data_type: VARCHAR}
    - {name: setting_hashes, description: 'Those settings one by one, less the defaults.', data_type: 'STRUCT("name" VARCHAR, hash VARCHAR)[]'}
    - {name: awaited_sitemaps, description: 'Sitemaps that were read before, and gave no definite answer this time.', data_type: 'VARCHAR[]'}
    - {name: listing_doubt, description: 'Why a sitemap that was never read may exist, even if the audit is complete.', data_type: VARCHAR}
    - {name: shows_removals, description: 'Whether it is complete, apart from sitemaps that have always been missing.', data_type: BOOLEAN}
    - {name: earlier_url_count, description: '`distinct_url_count` of the last audit that showed removals, if any.', data_type: BIGINT}
    - {name: is_recheck, description: 'Whether it was made to confirm fixes, and so followed no links.', data_type: BOOLEAN}
  - name: sources
    description: One row per sitemap file that was found or expected, and per archive and archive member.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'The audit''s id, which is unique across all sites.', data_type: VARCHAR}
    - {name: sitemap_id, description: 'The file''s id, which is the same in every audit.', data_type: VARCHAR}
    - {name: ordinal, description: 'Its position in the order of discovery (depth first), from 1.', data_type: BIGINT}
    - {name: parent_sitemap_id, description: 'The index that lists it, or the archive that holds it.', data_type: VARCHAR}
    - {name: top_sitemap_id, description: The top-level source that led to it; its own id at depth 0., data_type: VARCHAR}
    - {name: depth, description: Levels below the top-level source., data_type: BIGINT}
    - {name: provenance, description: How it was found., data_type: VARCHAR}
    - {name: state, description: '`read`: its entries are in use. `pending`: left unread. `skipped`: an archive member that is no sitemap. `container`: an archive that was opened. `duplicate`: a redirect to, or a copy of, a file that was read.', data_type: VARCHAR}
    - {name: requested_url, description: The URL or path that was requested., data_type: VARCHAR}
    - {name: requested_key, description: The normalised form of `requested_url`. NULL for a path., data_type: VARCHAR}
    - {name: final_url, description: 'The URL after redirects, the path, or `<archive>#archive-member:<path>`.', data_type: VARCHAR}
    - {name: served_key, description: The normalised URL at which it is served. NULL for a local file with no base URL., data_type: VARCHAR}
    - {name: local_path, description: The file that it was read from. NULL when it was fetched., data_type: VARCHAR}
    - {name: status, description: The last HTTP status., data_type: BIGINT}
    - {name: redirect_chain, description: 'Every URL that was requested, in order. Empty without a redirect.', data_type: 'VARCHAR[]'}
    - {name: cookieless, description: Where a second request ended that returned no cookies. NULL unless the answer came after a cookie was returned., data_type: 'STRUCT(final_url VARCHAR, status BIGINT, error_class VARCHAR)'}
    - {name: content_type, description: The Content-Type header., data_type: VARCHAR}
    - {name: charset, description: The charset parameter of the Content-Type header., data_type: VARCHAR}
    - {name: bytes, description: The size of the body or file before decompression., data_type: BIGINT}
    - {name: timing, description: The seconds that fetching took., data_type: DOUBLE}
    - {name: error_class, description: Why it was not read. NULL on success., data_type: VARCHAR}
    - {name: error, description: 'The cause and the next step, in whole sentences.', data_type: VARCHAR}
    - {name: fetched_at, description: When it was last requested. NULL for a local or unread file., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: downloaded_at, description: When the body in use was downloaded; before `fetched_at` after a 304., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: etag, description: The ETag header., data_type: VARCHAR}
    - {name: last_modified_raw, description: The Last-Modified header., data_type: VARCHAR}
    - {name: last_modified, description: The Last-Modified header as a time., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: generated_at, description: The lastmod of the index entry that lists it., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: was_read_before, description: Whether an earlier audit read it., data_type: BOOLEAN}
    - {name: file_key, description: 'Its key in `urls` and `faults`: a hash of bytes, charset and parser version.', data_type: VARCHAR}
    - {name: format, description: 'The format detected from the content, after decompression if that worked.', data_type: VARCHAR}
    - {name: kind, description: The kind of sitemap. NULL if the document is not a sitemap., data_type: VARCHAR}
    - {name: looks_like, description: 'For a document that is not a sitemap, what it is, such as ''an HTML page'' or ''JSON''.', data_type: VARCHAR}
    - {name: root, description: The local name of the root element., data_type: VARCHAR}
    - {name: root_namespace, description: The namespace of the root element., data_type: VARCHAR}
    - {name: namespaces, description: 'The namespaces that elements are in, sorted.', data_type: 'VARCHAR[]'}
    - {name: profile_id, description: 'The schemas it was validated against, such as `core+image`. NULL if none.', data_type: VARCHAR}
    - {name: gzip, description: Whether the file was compressed., data_type: BOOLEAN}
    - {name: file_size, description: Its size in bytes after decompression., data_type: BIGINT}
    - {name: bom, description: 'The encoding that a byte order mark names: utf-8, utf-16le, utf-16be, utf-32le, utf-32be.', data_type: VARCHAR}
    - {name: declared_encoding, description: 'The encoding in the XML declaration, as written.', data_type: VARCHAR}
    - {name: encoding, description: 'The encoding that it was read in, in lower case.', data_type: VARCHAR}
    - {name: entry_count, description: 'Its entries, duplicates and unusable ones included.', data_type: BIGINT}
    - {name: is_whole, description: 'Whether it was read to its proper end, so that no entry can be missing.', data_type: BOOLEAN}
    - {name: holds_sitemap, description: Whether the body of an error status is an XML sitemap with entries., data_type: BOOLEAN}
  - name: tree
    description: One row per URL that was tried as a sitemap, including guessed paths that had none.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'The audit''s id, which is unique across all sites.', data_type: VARCHAR}
    - {name: depth, description: Levels below the top-level source., data_type: BIGINT}
    - {name: parent_sitemap, description: The URL of the index that lists it., data_type: VARCHAR}
    - {name: sitemap_url, description: The URL or path., data_type: VARCHAR}
    - {name: page_count, description: 'Its URLs, or an index''s children. NULL when it was rejected.', data_type: BIGINT}
    - {name: gzip, description: Whether it was compressed. NULL when it was rejected., data_type: BOOLEAN}
    - {name: status, description: Whether it was read., data_type: VARCHAR}
    - {name: reason, description: 'How an accepted file was found, or why a file was rejected, such as `not-found` or `cycle`.', data_type: VARCHAR}
    - {name: provenance, description: How it was found., data_type: VARCHAR}
    - {name: ordinal, description: 'Its position in the order of discovery (depth first), from 1.', data_type: BIGINT}
    - {name: sitemap_id, description: Its row in `sources`. NULL for a missed guess and a cycle., data_type: VARCHAR}
    - {name: parent_sitemap_id, description: The `sitemap_id` of the index that lists it., data_type: VARCHAR}
    - {name: http_status, description: The last HTTP status., data_type: BIGINT}
    - {name: error_class, description: As in `sources`., data_type: VARCHAR}
    - {name: error, description: As in `sources`., data_type: VARCHAR}
  - name: problems
    description: One row per file or item that had to be skipped while reading.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'The audit''s id, which is unique across all sites.', data_type: VARCHAR}
    - {name: severity, description: How much it matters., data_type: VARCHAR}
    - {name: category, description: The stage that skipped it., data_type: VARCHAR}
    - {name: subject_ref, description: 'What was skipped, as in `findings`.', data_type: VARCHAR}
    - {name: message, description: The cause and the next step., data_type: VARCHAR}
  - name: robots_files
    description: One row per origin whose robots.txt was needed.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'The audit''s id, which is unique across all sites.', data_type: VARCHAR}
    - {name: origin, description: 'The `scheme://host[:port]` that the file governs.', data_type: VARCHAR}
    - {name: is_site, description: 'Whether it is the origin of the site''s URL, or of a built site''s base URL.', data_type: BOOLEAN}
    - {name: status, description: The last HTTP status. NULL without a response., data_type: BIGINT}
    - {name: error_class, description: 'Why it was not read. `not_robots`: a page or a notice was served where the file recently was.', data_type: VARCHAR}
    - {name: error, description: 'The cause and the next step, in whole sentences.', data_type: VARCHAR}
    - {name: sitemaps, description: 'Its `Sitemap:` lines: the value as written, and resolved (NULL if that fails).', data_type: 'STRUCT("value" VARCHAR, url VARCHAR, line BIGINT)[]'}
    - {name: rules, description: 'Its rules as `<agent> <allow|disallow>: <pattern>`, sorted. Empty without a body.', data_type: 'VARCHAR[]'}
    - {name: previous_rules, description: '`rules` when the file last gave a 2xx, 404 or 410. NULL if it never did.', data_type: 'VARCHAR[]'}
    - {name: final_url, description: Where its redirects end., data_type: VARCHAR}
    - {name: shut_out, description: The known search and AI crawlers that may fetch no page. Set for the site's origin., data_type: 'VARCHAR[]'}
    - {name: admitted, description: Those that this or an earlier version of the file did not shut out., data_type: 'VARCHAR[]'}
    - {name: is_skipped, description: 'Whether it was not requested, because its host had asked for too long a wait.', data_type: BOOLEAN}
  - name: robots_matches
    description: One row per listed URL or sitemap that is disallowed, for the robots profile or for our own crawler.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'The audit''s id, which is unique across all sites.', data_type: VARCHAR}
    - {name: url_key, description: The normalised form of the URL., data_type: VARCHAR}
    - {name: pattern, description: The Disallow pattern that blocks it for the robots profile. NULL if none does., data_type: VARCHAR}
    - {name: line, description: 'That rule''s line in robots.txt, from 1.', data_type: BIGINT}
    - {name: is_forbidden, description: 'Whether a rule blocks our own crawler, and we obey it.', data_type: BOOLEAN}
  - name: pages
    description: One row per page that was requested, by `url_key`. The columns about the body describe the final response, before any rendering. A page that answered 304 has the status and the body of its stored copy.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'The audit''s id, which is unique across all sites.', data_type: VARCHAR}
    - {name: url, description: 'The URL, as listed or linked.', data_type: VARCHAR}
    - {name: url_key, description: 'The URL in normalised form, for joins and comparisons.', data_type: VARCHAR}
    - {name: selection, description: 'Why it was fetched. `panel` and `rotation` are the two samples of listed pages, and `recheck` is a listed page that `run --recheck` asked for. `home` and `key` are an unlisted home page and key page, and `linked` was reached by the crawl. A `target` is a listed page''s canonical or language alternate. `clicked` is unlisted but had clicks. `departed` is no longer listed, and is requested only to see what became of it; `stg_pages` leaves those out.', data_type: VARCHAR}
    - {name: checked_at, description: When it was fetched., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: http_status, description: The HTTP status of the first response. NULL without a response., data_type: BIGINT}
    - {name: final_status, description: The HTTP status after redirects. NULL if the last request got no response., data_type: BIGINT}
    - {name: final_url, description: 'The last URL of the redirect chain, even if it was not requested.', data_type: VARCHAR}
    - {name: final_key, description: The normalised form of `final_url`., data_type: VARCHAR}
    - {name: redirect_chain, description: 'Every URL of the chain, in order. Empty without a redirect.', data_type: 'VARCHAR[]'}
    - {name: error_class, description: 'Why there is no 2xx body. `not_followed`: it redirects to a page that we may not fetch.', data_type: VARCHAR}
    - {name: error, description: 'The cause, in whole sentences.', data_type: VARCHAR}
    - {name: content_type, description: The Content-Type header., data_type: VARCHAR}
    - {name: is_html, description: Whether a 2xx body was read as HTML., data_type: BOOLEAN}
    - {name: is_cut, description: Whether the body was truncated. A tag that was not found may be in the rest., data_type: BOOLEAN}
    - {name: canonicals, description: 'Its canonicals, resolved. `source` is `head` or `header`.', data_type: 'STRUCT(url VARCHAR, url_key VARCHAR, "source" VARCHAR)[]'}
    - {name: directives, description: 'One indexing directive each, in lower case. `source` is `meta` or `header`; `agent` is NULL for all. `expires_at` is the time that an `unavailable_after` names.', data_type: 'STRUCT("source" VARCHAR, agent VARCHAR, "value" VARCHAR, expires_at TIMESTAMP WITH TIME ZONE)[]'}
    - {name: alternates, description: 'Its language alternates, resolved. `source` is `head` or `header`.', data_type: 'STRUCT(hreflang VARCHAR, url VARCHAR, url_key VARCHAR, "source" VARCHAR)[]'}
    - {name: sitemap_links, description: 'The targets of `<link rel="sitemap">` in its head, resolved.', data_type: 'VARCHAR[]'}
    - {name: stray_canonical, description: 'The first canonical link in its body, if `canonicals` is empty. If the link was written in the head, `head_ended_by` is what made a browser start the body before it: an element such as `<div>`, or `text`.', data_type: 'STRUCT(url VARCHAR, head_ended_by VARCHAR)'}
    - {name: blocked_resources, description: 'Its scripts and styles on its own origin that robots.txt disallows for the robots profile, with the Disallow pattern and its line. At most ten for each rule. NULL if robots.txt could not be read.', data_type: 'STRUCT(url_key VARCHAR, pattern VARCHAR, line BIGINT)[]'}
    - {name: content_hash, description: 'A hash of its main text. NULL unless the URL itself returned a complete HTML body, is no lookalike, and its sitemap was requested in this audit.', data_type: VARCHAR}
    - {name: lastmod, description: The latest lastmod under which it is listed now., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: previous_checked_at, description: When an earlier audit last got a `content_hash` of the same kind., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: previous_content_hash, description: The `content_hash` of that check., data_type: VARCHAR}
    - {name: previous_lastmod, description: The `lastmod` of that check., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: redirect_statuses, description: 'The status of each URL of `redirect_chain`, if it gave one.', data_type: 'BIGINT[]'}
    - {name: title, description: 'The first h1 of the main content, else the title element.', data_type: VARCHAR}
    - {name: head_title, description: The title element., data_type: VARCHAR}
    - {name: text_length, description: 'The length of its main text, not counting white space.', data_type: BIGINT}
    - {name: has_heading, description: Whether the main content has an h1., data_type: BOOLEAN}
    - {name: has_scripts, description: Whether it runs a script., data_type: BOOLEAN}
    - {name: prev_key, description: The normalised form of its `rel="prev"` link., data_type: VARCHAR}
    - {name: words_hash, description: 'A hash of its main text without times, counters and blocks of links.', data_type: VARCHAR}
    - {name: previous_words_hash, description: 'The `words_hash` of the previous check, if it was made in the same way.', data_type: VARCHAR}
    - {name: comparison, description: 'Totals of the audit, the same in all its rows: when its page checks began, how many listed pages had a `previous_words_hash`, and how many of those now have a different `words_hash`.', data_type: 'STRUCT(started_at TIMESTAMP WITH TIME ZONE, compared BIGINT, changed BIGINT)'}
    - {name: edits, description: 'The latest changes of its `words_hash` since its lastmod became `previous_lastmod`. Each happened between two checks. The counts are the `comparison` of the audit between those checks in which the most pages changed. `kind` is equal for the same edit of different pages, and `alike` counts the pages that are known to have had it.', data_type: 'STRUCT(previous_checked_at TIMESTAMP WITH TIME ZONE, checked_at TIMESTAMP WITH TIME ZONE, compared BIGINT, changed BIGINT, kind VARCHAR, alike BIGINT)[]'}
    - {name: edit_sums, description: 'Sums over the text of `words_hash`, which like edits change alike.', data_type: 'BIGINT[]'}
    - {name: final_content_hash, description: 'A hash of the main text of the final response, even after a redirect.', data_type: VARCHAR}
    - {name: awaits_scripts, description: 'Whether it is short, and says it is loading or leaves a place for an app.', data_type: BOOLEAN}
    - {name: generators, description: The content of its first 10 generator meta tags., data_type: 'VARCHAR[]'}
    - {name: body_classes, description: 'The first 10 classes of its body that are one plain word, such as `archive`.', data_type: 'VARCHAR[]'}
    - {name: refresh_delays, description: 'For each URL of `redirect_chain` that redirects by a refresh, the seconds that it waits. Else NULL.', data_type: 'BIGINT[]'}
    - {name: cookieless, description: Where a second request ended that returned no cookies. NULL unless the answer came after a cookie was returned., data_type: 'STRUCT(final_url VARCHAR, status BIGINT, error_class VARCHAR)'}
    - {name: fingerprints, description: 'Hashes that are equal for URLs with the same answer. The kind `redirect` hashes where it ends, without the query; `status` a final 401 or 403; and `page` the final page''s title, text, media and canonical.', data_type: 'STRUCT(kind VARCHAR, hash VARCHAR)[]'}
    - {name: is_lookalike, description: True if at least five pages of the audit have its `page` fingerprint., data_type: BOOLEAN}
    - {name: description, description: Its description meta tag. Empty if an HTML page has none., data_type: VARCHAR}
    - {name: is_rendered, description: Whether its content was read after rendering. NULL unless it was read whole., data_type: BOOLEAN}
    - {name: response_ms, description: The milliseconds from the last request to the end of its response., data_type: BIGINT}
  - name: contents
    description: One row per HTML page that was read, after rendering if that is on. During an outage, the rows of an earlier audit are carried over.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'The audit''s id, which is unique across all sites.', data_type: VARCHAR}
    - {name: url, description: 'The URL that returned the body, after any redirect.', data_type: VARCHAR}
    - {name: url_key, description: 'The URL in normalised form, for joins and comparisons.', data_type: VARCHAR}
    - {name: seen_at, description: When this content was last seen., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: is_carried, description: Whether the row comes from an earlier audit., data_type: BOOLEAN}
    - {name: title, description: 'The first h1 of the main content, else the title element.', data_type: VARCHAR}
    - {name: content_hash, description: A hash of the main text. NULL for a truncated body., data_type: VARCHAR}
    - {name: sections, description: The main text. Empty unless `content` is on., data_type: 'STRUCT(heading VARCHAR, "text" VARCHAR)[]'}
    - {name: links, description: 'Its distinct links to the site''s own hosts, resolved and without fragments. `is_nofollow` is true if each link to that URL has a `rel` of nofollow, ugc or sponsored. `relative_href` is the link as written, if each is relative to the page''s folder.', data_type: 'STRUCT(url VARCHAR, url_key VARCHAR, is_in_content BOOLEAN, is_nofollow BOOLEAN, relative_href VARCHAR)[]'}
    - {name: media, description: 'Its images and videos. `keys` has every URL under which the page offers one, normalised.', data_type: 'STRUCT(kind VARCHAR, url VARCHAR, keys VARCHAR[])[]'}
  - name: coverage
    description: 'One row per audit with page checks: how many pages it selected and fetched, and which limits stopped it.'
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'The audit''s id, which is unique across all sites.', data_type: VARCHAR}
    - {name: eligible, description: Entries with an absolute URL that we may fetch., data_type: BIGINT}
    - {name: deduplicated, description: The distinct ones among them., data_type: BIGINT}
    - {name: selected, description: 'Pages chosen for a check, linked ones included.', data_type: BIGINT}
    - {name: attempted, description: Pages requested., data_type: BIGINT}
    - {name: completed, description: 'Pages that returned a 2xx body, including truncated ones.', data_type: BIGINT}
    - {name: partial, description: Pages whose body was truncated., data_type: BIGINT}
    - {name: failed, description: Pages that were requested and returned no 2xx body., data_type: BIGINT}
    - {name: skipped, description: Pages that were selected but not requested., data_type: BIGINT}
    - {name: requests, description: 'Requests made, redirect hops included.', data_type: BIGINT}
    - {name: bytes, description: Bytes of page bodies read., data_type: BIGINT}
    - {name: elapsed, description: Seconds spent on pages., data_type: DOUBLE}
    - {name: mode, description: Whether all pages were to be checked., data_type: VARCHAR}
    - {name: caps_hit, description: 'The limits or failures that left allowed pages unfetched: `max_pages`, `max_requests`, `max_bytes`, `max_seconds`, `link_trap`, `host_down`, `robots_unreadable`, `render_failed`.', data_type: 'VARCHAR[]'}
    - {name: partial_run, description: Whether `caps_hit` has any item., data_type: BOOLEAN}
    - {name: follows_links, description: Whether links were followed., data_type: BOOLEAN}
    - {name: kept_out, description: 'Listed pages that robots.txt disallows to us, or whose robots.txt is unreadable.', data_type: BIGINT}
    - {name: error_pages, description: 'Each origin''s response to a made-up URL, for detecting soft 404s. The fields are as in `pages`. `named_keys` has the canonicals and language alternates of that response.', data_type: 'STRUCT(url VARCHAR, final_status BIGINT, final_key VARCHAR, named_keys VARCHAR[], title VARCHAR, head_title VARCHAR, text_length BIGINT, words_hash VARCHAR, final_content_hash VARCHAR)[]'}
    - {name: mapped_origins, description: 'The origins that were requested in place of others, in a migration check.', data_type: 'VARCHAR[]'}
    - {name: asked_again, description: 'If the crawl ended in a run of like answers: a page that had been fine, and what it answered then.', data_type: 'STRUCT(url_key VARCHAR, fingerprints STRUCT(kind VARCHAR, hash VARCHAR)[])'}
    - {name: sampled, description: 'The listed pages that were requested, and those of them whose turn it was in the rotation. NULL in a one-shot audit, in a recheck, and when a watch or a hidden site chose the pages.', data_type: 'STRUCT(listed BIGINT, in_turn BIGINT)'}
    - {name: rotated_to, description: The key of the page at which the rotation or the sweep has ended., data_type: VARCHAR}
    - {name: not_modified, description: 'Pages that were not downloaded, because they answered 304.', data_type: BIGINT}
    - {name: stale_validator_url, description: 'A page that had changed, though its ETag or Last-Modified said that it had not. If there is one, the audit believed no 304.', data_type: VARCHAR}
  - name: media_checks
    description: One row per listed image or video thumbnail that was requested, or looked up in a built site's folder. The row of one that was missing is carried over to later audits until it gives another definite answer.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: 'The audit''s id, which is unique across all sites.', data_type: VARCHAR}
    - {name: url, description: 'The URL, as listed.', data_type: VARCHAR}
    - {name: checked_at, description: When it gave this answer., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: is_carried, description: Whether the row comes from an earlier audit., data_type: BOOLEAN}
    - {name: status, description: 'The HTTP status after redirects. In a folder, 200 or 404.', data_type: BIGINT}
    - {name: error_class, description: Why there is no usable response., data_type: VARCHAR}
    - {name: is_file, description: Whether a 2xx body came that is not an HTML page., data_type: BOOLEAN}
  - name: urls
    description: 'One row per entry of a sitemap file: a url, an index''s child, a feed item or a line that is not blank.'
    columns:
    - {name: file_key, description: The file's `file_key` in `sources`., data_type: VARCHAR}
    - {name: position, description: 'The entry''s number in its file, from 1.', data_type: BIGINT}
    - {name: line, description: The line on which the entry starts., data_type: BIGINT}
    - {name: loc, description: 'The URL as written, trimmed, with any password masked. NULL when it is absent or empty.', data_type: VARCHAR}
    - {name: url, description: '`loc` when it is an http(s) URL with a host, and otherwise NULL.', data_type: VARCHAR}
    - {name: url_key, description: The normalised form of `url`., data_type: VARCHAR}
    - {name: origin, description: 'The `scheme://host[:port]` of `url_key`, without a user name.', data_type: VARCHAR}
    - {name: lastmod_raw, description: 'The lastmod as written, trimmed. NULL when it is absent or empty.', data_type: VARCHAR}
    - {name: lastmod, description: The lastmod as a timestamp. NULL if it is absent or cannot be parsed unambiguously., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: changefreq, description: 'The changefreq as written, trimmed. NULL when it is absent or empty.', data_type: VARCHAR}
    - {name: priority_raw, description: 'The priority as written, trimmed. NULL when it is absent or empty.', data_type: VARCHAR}
    - {name: priority, description: The priority. NULL unless it is a number from 0 to 1., data_type: DOUBLE}
    - {name: loc_line, description: The line of the loc., data_type: BIGINT}
    - {name: lastmod_line, description: The line of the lastmod., data_type: BIGINT}
    - {name: changefreq_line, description: The line of the changefreq., data_type: BIGINT}
    - {name: priority_line, description: The line of the priority., data_type: BIGINT}
    - {name: images, description: The entry's images. NULL when it has none., data_type: 'STRUCT(loc VARCHAR, title VARCHAR, caption VARCHAR, geo_location VARCHAR, license VARCHAR, loc_key VARCHAR)[]'}
    - {name: video, description: The entry's videos. NULL when it has none., data_type: 'STRUCT(thumbnail_loc VARCHAR, title VARCHAR, description VARCHAR, content_loc VARCHAR, player_loc VARCHAR, duration BIGINT, expiration_date TIMESTAMP WITH TIME ZONE, rating DOUBLE, view_count BIGINT, publication_date TIMESTAMP WITH TIME ZONE, family_friendly BOOLEAN, live BOOLEAN, requires_subscription BOOLEAN, tags VARCHAR[], category VARCHAR, uploader VARCHAR, restriction VARCHAR, restriction_relationship VARCHAR, platform VARCHAR, platform_relationship VARCHAR, duration_raw VARCHAR, rating_raw VARCHAR, family_friendly_raw VARCHAR, live_raw VARCHAR, requires_subscription_raw VARCHAR, content_key VARCHAR, player_key VARCHAR, line BIGINT, expiration_date_raw VARCHAR, publication_date_raw VARCHAR, view_count_raw VARCHAR, uploader_info VARCHAR, unread VARCHAR, allow_embed_raw VARCHAR, autoplay_raw VARCHAR, gallery_loc_raw VARCHAR, gallery_title_raw VARCHAR, prices_raw STRUCT(amount VARCHAR, currency VARCHAR, "type" VARCHAR, resolution VARCHAR)[])[]'}
    - {name: news, description: The entry's news articles. NULL when it has none., data_type: 'STRUCT(publication_name VARCHAR, publication_language VARCHAR, publication_date TIMESTAMP WITH TIME ZONE, title VARCHAR, keywords VARCHAR, genres VARCHAR, "access" VARCHAR, stock_tickers VARCHAR, publication_date_raw VARCHAR, line BIGINT)[]'}
    - {name: alternates, description: 'The entry''s xhtml:link elements. NULL when it has none.', data_type: 'STRUCT(rel VARCHAR, hreflang VARCHAR, href VARCHAR, href_key VARCHAR, line BIGINT, media_raw VARCHAR)[]'}
  - name: faults
    description: One row per fault that the parser found in a sitemap file.
    columns:
    - {name: file_key, description: The file's `file_key` in `sources`., data_type: VARCHAR}
    - {name: kind, description: The kind of fault., data_type: VARCHAR}
    - {name: element, description: 'The local name of the element at fault, if one can be named.', data_type: VARCHAR}
    - {name: position, description: 'The number of the entry that holds it, if any.', data_type: BIGINT}
    - {name: line, description: 'Its line, from 1.', data_type: BIGINT}
    - {name: column, description: 'Its column, from 1.', data_type: BIGINT}
    - {name: excerpt, description: 'The offending text, at most 500 characters.', data_type: VARCHAR}
    - {name: detail, description: 'What is wrong, as one plain sentence without line numbers.', data_type: VARCHAR}
    - {name: is_bad_value, description: 'Whether the schema allows the element, and refuses only its value.', data_type: BOOLEAN}
    - {name: reason, description: 'Which rule of XML or of the schema is broken, as a word that baselines store.', data_type: VARCHAR}
  - name: alerts
    description: One row per event of each message that a receiver accepted.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: The audit that the message was about., data_type: VARCHAR}
    - {name: receiver, description: Its kind and its position in the site's `alerts`., data_type: VARCHAR}
    - {name: sent_at, description: When the message was sent., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: position, description: 'The event''s place in the message, from 1.', data_type: BIGINT}
    - {name: kind, description: What happened., data_type: VARCHAR}
    - {name: cause_id, description: The cause. NULL for any other event., data_type: VARCHAR}
    - {name: code, description: 'The cause''s code, or a word for another fault.', data_type: VARCHAR}
    - {name: severity, description: The severity of the fault., data_type: VARCHAR}
    - {name: title, description: 'The cause''s title, or a sentence.', data_type: VARCHAR}
    - {name: pattern, description: 'The cause''s pattern, or the sitemap or segment that shrank.', data_type: VARCHAR}
    - {name: url_count, description: The URLs that have the fault., data_type: BIGINT}
    - {name: examples, description: A few of them., data_type: 'VARCHAR[]'}
  - name: submissions
    description: One row per request that submitted a sitemap or changed URLs to a search engine.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: audit_id, description: The site's latest published audit at the time., data_type: VARCHAR}
    - {name: engine, description: The search engine., data_type: VARCHAR}
    - {name: subject, description: 'The sitemap''s URL, or for IndexNow the host.', data_type: VARCHAR}
    - {name: url_count, description: The URLs in the request. NULL for a sitemap., data_type: BIGINT}
    - {name: submitted_at, description: When it was sent., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: response_code, description: The HTTP status. NULL without a response., data_type: BIGINT}
    - {name: error, description: Why it was not accepted., data_type: VARCHAR}
  - name: log_imports
    description: One row per imported file or API call that had new data.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: import_id, description: The import's id. Ids sort by the time of the import., data_type: VARCHAR}
    - {name: item, description: 'The number of the file or API call within the import, from 1.', data_type: BIGINT}
    - {name: name, description: 'The file''s path, or a description of the API call.', data_type: VARCHAR}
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
    - {name: import_id, description: The import's id. Ids sort by the time of the import., data_type: VARCHAR}
    - {name: item, description: 'The number of the file or API call within the import, from 1.', data_type: BIGINT}
    - {name: line, description: 'The line in the log, from 1.', data_type: BIGINT}
    - {name: requested_at, description: The time that the log gives., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: crawler, description: 'The crawler that the user agent names, in lower case.', data_type: VARCHAR}
    - {name: crawler_kind, description: The kind of crawler., data_type: VARCHAR}
    - {name: method, description: The HTTP method., data_type: VARCHAR}
    - {name: url, description: 'The URL, normalised like a `url_key`, with its secrets masked.', data_type: VARCHAR}
    - {name: status, description: The HTTP status. NULL if the crawler disconnected before the response., data_type: BIGINT}
    - {name: verification, description: Whether it came from the crawler's IP ranges., data_type: VARCHAR}
    - {name: url_digest, description: 'A hash of the original path and query, if a secret was masked.', data_type: VARCHAR}
    - {name: fingerprint, description: 'A hash of the line, to recognise it in another file.', data_type: BIGINT}
    - {name: request_id, description: 'The log''s id of the request, if it writes several lines for one.', data_type: VARCHAR}
  - name: log_hours
    description: One row per file and hour in which the site has a line, whether a crawler's or a visitor's.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: import_id, description: The import's id. Ids sort by the time of the import., data_type: VARCHAR}
    - {name: item, description: 'The number of the file or API call within the import, from 1.', data_type: BIGINT}
    - {name: hour, description: When the hour began., data_type: TIMESTAMP WITH TIME ZONE}
  - name: console_imports
    description: One row per imported file or API call that had new data.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: import_id, description: The import's id. Ids sort by the time of the import., data_type: VARCHAR}
    - {name: item, description: 'The number of the file or API call within the import, from 1.', data_type: BIGINT}
    - {name: name, description: 'The file''s path, or a description of the API call.', data_type: VARCHAR}
    - {name: format, description: The layout that was recognised., data_type: VARCHAR}
    - {name: imported_at, description: When it was read., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: rows_read, description: The lines or rows that were read., data_type: BIGINT}
    - {name: rows_kept, description: Those that were stored., data_type: BIGINT}
    - {name: rows_unreadable, description: Those that could not be read., data_type: BIGINT}
    - {name: period_start, description: The earliest time that it covers., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: period_end, description: The latest time that it covers., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: problem, description: 'What could not be read, and why.', data_type: VARCHAR}
  - name: console_reports
    description: 'One row per report: an exported file, or API data on one day''s performance, on URLs or on sitemaps.'
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: import_id, description: The import's id. Ids sort by the time of the import., data_type: VARCHAR}
    - {name: item, description: 'The number of the file or API call within the import, from 1.', data_type: BIGINT}
    - {name: subject, description: What it is about., data_type: VARCHAR}
    - {name: origin, description: Where it came from., data_type: VARCHAR}
    - {name: period_start, description: 'The first day that it covers, in Pacific time.', data_type: DATE}
    - {name: period_end, description: The last day., data_type: DATE}
    - {name: as_of, description: 'When the API was called, or the date of an export''s data.', data_type: TIMESTAMP WITH TIME ZONE}
    - {name: is_cut, description: Whether it reached Google's row limit., data_type: BOOLEAN}
    - {name: is_partial, description: Whether a filter or an unreadable row left pages out., data_type: BOOLEAN}
    - {name: digest, description: 'A hash of the report, to recognise one that was imported before.', data_type: VARCHAR}
    - {name: inspections, description: How many of the day's allowed URL inspections it used., data_type: BIGINT}
    - {name: is_filtered, description: Whether an export had a filter other than its search type and its period., data_type: BOOLEAN}
  - name: console_performance
    description: One row per page of a performance report. URLs that differ only in their fragment have a row each.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: import_id, description: The import's id. Ids sort by the time of the import., data_type: VARCHAR}
    - {name: item, description: 'The number of the file or API call within the import, from 1.', data_type: BIGINT}
    - {name: row_number, description: 'Numbers the rows of the report, from 1.', data_type: BIGINT}
    - {name: url, description: 'The URL, normalised like a `url_key`.', data_type: VARCHAR}
    - {name: clicks, description: Clicks on it in search results., data_type: BIGINT}
    - {name: impressions, description: How often it was shown., data_type: BIGINT}
    - {name: position, description: 'Its average position, from 1.', data_type: DOUBLE}
  - name: console_indexing
    description: One row per URL that was inspected, or that a page-indexing export lists.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: import_id, description: The import's id. Ids sort by the time of the import., data_type: VARCHAR}
    - {name: item, description: 'The number of the file or API call within the import, from 1.', data_type: BIGINT}
    - {name: row_number, description: 'Numbers the rows of the report, from 1.', data_type: BIGINT}
    - {name: url, description: 'The URL, normalised like a `url_key`.', data_type: VARCHAR}
    - {name: verdict, description: The API's verdict. An export of the indexed pages gives `PASS`., data_type: VARCHAR}
    - {name: state, description: 'Google''s reason, as text. In an export it is in the language of the user''s interface.', data_type: VARCHAR}
    - {name: validation, description: The page's status in an export of a validation., data_type: VARCHAR}
    - {name: fetch_state, description: 'How Google''s last fetch went, such as `SOFT_404`.', data_type: VARCHAR}
    - {name: google_canonical, description: 'The canonical that Google chose, normalised.', data_type: VARCHAR}
    - {name: user_canonical, description: 'The canonical that the page declared to Google, normalised.', data_type: VARCHAR}
    - {name: last_crawled_at, description: Google's last crawl. An export gives only the day., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: problem, description: Why the inspection failed., data_type: VARCHAR}
    - {name: inspected_at, description: When the API was called. NULL in an export., data_type: TIMESTAMP WITH TIME ZONE}
  - name: console_sitemaps
    description: One row per sitemap that Search Console has for the site.
    columns:
    - {name: site_id, description: The site's name., data_type: VARCHAR}
    - {name: import_id, description: The import's id. Ids sort by the time of the import., data_type: VARCHAR}
    - {name: item, description: 'The number of the file or API call within the import, from 1.', data_type: BIGINT}
    - {name: row_number, description: 'Numbers the rows of the report, from 1.', data_type: BIGINT}
    - {name: url, description: 'The URL, normalised like a `url_key`.', data_type: VARCHAR}
    - {name: type, description: 'The type that Google detected, such as `SITEMAP` or `NOT_SITEMAP`.', data_type: VARCHAR}
    - {name: is_index, description: Whether it is a sitemap index., data_type: BOOLEAN}
    - {name: is_pending, description: Whether Google has yet to process it., data_type: BOOLEAN}
    - {name: errors, description: The number of errors. The API does not say which., data_type: BIGINT}
    - {name: warnings, description: The number of warnings., data_type: BIGINT}
    - {name: submitted_urls, description: The pages that Google found in it., data_type: BIGINT}
    - {name: last_submitted_at, description: When it was last submitted., data_type: TIMESTAMP WITH TIME ZONE}
    - {name: last_downloaded_at, description: When Google last downloaded it., data_type: TIMESTAMP WITH TIME ZONE}
models:
- name: stg_sources
  description: One row per sitemap file that was found or expected, and per archive and archive member.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: audit_id, description: 'The audit''s id, which is unique across all sites.'}
  - {name: sitemap_id, description: 'The file''s id, which is the same in every audit.'}
  - {name: ordinal, description: 'Its position in the order of discovery (depth first), from 1.'}
  - {name: parent_sitemap_id, description: 'The index that lists it, or the archive that holds it.'}
  - {name: top_sitemap_id, description: The top-level source that led to it; its own id at depth 0.}
  - {name: depth, description: Levels below the top-level source.}
  - {name: provenance, description: How it was found.}
  - {name: state, description: '`read`: its entries are in use. `pending`: left unread. `skipped`: an archive member that is no sitemap. `container`: an archive that was opened. `duplicate`: a redirect to, or a copy of, a file that was read.'}
  - {name: requested_url, description: The URL or path that was requested.}
  - {name: requested_key, description: The normalised form of `requested_url`. NULL for a path.}
  - {name: final_url, description: 'The URL after redirects, the path, or `<archive>#archive-member:<path>`.'}
  - {name: served_key, description: The normalised URL at which it is served. NULL for a local file with no base URL.}
  - {name: local_path, description: The file that it was read from. NULL when it was fetched.}
  - {name: status, description: The last HTTP status.}
  - {name: redirect_chain, description: 'Every URL that was requested, in order. Empty without a redirect.'}
  - {name: cookieless, description: Where a second request ended that returned no cookies. NULL unless the answer came after a cookie was returned.}
  - {name: content_type, description: The Content-Type header.}
  - {name: charset, description: The charset parameter of the Content-Type header.}
  - {name: bytes, description: The size of the body or file before decompression.}
  - {name: timing, description: The seconds that fetching took.}
  - {name: error_class, description: Why it was not read. NULL on success.}
  - {name: error, description: 'The cause and the next step, in whole sentences.'}
  - {name: fetched_at, description: When it was last requested. NULL for a local or unread file.}
  - {name: downloaded_at, description: When the body in use was downloaded; before `fetched_at` after a 304.}
  - {name: etag, description: The ETag header.}
  - {name: last_modified_raw, description: The Last-Modified header.}
  - {name: last_modified, description: The Last-Modified header as a time.}
  - {name: generated_at, description: The lastmod of the index entry that lists it.}
  - {name: was_read_before, description: Whether an earlier audit read it.}
  - {name: file_key, description: 'Its key in `urls` and `faults`: a hash of bytes, charset and parser version.'}
  - {name: format, description: 'The format detected from the content, after decompression if that worked.'}
  - {name: kind, description: The kind of sitemap. NULL if the document is not a sitemap.}
  - {name: looks_like, description: 'For a document that is not a sitemap, what it is, such as ''an HTML page'' or ''JSON''.'}
  - {name: root, description: The local name of the root element.}
  - {name: root_namespace, description: The namespace of the root element.}
  - {name: namespaces, description: 'The namespaces that elements are in, sorted.'}
  - {name: profile_id, description: 'The schemas it was validated against, such as `core+image`. NULL if none.'}
  - {name: gzip, description: Whether the file was compressed.}
  - {name: file_size, description: Its size in bytes after decompression.}
  - {name: bom, description: 'The encoding that a byte order mark names: utf-8, utf-16le, utf-16be, utf-32le, utf-32be.'}
  - {name: declared_encoding, description: 'The encoding in the XML declaration, as written.'}
  - {name: encoding, description: 'The encoding that it was read in, in lower case.'}
  - {name: entry_count, description: 'Its entries, duplicates and unusable ones included.'}
  - {name: is_whole, description: 'Whether it was read to its proper end, so that no entry can be missing.'}
  - {name: holds_sitemap, description: Whether the body of an error status is an XML sitemap with entries.}
- name: stg_pages
  description: One row per page that was requested, by `url_key`. The columns about the body describe the final response, before any rendering. A page that answered 304 has the status and the body of its stored copy.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: audit_id, description: 'The audit''s id, which is unique across all sites.'}
  - {name: url, description: 'The URL, as listed or linked.'}
  - {name: url_key, description: 'The URL in normalised form, for joins and comparisons.'}
  - {name: selection, description: 'Why it was fetched. `panel` and `rotation` are the two samples of listed pages, and `recheck` is a listed page that `run --recheck` asked for. `home` and `key` are an unlisted home page and key page, and `linked` was reached by the crawl. A `target` is a listed page''s canonical or language alternate. `clicked` is unlisted but had clicks. `departed` is no longer listed, and is requested only to see what became of it; `stg_pages` leaves those out.'}
  - {name: checked_at, description: When it was fetched.}
  - {name: http_status, description: The HTTP status of the first response. NULL without a response.}
  - {name: final_status, description: The HTTP status after redirects. NULL if the last request got no response.}
  - {name: final_url, description: 'The last URL of the redirect chain, even if it was not requested.'}
  - {name: final_key, description: The normalised form of `final_url`.}
  - {name: redirect_chain, description: 'Every URL of the chain, in order. Empty without a redirect.'}
  - {name: error_class, description: 'Why there is no 2xx body. `not_followed`: it redirects to a page that we may not fetch.'}
  - {name: error, description: 'The cause, in whole sentences.'}
  - {name: content_type, description: The Content-Type header.}
  - {name: is_html, description: Whether a 2xx body was read as HTML.}
  - {name: is_cut, description: Whether the body was truncated. A tag that was not found may be in the rest.}
  - {name: canonicals, description: 'Its canonicals, resolved. `source` is `head` or `header`.'}
  - {name: directives, description: 'One indexing directive each, in lower case. `source` is `meta` or `header`; `agent` is NULL for all. `expires_at` is the time that an `unavailable_after` names.'}
  - {name: alternates, description: 'Its language alternates, resolved. `source` is `head` or `header`.'}
  - {name: sitemap_links, description: 'The targets of `<link rel="sitemap">` in its head, resolved.'}
  - {name: stray_canonical, description: 'The first canonical link in its body, if `canonicals` is empty. If the link was written in the head, `head_ended_by` is what made a browser start the body before it: an element such as `<div>`, or `text`.'}
  - {name: blocked_resources, description: 'Its scripts and styles on its own origin that robots.txt disallows for the robots profile, with the Disallow pattern and its line. At most ten for each rule. NULL if robots.txt could not be read.'}
  - {name: content_hash, description: 'A hash of its main text. NULL unless the URL itself returned a complete HTML body, is no lookalike, and its sitemap was requested in this audit.'}
  - {name: lastmod, description: The latest lastmod under which it is listed now.}
  - {name: previous_checked_at, description: When an earlier audit last got a `content_hash` of the same kind.}
  - {name: previous_content_hash, description: The `content_hash` of that check.}
  - {name: previous_lastmod, description: The `lastmod` of that check.}
  - {name: redirect_statuses, description: 'The status of each URL of `redirect_chain`, if it gave one.'}
  - {name: title, description: 'The first h1 of the main content, else the title element.'}
  - {name: head_title, description: The title element.}
  - {name: text_length, description: 'The length of its main text, not counting white space.'}
  - {name: has_heading, description: Whether the main content has an h1.}
  - {name: has_scripts, description: Whether it runs a script.}
  - {name: prev_key, description: The normalised form of its `rel="prev"` link.}
  - {name: words_hash, description: 'A hash of its main text without times, counters and blocks of links.'}
  - {name: previous_words_hash, description: 'The `words_hash` of the previous check, if it was made in the same way.'}
  - {name: comparison, description: 'Totals of the audit, the same in all its rows: when its page checks began, how many listed pages had a `previous_words_hash`, and how many of those now have a different `words_hash`.'}
  - {name: edits, description: 'The latest changes of its `words_hash` since its lastmod became `previous_lastmod`. Each happened between two checks. The counts are the `comparison` of the audit between those checks in which the most pages changed. `kind` is equal for the same edit of different pages, and `alike` counts the pages that are known to have had it.'}
  - {name: edit_sums, description: 'Sums over the text of `words_hash`, which like edits change alike.'}
  - {name: final_content_hash, description: 'A hash of the main text of the final response, even after a redirect.'}
  - {name: awaits_scripts, description: 'Whether it is short, and says it is loading or leaves a place for an app.'}
  - {name: generators, description: The content of its first 10 generator meta tags.}
  - {name: body_classes, description: 'The first 10 classes of its body that are one plain word, such as `archive`.'}
  - {name: refresh_delays, description: 'For each URL of `redirect_chain` that redirects by a refresh, the seconds that it waits. Else NULL.'}
  - {name: cookieless, description: Where a second request ended that returned no cookies. NULL unless the answer came after a cookie was returned.}
  - {name: fingerprints, description: 'Hashes that are equal for URLs with the same answer. The kind `redirect` hashes where it ends, without the query; `status` a final 401 or 403; and `page` the final page''s title, text, media and canonical.'}
  - {name: is_lookalike, description: True if at least five pages of the audit have its `page` fingerprint.}
  - {name: description, description: Its description meta tag. Empty if an HTML page has none.}
  - {name: is_rendered, description: Whether its content was read after rendering. NULL unless it was read whole.}
  - {name: response_ms, description: The milliseconds from the last request to the end of its response.}
- name: int_listed_urls
  description: One row per entry that names a page.
  columns:
  - {name: site_id, description: The site's name.}
  - {name: audit_id, description: 'The audit''s id, which is unique across all sites.'}
  - {name: sitemap_id, description: 'The file''s id, which is the same in every audit.'}
  - {name: kind, description: The kind of sitemap. NULL if the document is not a sitemap.}
  - {name: position, description: 'The entry''s number in its file, from 1.'}
  - {name: line, description: The line on which the entry starts.}
  - {name: loc, description: 'The URL as written, trimmed, with any password masked. NULL when it is absent or empty.'}
  - {name: url, description: '`loc` when it is an http(s) URL with a host, and otherwise NULL.'}
  - {name: url_key, description: The normalised form of `url`.}
  - {name: origin, description: 'The `scheme://host[:port]` of `url_key`, without a user name.'}
  - {name: lastmod_raw, description: 'The lastmod as written, trimmed. NULL when it is absent or empty.'}
  - {name: lastmod, description: The lastmod as a timestamp. NULL if it is absent or cannot be parsed unambiguously.}
  - {name: changefreq, description: 'The changefreq as written, trimmed. NULL when it is absent or empty.'}
  - {name: priority_raw, description: 'The priority as written, trimmed. NULL when it is absent or empty.'}
  - {name: priority, description: The priority. NULL unless it is a number from 0 to 1.}
  - {name: loc_line, description: The line of the loc.}
  - {name: lastmod_line, description: The line of the lastmod.}
  - {name: changefreq_line, description: The line of the changefreq.}
  - {name: priority_line, description: The line of the priority.}
  - {name: images, description: The entry's images. NULL when it has none.}
  - {name: video, description: The entry's videos. NULL when it has none.}
  - {name: news, description: The entry's news articles. NULL when it has none.}
  - {name: alternates, description: 'The entry''s xhtml:link elements. NULL when it has none.'}
