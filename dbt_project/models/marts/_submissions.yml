models:
  - name: submissions
    description: One row per request that told a search engine of a sitemap or of changed URLs.
    columns:
      - {name: site_id, description: The site's name.}
      - {name: audit_id, description: The site's latest published audit at the time.}
      - {name: engine, description: "`indexnow`, `google` or `bing`."}
      - {name: subject, description: "The sitemap's address, or for IndexNow the host."}
      - {name: url_count, description: The URLs in the request. NULL for a sitemap.}
      - {name: submitted_at, description: When it was sent.}
      - {name: response_code, description: The HTTP status. NULL without an answer.}
      - {name: error, description: Why it was not accepted.}
      - {name: ordinal, description: "Its number among the site's requests, from 1."}
