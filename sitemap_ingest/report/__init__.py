"""HTML from tables. It judges nothing."""
