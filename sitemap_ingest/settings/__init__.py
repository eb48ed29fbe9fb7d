"""What a user can set: sites.yml, the request policy and the limits."""
