"""Bytes in, rows out. Nothing here does I/O."""
