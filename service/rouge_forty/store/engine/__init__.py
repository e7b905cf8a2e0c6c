"""Connections, transactions and the upkeep of a database, whatever is stored in it."""
