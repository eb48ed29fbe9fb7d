"""The build: the raw tables, the published warehouse, and the job and sensor that make them."""
