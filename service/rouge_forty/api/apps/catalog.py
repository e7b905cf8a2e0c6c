"""The routes of apps, in the order of the documentation."""

from rouge_forty.api.apps import keys, users

GROUPS = (users.routes, keys.routes)
