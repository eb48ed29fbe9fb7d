models:
  - name: urls
    description: >-
      One row per entry that names a page, in each site's latest audit. A URL that is listed twice has two rows. The
      columns about the page are NULL unless it was checked.
    columns:
      - &site_id {name: site_id, description: The site's name.}
      - &audit_id {name: audit_id, description: The audit.}
      - &sitemap_id {name: sitemap_id, description: "The file that holds the entry, as in `sitemaps`."}
      - &position
        name: position
        description: >-
          The entry's number in its file, from 1. With `sitemap_id` it is the key of `urls`.
      - {name: source_sitemap, description: The address or path from which the file was read.}
      - {name: loc, description: "The address as written, trimmed."}
      - &url {name: url, description: "`loc` when it is an absolute http(s) address, and otherwise NULL."}
      - {name: url_key, description: The address in the form by which addresses are compared.}
      - {name: lastmod, description: "The lastmod, where its text has one meaning."}
      - {name: lastmod_raw, description: The lastmod as written. NULL when it is absent or empty.}
      - {name: changefreq, description: The changefreq as written.}
      - {name: priority, description: "The priority, where it is a number from 0 to 1."}
      - {name: images, description: "The entry's images, as in `url_images`. NULL when it has none."}
      - {name: video, description: "The entry's videos, as in `url_videos`. NULL when it has none."}
      - {name: news, description: "The entry's news articles, as in `url_news`. NULL when it has none."}
      - name: alternates
        description: >-
          The entry's xhtml:link elements, as in `url_alternates`. NULL when it has none.
      - {name: segment, description: "The segment with the longest prefix of its path, if any."}
      - {name: http_status, description: The status of the first hop. NULL without an answer.}
      - {name: content_type, description: The page's Content-Type header.}
      - {name: redirect_chain, description: Every address from first to last. Empty without a redirect.}
      - {name: redirect_target, description: Where its redirects end.}
      - {name: canonical_url, description: "The canonical that the page names, resolved."}
      - name: canonical_matches_loc
        description: >-
          Whether the canonical is this address. NULL when the page names none.
      - name: is_blocked
        description: >-
          Whether robots.txt disallows it for the site's robots profile. NULL without a verdict.
      - {name: is_noindex, description: Whether it carries noindex for that profile. NULL unless it answered 200.}
      - {name: is_redirected, description: Whether it leads to another address or into a loop.}
      - name: is_indexable
        description: >-
          Whether it answers 200 and is neither blocked nor noindex. NULL unless it is blocked or was checked
          conclusively.
      - name: exclude_reason
        description: >-
          The first that applies of blocked, redirected, error, noindex and canonicalized.
      - {name: is_excluded, description: Whether there is an `exclude_reason`.}
      - {name: has_head_sitemap_link, description: Whether the page's head links to a sitemap. NULL unless it is HTML.}
      - {name: checked_at, description: When the page was fetched.}

  - name: url_images
    description: One row per image of an entry, in each site's latest audit.
    columns:
      - *site_id
      - *audit_id
      - *sitemap_id
      - *position
      - *url
      - {name: image_loc, description: The image's address.}
      - {name: image_title, description: Its title.}
      - {name: image_caption, description: Its caption.}
      - {name: image_geo_location, description: Where it was taken.}
      - {name: image_license, description: The address of its licence.}
      - {name: ordinal, description: "Its number within the entry, from 1."}

  - name: url_videos
    description: One row per video of an entry, in each site's latest audit. An unreadable value is NULL.
    columns:
      - *site_id
      - *audit_id
      - *sitemap_id
      - *position
      - *url
      - {name: thumbnail_loc, description: The address of the video's thumbnail.}
      - &title {name: title, description: Its title.}
      - {name: description, description: Its description.}
      - {name: content_loc, description: The address of the video file.}
      - {name: player_loc, description: The address of its player.}
      - {name: duration, description: Its length in seconds.}
      - {name: expiration_date, description: When it stops being available.}
      - {name: rating, description: Its rating.}
      - {name: view_count, description: How often it was viewed.}
      - &publication_date {name: publication_date, description: When it was published.}
      - {name: family_friendly, description: Whether it suits all ages.}
      - {name: live, description: Whether it is a live stream.}
      - {name: requires_subscription, description: Whether viewers must subscribe.}
      - {name: tags, description: Its tags.}
      - {name: category, description: Its category.}
      - {name: uploader, description: Who uploaded it.}
      - {name: restriction, description: The countries that `restriction_relationship` is about.}
      - {name: restriction_relationship, description: Whether those countries are allowed or denied.}
      - {name: platform, description: The platforms that `platform_relationship` is about.}
      - {name: platform_relationship, description: Whether those platforms are allowed or denied.}
      - {name: ordinal, description: "Its number within the entry, from 1."}

  - name: url_news
    description: One row per news article of an entry, in each site's latest audit.
    columns:
      - *site_id
      - *audit_id
      - *sitemap_id
      - *position
      - *url
      - {name: publication_name, description: The publication's name.}
      - {name: publication_language, description: The publication's language.}
      - *publication_date
      - *title
      - {name: keywords, description: "Its keywords, as written."}
      - {name: genres, description: "Its genres, as written."}
      - {name: access, description: What a reader needs to open it.}
      - {name: stock_tickers, description: "The stocks that it is about, as written."}
      - {name: ordinal, description: "Its number within the entry, from 1."}

  - name: url_alternates
    description: One row per xhtml:link of an entry, in each site's latest audit.
    columns:
      - *site_id
      - *audit_id
      - *sitemap_id
      - *position
      - *url
      - {name: rel, description: "The link's relation, as written."}
      - {name: hreflang, description: "The alternate's language and region, as written."}
      - {name: href, description: "The alternate's address, as written."}
      - {name: ordinal, description: "Its number within the entry, from 1."}

  - name: segment_health
    description: One row per segment in a site's settings, with counts of its rows in `urls`.
    columns:
      - *site_id
      - *audit_id
      - {name: segment, description: The segment's name.}
      - {name: url_count, description: Its entries.}
      - {name: lastmod_count, description: Those with a lastmod.}
      - {name: blocked_count, description: Those that robots.txt disallows.}
      - {name: checked_count, description: Those whose page was fetched. The counts that follow are among these.}
      - {name: indexable_count, description: Those that are indexable.}
      - {name: redirected_count, description: Those that redirect.}
      - {name: error_count, description: "Those that answered with an error, or not at all."}
      - {name: noindex_count, description: Those that carry noindex.}
      - {name: canonicalized_count, description: Those that name another address as canonical.}
