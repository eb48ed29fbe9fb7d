models:
  - name: rule_extensions
    description: Images, videos and news articles that are too many, have an invalid field or cannot be used.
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
      - &part {name: part, description: "The element at fault, or the part of the entry, as `link:2`."}
      - &detail {name: detail, description: "What tells two findings of one code and subject apart in `finding_id`."}

  - name: rule_media_counts
    description: Entries with too many images, and files with too many news articles.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line]

  - name: rule_news_fields
    description: News articles whose language or date is wrongly written.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line, *part, *detail]

  - name: rule_unusable_articles
    description: News articles with a blank title or publication name, or that a live site lists for too long.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line, *part, *detail]

  - name: rule_unusable_images
    description: Images whose address is empty or relative.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line, *part, *detail]

  - name: rule_unusable_videos
    description: Videos that have no usable address, a blank title or description, or have expired.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line, *part, *detail]

  - name: rule_video_fields
    description: Videos with a field whose value Google does not allow.
    columns: [*audit_id, *sitemap_id, *position, *url, *url_key, *code, *message, *excerpt, *line, *part, *detail]
