"""The columns of every table between two stages."""
