"""Land audits, load them, run the models and publish the result."""
