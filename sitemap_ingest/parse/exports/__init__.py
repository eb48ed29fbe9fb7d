"""Reads the files that people download from Search Console, and save again."""
