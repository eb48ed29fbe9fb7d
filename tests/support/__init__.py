"""What the tests share: scripted sites on loopback, and sitemap text."""
