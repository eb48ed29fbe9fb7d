"""Reads crawlers' requests out of access logs."""
