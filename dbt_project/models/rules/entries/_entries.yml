models:
  - name: rule_changefreqs
    description: Entries whose changefreq is none of the seven values.
    columns:
      - &audit_id {name: audit_id, description: The audit.}
      - &sitemap_id {name: sitemap_id, description: The file in which the fault stands.}
      - &position {name: position, description: The entry's number in that file.}
      - &url {name: url, description: "The address that the row is about, unless that is the file."}
      - &url_key {name: url_key, description: Its identity key.}
      - &code {name: code, description: "The finding's code, as in the seed `finding_codes`."}
      - &message {name: message, description: "What is wrong, in whole sentences."}
      - &excerpt {name: excerpt, description: The offending value.}
      - &line {name: line, description: "Its line, from 1."}

  - name: rule_development_hosts
    description: Entries whose page, image, video or alternate is on a local name or a private IP address.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line]

  - name: rule_duplicates
    description: Entries that repeat an earlier one, in the same file or in another.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line]

  - name: rule_empty_segments
    description: Entries whose path has two slashes in a row.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line]

  - name: rule_fields
    description: Entries whose lastmod, changefreq or priority is wrong, or whose tags hold more than Yandex reads.
    columns:
      - *audit_id
      - *sitemap_id
      - *position
      - *url
      - *url_key
      - *code
      - *message
      - *excerpt
      - *line
      - &detail {name: detail, description: "What tells two findings of one code and subject apart in `finding_id`."}

  - name: rule_generated_lastmods
    description: Files whose dates lie near the time of the download, or within minutes of each other.
    columns: [*audit_id, *sitemap_id, *code, *message, *excerpt]

  - name: rule_identical_lastmods
    description: Files whose dates are all the same.
    columns: [*audit_id, *sitemap_id, *code, *message, *excerpt]

  - name: rule_implausible_lastmods
    description: Entries whose lastmod is in the future, or older than the web.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line]

  - name: rule_lastmod_formats
    description: Entries whose lastmod is invalid or has no time.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line]

  - name: rule_lastmod_patterns
    description: Files whose dates are all the same, or follow the clock of their generator.
    columns: [*audit_id, *sitemap_id, *code, *message, *excerpt]

  - name: rule_loc_characters
    description: Entries whose address has a broken escape, an unescaped character, a fragment or a user name.
    columns:
      - *audit_id
      - *sitemap_id
      - *position
      - *url
      - *url_key
      - *code
      - *message
      - &severity {name: severity, description: A severity that replaces the code's.}
      - *excerpt
      - *line

  - name: rule_locs
    description: Entries whose loc is badly written, or is no address of a public page.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line, *severity]

  - name: rule_long_locs
    description: Entries whose address is longer than the protocol or Yandex allows.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line]

  - name: rule_out_of_scope
    description: Pages and children that lie outside what their file may list.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line]

  - name: rule_placeholders
    description: Entries whose path holds a route template or a missing value, unless the page proved to be real.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line]

  - name: rule_priorities
    description: Entries whose priority is a number below 0 or above 1.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line]

  - name: rule_robots_sitemap_hosts
    description: "Sitemap: lines of a built site that name one of its own files on another host."
    columns: [*audit_id, *url, *code, *message, *excerpt, *line, *detail]

  - name: rule_scope
    description: Files that list what lies outside their scope, and addresses of files on the wrong host.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line, *detail]

  - name: rule_tag_sizes
    description: Entries whose tags hold more bytes than Yandex reads.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line, *detail]

  - name: rule_tracking_parameters
    description: Entries whose address holds a campaign, click or session id.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line]

  - name: rule_unusable_locs
    description: Entries whose loc is not an absolute address with a host.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line]

  - name: rule_wrong_hosts
    description: Files in which nearly every entry is on another scheme or host, or outside a built site's base URL.
    columns: [*audit_id, *sitemap_id, *code, *message, *excerpt]

  - name: int_declared_files
    description: The files that an origin's robots.txt names, and all files below them.
    columns:
      - *audit_id
      - *sitemap_id
      - &origin {name: origin, description: "The scheme, host and port."}

  - name: int_file_lastmods
    description: The valid dates of each file that lists pages and has two or more of them.
    columns:
      - *audit_id
      - *sitemap_id
      - {name: min_share, description: The share of the dates that makes a pattern.}
      - {name: dated_count, description: The entries with a valid lastmod.}
      - {name: commonest_count, description: Those that have the commonest one.}
      - {name: commonest, description: "The commonest lastmod, in UTC."}
      - {name: span_seconds, description: The time from the earliest lastmod to the latest.}
      - {name: fresh_count, description: The entries dated near the download. NULL when there are none.}

  - name: int_listed_origins
    description: The origins that each file with an address lists, and what entitles it to list them.
    columns:
      - *audit_id
      - *sitemap_id
      - *origin
      - {name: entry_count, description: The file's entries on that origin.}
      - {name: outside_base_count, description: Those outside the base URL of a built site.}
      - {name: is_declared, description: "Whether the origin's robots.txt names the file, or an index above it."}
      - {name: is_in_root_index, description: Whether an index at the root of the site on that origin lists the file.}
      - {name: is_in_context, description: Whether the ruleset context vouches for the origin.}
