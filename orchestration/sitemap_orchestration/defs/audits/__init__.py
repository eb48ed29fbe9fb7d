"""Audits: the asset that lands them, and the job and schedules that collect a site."""
