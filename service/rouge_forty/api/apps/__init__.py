"""Apps over HTTP."""
