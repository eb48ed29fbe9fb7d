models:
  - name: int_sitemap_files
    description: The sitemap files that were found or expected, with totals of the entries that name a page.
    columns:
      - &site_id {name: site_id, description: The site's name.}
      - &audit_id {name: audit_id, description: The audit.}
      - &sitemap_id {name: sitemap_id, description: The file.}
      - {name: url, description: "The address from which it was read, or else the one that names it."}
      - {name: is_read, description: Whether its entries are in use.}
      - name: is_known
        description: >-
          Whether it is configured, declared or found, and not merely remembered from a guess.
      - {name: kind, description: The kind of sitemap.}
      - {name: entry_count, description: "Its entries, duplicates and unusable ones included."}
      - {name: file_size, description: Its size in bytes after decompression.}
      - {name: listed_count, description: Its entries that name a page.}
      - {name: lastmod_count, description: "Those with a lastmod, readable or not."}
      - {name: changefreq_count, description: Those with a changefreq.}
      - {name: priority_count, description: Those with a priority.}
      - {name: newest_lastmod, description: Their latest lastmod.}
      - {name: first_undated_line, description: The line of the first one without a lastmod.}

  - name: int_listed_pages
    description: The fetched pages that a sitemap lists, one row per page and file.
    columns:
      - *site_id
      - *audit_id
      - *sitemap_id
      - {name: position, description: The number of the page's first entry in that file.}
      - {name: url, description: The address in that entry.}
      - &url_key {name: url_key, description: Its identity key.}
      - {name: lastmod_raw, description: The lastmod of that entry as written.}

  - name: int_listed_checks
    description: The checks of listed pages, once for each file that lists the page.
    columns:
      - *site_id
      - *audit_id
      - *sitemap_id
      - {name: url, description: The address as that file lists it.}
      - *url_key
      - {name: is_first_listing, description: True for exactly one row of each page.}
      - {name: is_ok, description: Whether the address itself answered 200.}
      - {name: is_outage, description: "Whether the check ended inconclusively, in a 5xx or in a network error."}
      - {name: is_noindex, description: Whether it carries noindex for the robots profile.}
      - {name: noindex_directive, description: The directive that says so.}
      - {name: canonical_url, description: Its canonical.}
      - {name: canonical_key, description: The identity key of that canonical.}
      - {name: canonical_matches_loc, description: Whether the canonical is the page itself.}
      - {name: is_cut, description: Whether its body was not read to its end.}

  - name: int_media_coverage
    description: Each image and video that a listed page shows, for every audit in the batch.
    columns:
      - *site_id
      - *audit_id
      - {name: url, description: The page's address.}
      - *url_key
      - {name: kind, description: "`image` or `video`."}
      - {name: media_url, description: The address under which the page shows it.}
      - name: in_sitemap
        description: >-
          Whether an entry for the page lists it under any of its addresses. A video's entry also needs a thumbnail
          and a title.
      - {name: is_repeated, description: Whether so many pages show the image that it must be a logo or the like.}

  - name: int_new_audits
    description: The audits that history does not hold yet, each with its place among those of its site.
    columns:
      - *site_id
      - *audit_id
      - {name: started_at, description: When the audit began.}
      - {name: finished_at, description: When it ended.}
      - {name: is_complete, description: "Whether every expected sitemap was read whole, and no cap was hit."}
      - {name: is_first, description: Whether the site has no earlier audit.}
      - {name: checks_robots, description: Whether listed URLs were matched against robots.txt.}
      - {name: own_hosts, description: The host names that belong to the site.}
      - {name: distinct_url_count, description: The distinct URLs listed.}
      - {name: last_complete_url_count, description: "That count in the last complete audit before it, if any."}
      - {name: is_earliest, description: Whether it is its site's first new audit.}
      - {name: last_started_at, description: When its site's last new audit began.}
      - {name: first_complete_at, description: When its site's first complete new audit began.}
      - {name: next_complete_at, description: When the next complete audit after it began.}
