"""What leaves the system: alerts and search-engine submissions."""
