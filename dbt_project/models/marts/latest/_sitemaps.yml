models:
  - name: sites
    description: One row per site.
    columns:
      - &site_id {name: site_id, description: The site's name.}
      - {name: url, description: The site's address.}
      - {name: published_at, description: When the audit that the latest tables show was finished.}

  - name: sitemaps
    description: One row per sitemap file that was found or expected, in each site's latest audit.
    columns:
      - *site_id
      - &audit_id {name: audit_id, description: The audit.}
      - &sitemap_id {name: sitemap_id, description: "Names the file, and is the same in every audit."}
      - name: type
        description: >-
          `index`, or `urlset` for any file that lists pages, text and feeds included. NULL when it is not known.
      - {name: slug, description: The file's name without its extensions.}
      - {name: url, description: "The address from which it was read, or else the one that names it."}
      - name: url_count
        description: >-
          Its entries, duplicates and unusable ones included. Those of an index are its children.
      - {name: file_size, description: Its size in bytes after decompression.}
      - {name: fetched_at, description: When the server was last asked for it.}
      - {name: last_modified, description: Its Last-Modified header.}
      - {name: generated_at, description: The lastmod of the index entry that lists it.}
      - name: http_status
        description: >-
          The last HTTP status. A 304 means that the rows of an earlier audit still hold.
      - {name: is_active, description: Whether its rows are in use.}
      - {name: status, description: "`generated` (read), `failed`, or `pending` (left unread by a cap or a setting)."}
      - &error {name: error, description: "Why it was not read, and the next step."}
      - &format
        name: format
        description: >-
          What the bytes are: empty, gzip, tar, xml-urlset, xml-sitemapindex, feed, html, xml, text or binary.
      - &depth {name: depth, description: Levels of indexes above it.}
      - {name: lastmod_count, description: Its URLs with a lastmod. NULL for an index and for a file that was not read.}
      - {name: changefreq_count, description: Its URLs with a changefreq. NULL in the same cases.}
      - {name: priority_count, description: Its URLs with a priority. NULL in the same cases.}

  - name: sources
    description: One row per document that was found or expected, archives included, in each site's latest audit.
    columns:
      - *site_id
      - *audit_id
      - {name: requested_url, description: The address or path that was asked for.}
      - {name: final_url, description: "The last address, the path, or `<archive>#archive-member:<path>`."}
      - {name: status, description: The last HTTP status.}
      - {name: redirect_chain, description: "Every address asked, in order. Empty without a redirect."}
      - {name: content_type, description: Its Content-Type header.}
      - {name: charset, description: The charset in that header.}
      - {name: bytes, description: Its size before gzip is undone.}
      - {name: timing, description: The seconds that fetching took.}
      - {name: error_class, description: The kind of reason why it was not read. NULL on success.}
      - *format
      - {name: root, description: The local name of its root element.}
      - {name: namespaces, description: The namespaces that its elements are in.}
      - {name: profile_id, description: "The schemas that it was validated against, as `core+image`."}
      - *error
      - *sitemap_id
      - &ordinal {name: ordinal, description: "Its place in the depth-first walk, from 1."}

  - name: problems
    description: One row per thing that reading skipped, in each site's latest audit.
    columns:
      - *site_id
      - *audit_id
      - {name: severity, description: "`info` or `warning`."}
      - name: category
        description: >-
          The stage that skipped it: fetch, classification, decompression, index-expansion or feed.
      - {name: subject_ref, description: "What was skipped, as in `findings`."}
      - {name: message, description: The cause and the next step.}
      - {name: ordinal, description: "Its number among the site's problems, from 1."}

  - name: tree
    description: >-
      One row per address that was considered as a sitemap, missed guesses included, in each site's latest audit.
    columns:
      - *site_id
      - *audit_id
      - *depth
      - {name: parent_sitemap, description: The address of the index that lists it.}
      - {name: sitemap_url, description: Its address or path.}
      - {name: page_count, description: "Its URLs, or an index's children. NULL when it was rejected."}
      - {name: gzip, description: Whether it was compressed. NULL when it was rejected.}
      - {name: status, description: "`accepted` or `rejected`."}
      - {name: reason, description: "What led to an accepted file, or why one was rejected, as `not-found` or `cycle`."}
      - name: provenance
        description: >-
          How it came to be considered: seed, robots, head-link, guessed-path, child-of-index or archive-member.
      - {name: sitemap_id, description: "Its row in `sources`. NULL for a missed guess, a duplicate and a cycle."}
      - *ordinal

  - name: recommendations
    description: One row per piece of advice on a site or a file, from its latest audit. Advice is no fault.
    columns:
      - *site_id
      - *audit_id
      - name: recommendation
        description: >-
          Names the advice: add_lastmod, refresh_lastmod, drop_changefreq, drop_priority, split_by_count,
          split_by_size or split_index.
      - {name: subject, description: The address of the site or the file.}
      - {name: message, description: "What was seen, and what to do."}
      - {name: source_url, description: The documentation behind the advice.}
      - name: provenance
        description: >-
          `documented` by a search engine, `inherited_protocol` from sitemaps.org, or `advisory` where the threshold
          is ours.
