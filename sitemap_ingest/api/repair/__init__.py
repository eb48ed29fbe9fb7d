"""Write the sitemap that a site should have. The models in `models/repair` decide, and this package only writes."""
