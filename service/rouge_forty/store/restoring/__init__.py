"""The SQL of a restore. It runs on SQLite files of today's schema, whatever the database is."""
