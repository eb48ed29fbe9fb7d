exposures:
  - name: published_warehouse
    label: Published warehouse
    type: analysis
    description: The file sitemaps.duckdb in the home, which analysts query.
    owner: &owner {name: sitemap-audit}
    depends_on:
      - ref('alerts')
      - ref('audits')
      - ref('cause_history')
      - ref('cause_urls')
      - ref('causes')
      - ref('checks')
      - ref('coverage')
      - ref('crawler_hits')
      - ref('crawler_requests')
      - ref('finding_history')
      - ref('findings')
      - ref('funnel_summary')
      - ref('imports')
      - ref('index_status')
      - ref('lastmod_trust')
      - ref('links')
      - ref('log_coverage')
      - ref('media_coverage')
      - ref('page_changes')
      - ref('page_finding_history')
      - ref('page_history')
      - ref('page_sections')
      - ref('page_versions')
      - ref('pages')
      - ref('problems')
      - ref('recommendations')
      - ref('search_performance')
      - ref('search_periods')
      - ref('search_report_rows')
      - ref('segment_health')
      - ref('segment_history')
      - ref('setting_changes')
      - ref('sitemap_history')
      - ref('sitemap_status')
      - ref('sitemaps')
      - ref('sites')
      - ref('sources')
      - ref('submissions')
      - ref('tree')
      - ref('trigger_findings')
      - ref('trigger_history')
      - ref('trigger_summary')
      - ref('trigger_urls')
      - ref('url_alternates')
      - ref('url_changes')
      - ref('url_funnel')
      - ref('url_history')
      - ref('url_images')
      - ref('url_news')
      - ref('url_videos')
      - ref('urls')

  - name: html_report
    label: HTML report
    type: dashboard
    description: The report of each site, and the index page that ranks them.
    owner: *owner
    depends_on:
      - ref('audits')
      - ref('cause_history')
      - ref('cause_urls')
      - ref('causes')
      - ref('checks')
      - ref('coverage')
      - ref('crawler_hits')
      - ref('finding_history')
      - ref('findings')
      - ref('funnel_summary')
      - ref('lastmod_trust')
      - ref('links')
      - ref('log_coverage')
      - ref('media_coverage')
      - ref('page_history')
      - ref('pages')
      - ref('problems')
      - ref('recommendations')
      - ref('segment_health')
      - ref('setting_changes')
      - ref('sitemaps')
      - ref('sites')
      - ref('sources')
      - ref('tree')
      - ref('trigger_findings')
      - ref('trigger_history')
      - ref('trigger_summary')
      - ref('trigger_urls')
      - ref('url_changes')
      - ref('url_funnel')
      - ref('url_history')
      - ref('urls')

  - name: webhook_alerts
    label: Alerts
    type: application
    description: >-
      One message per site when a cause or a failing rule appears or ends, when URLs are lost, or when the site cannot
      be audited.
    owner: *owner
    depends_on:
      - ref('audits')
      - ref('cause_history')
      - ref('cause_urls')
      - ref('causes')
      - ref('finding_history')
      - ref('segment_history')
      - ref('setting_changes')
      - ref('sitemap_history')
      - ref('sitemaps')
      - ref('trigger_findings')
      - ref('trigger_history')
      - ref('trigger_summary')
      - ref('url_changes')
      - ref('urls')

  - name: engine_submissions
    label: Search-engine submissions
    type: application
    description: Changed URLs for IndexNow, and sitemaps for Google Search Console and Bing Webmaster.
    owner: *owner
    depends_on:
      - ref('audits')
      - ref('sitemaps')
      - ref('tree')
      - ref('url_changes')
