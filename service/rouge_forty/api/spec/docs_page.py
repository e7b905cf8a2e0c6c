"""The page at `/docs`: Swagger UI, from files that the service serves itself."""

from fastapi.openapi.docs import get_swagger_ui_html
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Route

from rouge_forty.api.spec.document import TITLE

STATIC_URL = "/docs/static"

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
    root = request.scope.get("root_path", "")
    page = get_swagger_ui_html(
        openapi_url=f"{root}/openapi.json",
        title=f"{TITLE} - Swagger UI",
        swagger_js_url=f"{root}{STATIC_URL}/swagger-ui-bundle.js",
        swagger_css_url=f"{root}{STATIC_URL}/swagger-ui.css",
        swagger_favicon_url=f"{root}{STATIC_URL}/favicon.png",
        swagger_ui_parameters={"validatorUrl": None},
    )
    return HTMLResponse(bytes(page.body).replace(b"</body>", _FOCUS_ON_THE_PLAYERS_TOKEN))


route = Route("/docs", _page)
