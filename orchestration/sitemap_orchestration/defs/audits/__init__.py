"""Audits: the asset that lands them, the job, schedules and watch that collect a site, and its settings."""
