"""The spec at `/openapi.json`, and Swagger UI at `/docs` from the service's own files."""

from fastapi import FastAPI, Request, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

from rouge_forty.api.http.responses import JsonResponse, rooted
from rouge_forty.api.spec.document import TITLE

_STATIC_URL = "/docs/static"

# Swagger UI puts the cursor in the dialog's last field, the operator's, where a paste then lands.
_FOCUS_ON_THE_PLAYERS_TOKEN = b"""<script>
let focused = null;
new MutationObserver(() => {
  const dialog = document.querySelector(".modal-ux");
  if (dialog !== focused) dialog?.querySelector("input")?.focus();
  focused = dialog;
}).observe(document.body, { childList: true, subtree: true });
</script></body>"""


async def _page(request: Request) -> HTMLResponse:
    root = rooted(request, "")
    page = get_swagger_ui_html(
        openapi_url=f"{root}/openapi.json",
        title=f"{TITLE} - Swagger UI",
        swagger_js_url=f"{root}{_STATIC_URL}/swagger-ui-bundle.js",
        swagger_css_url=f"{root}{_STATIC_URL}/swagger-ui.css",
        swagger_favicon_url=f"{root}{_STATIC_URL}/favicon.png",
        swagger_ui_parameters={"validatorUrl": None},
    )
    return HTMLResponse(bytes(page.body).replace(b"</body>", _FOCUS_ON_THE_PLAYERS_TOKEN))


async def _spec(request: Request) -> Response:
    spec = request.app.openapi()
    servers = [{**server, "url": rooted(request, "") or "/"} for server in spec["servers"]]
    return JsonResponse({**spec, "servers": servers})


def add_to(app: FastAPI) -> None:
    app.add_api_route("/openapi.json", _spec, include_in_schema=False)
    app.add_api_route("/docs", _page, include_in_schema=False)
    app.mount(_STATIC_URL, StaticFiles(packages=[("fastapi_offline", "static")]))
