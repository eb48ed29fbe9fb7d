"""What follows a run: reports, alerts and submissions."""
