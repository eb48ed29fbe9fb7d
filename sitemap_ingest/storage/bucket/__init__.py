"""The backend for a bucket of S3, Google Cloud Storage or Azure. It needs the extra `cloud`."""
