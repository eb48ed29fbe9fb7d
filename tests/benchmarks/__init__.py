"""Measures speed and memory beside other sitemap readers. `make bench ARGS=--help` says how."""
