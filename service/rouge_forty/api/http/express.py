"""An old name for `Route`."""

from rouge_forty.api.http.routing import Route

ExpressRoute = Route
