"""A small shop with planted faults, served on loopback."""
