models:
  - name: pages
    description: >-
      One row per page that each site's latest audit fetched, and per page whose content is kept through an outage.
    columns:
      - &site_id {name: site_id, description: The site's name.}
      - &audit_id {name: audit_id, description: The audit.}
      - &url {name: url, description: The page's address.}
      - {name: url_key, description: The address in the form by which addresses are compared.}
      - name: http_status
        description: >-
          The status of the first hop. NULL without an answer, and for a page that was not itself asked for.
      - {name: content_type, description: Its Content-Type header.}
      - {name: is_listed, description: Whether a sitemap that was read lists it.}
      - name: is_indexable
        description: >-
          Whether it answers 200 and is neither blocked nor noindex. NULL unless it is blocked or was checked
          conclusively.
      - {name: title, description: "The first h1 of its main content, else its title element."}
      - {name: path, description: "The folders of its address, as a breadcrumb."}
      - {name: content_hash, description: A hash that changes only when its main text does.}
      - {name: related, description: The other pages that were read and that its main content links to.}
      - {name: checked_at, description: When this audit asked for it.}
      - name: last_seen_at
        description: >-
          When its content was last seen. After an outage, that was in an earlier audit.

  - name: page_sections
    description: One row per section of a page's main content, for sites with `content` on.
    columns:
      - *site_id
      - *audit_id
      - *url
      - {name: position, description: "The section's number on its page, from 1."}
      - {name: heading, description: Its heading. NULL for the text before the first one.}
      - {name: text, description: Its text.}

  - name: links
    description: One row per distinct link from a page to the site's own hosts, in each site's latest audit.
    columns:
      - *site_id
      - *audit_id
      - {name: from_url, description: The page that holds the link.}
      - {name: to_url, description: "Its target, resolved and without a fragment."}
      - {name: in_sitemap, description: Whether a sitemap lists the target. NULL unless the audit was complete.}
      - name: is_in_content
        description: >-
          Whether it stands in the main content, and not only in navigation, a header or a footer.

  - name: media_coverage
    description: One row per image or video on a listed page, in each site's latest audit.
    columns:
      - *site_id
      - *audit_id
      - *url
      - {name: kind, description: "`image` or `video`."}
      - {name: media_url, description: The address under which the page shows it.}
      - name: in_sitemap
        description: >-
          Whether an entry for the page lists it under any of its addresses. A video's entry also needs a thumbnail
          and a title.

  - name: coverage
    description: How far the page checks of each site's latest audit got. A site that checks no pages has no row.
    columns:
      - *site_id
      - *audit_id
      - {name: eligible, description: Entries with an absolute address that may be fetched.}
      - {name: deduplicated, description: The distinct ones among them.}
      - {name: selected, description: "Pages chosen for a check, linked ones included."}
      - {name: attempted, description: Pages asked for.}
      - {name: completed, description: "Pages that gave a 2xx body, cut or whole."}
      - {name: partial, description: Pages whose body was cut.}
      - {name: failed, description: Pages asked for that gave no 2xx body.}
      - {name: skipped, description: Pages chosen and not asked for.}
      - {name: requests, description: "Requests made, redirect hops included."}
      - {name: bytes, description: Bytes of page bodies read.}
      - {name: elapsed, description: Seconds spent on pages.}
      - {name: mode, description: "`full` when all pages were wanted, and otherwise `sample`."}
      - {name: caps_hit, description: "Whatever left a page unfetched, such as `max_pages` or `host_down`."}
      - {name: partial_run, description: Whether any cap was hit.}
