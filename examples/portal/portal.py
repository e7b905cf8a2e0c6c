"""A small games portal with users of its own, built on Rouge Forty as an app.

    PORTAL_APP_KEY=rf_app_... python examples/portal/portal.py --url http://127.0.0.1:8000

It runs a tournament each week, keeps its own table of it, and names a winner after an audit. The
app key stays in this back end. The page gets a session token, and hands it to the embedded table.
It needs FastAPI, uvicorn and httpx, which all come with rouge-forty.
"""

import argparse
import os
import socket
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import httpx
import uvicorn
from accounts import Accounts, User
from fastapi import Cookie, Depends, FastAPI, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from league import League
from pydantic import BaseModel, Field

SESSION_SECONDS = 3600


class Login(BaseModel):
    name: Annotated[str, Field(pattern=r"^[A-Za-z0-9_]{1,32}$")]
    password: Annotated[str, Field(min_length=8, max_length=200)]


def create_portal(service: httpx.Client, accounts: Accounts, league: League) -> FastAPI:
    """`service` is a client of Rouge Forty that sends the app key."""
    portal = FastAPI(openapi_url=None)

    def logged_in(login: Annotated[str, Cookie()] = "") -> User:
        if user := accounts.user_of(login):
            return user
        raise HTTPException(401, "Log in first.")

    def ask(method: str, path: str, **options: Any) -> Any:
        response = service.request(method, f"/v1{path}", **options).raise_for_status()
        return response.json() if response.content else None

    def end_at_the_service(user: User, what: str) -> None:
        """Delete the user's player, if they have one, or with `/tokens` only its sessions."""
        for player in ask("GET", "/app/players", params={"external_id": user.id})["items"]:
            ask("DELETE", f"/app/players/{player['id']}{what}")

    @portal.exception_handler(httpx.HTTPError)
    def service_failed(_: Request, error: httpx.HTTPError) -> Response:
        print(f"Rouge Forty failed: {error}", flush=True)
        return JSONResponse({"detail": "The card service is not answering."}, 502)

    @portal.post("/api/join")
    def join(body: Login, response: Response) -> None:
        if not accounts.add(body.name, body.password):
            raise HTTPException(409, "That name is taken.")
        log_in(body, response)

    @portal.post("/api/login")
    def log_in(body: Login, response: Response) -> None:
        cookie = accounts.log_in(body.name, body.password)
        if cookie is None:
            raise HTTPException(401, "Wrong name or password.")
        response.set_cookie("login", cookie, httponly=True, samesite="strict")

    @portal.post("/api/session")
    def start_session(user: Annotated[User, Depends(logged_in)]) -> dict[str, str]:
        """Hand the page a token. The portal stores neither that nor the player's id."""
        body = {"external_id": user.id, "name": user.name, "expires_in": SESSION_SECONDS}
        token = ask("POST", "/app/players", json=body)["token"]
        return {"name": user.name, "token": token, "url": str(service.base_url).rstrip("/")}

    @portal.post("/api/logout")
    def log_out(user: Annotated[User, Depends(logged_in)]) -> None:
        accounts.log_out(user)
        end_at_the_service(user, "/tokens")

    @portal.delete("/api/account")
    def delete_account(user: Annotated[User, Depends(logged_in)]) -> None:
        # The player first: if that fails, the user is still here to try again.
        end_at_the_service(user, "")
        accounts.delete(user)

    @portal.get("/api/weeks")
    def latest_weeks() -> list[dict[str, Any]]:
        """This week and the last, from the portal's own copy."""
        return league.latest_weeks()

    portal.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    return portal


def main() -> None:
    parser = argparse.ArgumentParser(description="A games portal. Set PORTAL_APP_KEY to its key.")
    parser.add_argument("--url", default="http://127.0.0.1:8000", help="of Rouge Forty")
    parser.add_argument("--port", type=int, default=8080)
    parser.add_argument("--store", default="portal.db", help="the file of the portal's data")
    options = parser.parse_args()
    key = os.environ.get("PORTAL_APP_KEY", "").strip()
    if not key:
        parser.error("set PORTAL_APP_KEY to the key that POST /v1/admin/apps returned")
    with (
        httpx.Client(
            base_url=options.url, headers={"Authorization": f"Bearer {key}"}, timeout=30
        ) as service,
        socket.create_server(("127.0.0.1", options.port)) as listener,
    ):
        league = League(service, options.store)
        threading.Thread(target=league.run, daemon=True).start()
        portal = create_portal(service, Accounts(options.store), league)
        print(f"The portal is at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
        uvicorn.Server(uvicorn.Config(portal, log_level="warning")).run([listener])


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
