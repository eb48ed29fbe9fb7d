"""Read an HTML page: what it tells search engines, and what it shows."""
