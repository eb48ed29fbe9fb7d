models:
  - name: int_engine_audits
    description: The audits of sites that have logs or Search Console, and the importing sites that have no audit.
    columns:
      - {name: site_id, description: The site's name.}
      - &audit_id {name: audit_id, description: The audit.}
      - &join_id {name: join_id, description: "The audit, or the site's name where it has none."}
      - {name: started_at, description: When the audit began.}
      - {name: is_latest, description: Whether it is the site's latest.}
      - {name: known_until, description: The time up to which the sources are read for it.}
      - {name: engine, description: "The search engine of the `robots` profile, or else Google."}
      - {name: crawlers, description: "That profile's crawlers, as the logs name them."}
      - {name: site_origin, description: "The origin of the site's `url`."}
      - {name: home_origin, description: The origin at which its home page answers.}
      - {name: first_log_day, description: The first day that has a log line.}
      - {name: logs_from, description: The first day of the logs that counts.}
      - {name: logs_to, description: The last. NULL without logs.}
      - {name: covered_days, description: The days whose logs have no large gap.}
      - {name: logged_origins, description: The origins that the logs are of.}
      - {name: reports, description: The reports of performance that count.}
      - {name: clicks_from, description: Their first day.}
      - {name: clicks_to, description: Their last day. NULL without any.}
      - {name: has_all_clicks, description: Whether none of them was cut or filtered.}
      - {name: has_index_status, description: Whether Google has said of any URL whether it is indexed.}
      - {name: has_google_canonicals, description: Whether it has named any canonical.}
      - {name: has_sitemap_status, description: Whether Search Console lists any sitemap.}

  - name: int_engine_requests
    description: The requests of the robots profile's crawler in the last days that the logs cover.
    columns:
      - *join_id
      - &url_key {name: url_key, description: The identity key of the address.}
      - {name: requested_at, description: When it was asked for.}
      - {name: status, description: The HTTP status.}
      - {name: is_failure, description: Whether the crawler was denied the page. NULL if the request does not show.}

  - name: int_engine_urls
    description: What the logs and Search Console say of each URL.
    columns:
      - *join_id
      - *url_key
      - &requests {name: crawler_requests, description: The crawler's requests.}
      - &last_crawled_at {name: last_crawled_at, description: The last of them.}
      - &last_crawl_status {name: last_crawl_status, description: Its HTTP status.}
      - &last_success_at {name: last_success_at, description: The last that succeeded.}
      - &failed_at {name: failed_at, description: The times of up to ten failures since.}
      - &failure_status {name: failure_status, description: The HTTP status of the last failure.}
      - &impressions {name: impressions, description: How often Google showed it.}
      - &clicks {name: clicks, description: The clicks in Google's results.}
      - &is_indexed {name: is_indexed, description: What Google last said.}
      - &index_state {name: index_state, description: Its reason.}
      - &google_canonical {name: google_canonical, description: The canonical that it chose.}
      - &google_crawled_at {name: google_crawled_at, description: Its last crawl.}
      - &stated_at {name: stated_at, description: When it said so.}
      - &is_inspected {name: is_inspected, description: "Whether that was an inspection, as against an export."}

  - name: int_engine_pages
    description: The rows of `int_engine_urls` that a rule may fire on, with what the audit knows of each.
    columns:
      - *audit_id
      - *url_key
      - *requests
      - *last_crawled_at
      - *last_crawl_status
      - *last_success_at
      - *failed_at
      - *failure_status
      - *impressions
      - *clicks
      - *is_indexed
      - *index_state
      - *google_canonical
      - *google_crawled_at
      - *stated_at
      - *is_inspected
      - {name: is_listed, description: Whether a sitemap lists it.}
      - {name: sitemap_id, description: The first file that does.}
      - {name: position, description: Its place in that file.}
      - {name: url, description: Its address as listed.}
      - {name: added_at, description: The last audit that saw it added.}
      - {name: is_blocked, description: Whether robots.txt disallows it.}
      - {name: final_status, description: The status at the end of our check.}
      - {name: is_ok, description: Whether the page itself answered us with 200.}
      - {name: is_noindex, description: Whether it is noindex.}
      - {name: is_remembered, description: Whether that check is an earlier audit's.}
      - {name: checked_at, description: When it was made.}
      - {name: state, description: "`indexable`, or what keeps it out of an index."}

  - name: int_engine_needs
    description: What the logs and Search Console let each audit check.
    columns:
      - *audit_id
      - {name: need, description: "A need of the seed `check_needs`, or NULL."}

  - name: int_cause_stakes
    description: The clicks and the crawler's requests that the URLs of each cause had.
    columns:
      - *audit_id
      - {name: cause_id, description: The cause.}
      - *clicks
      - *requests
