"""Webhooks: subscribing to results and events, and keeping account of their delivery."""
