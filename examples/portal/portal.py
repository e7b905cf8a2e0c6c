"""A small site with a daily deal and users of its own, built on Rouge Forty as an app.

    PORTAL_APP_KEY=rf_app_... python examples/portal/portal.py --time-zone America/New_York

The app's key stays in this back end. The page gets a session token, and hands it to the embedded
table. It needs FastAPI, uvicorn and httpx, which all come with rouge-forty.
"""

import argparse
import os
import socket
import sqlite3
import threading
import time
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import ZoneInfo

import httpx
import uvicorn
from accounts import Accounts, User
from fastapi import Body, Cookie, Depends, FastAPI, Header, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field
from results import Results

TERMS = {"name": "Card Club Daily", "variant": "klondike", "relaxed": True, "guests": True}
FIRST_ARCHIVE = timedelta(days=30)
POLL_SECONDS = 1


class Login(BaseModel):
    name: Annotated[str, Field(pattern=r"^[A-Za-z0-9_]{1,32}$")]
    password: Annotated[str, Field(min_length=8, max_length=200)]


def create_portal(service: httpx.Client, file: str, time_zone: str) -> FastAPI:
    """`service` is a client of Rouge Forty that sends the app's key."""

    def ask(method: str, path: str, **options: Any) -> Any:
        response = service.request(method, f"/v1{path}", **options)
        if response.is_error:
            raise httpx.HTTPError(f"{response.status_code} {response.text}")
        return response.json() if response.content else None

    @cache
    def series() -> Any:
        """Find the daily deal, or make it on the first run. It never needs a job after that."""
        for each in ask("GET", "/series")["items"]:
            if each["name"] == TERMS["name"]:
                return each
        starts_on = datetime.now(UTC).date() - FIRST_ARCHIVE
        terms = {**TERMS, "time_zone": time_zone, "starts_on": str(starts_on)}
        return ask("POST", "/series", json=terms, headers={"Idempotency-Key": "daily"})

    def copy_results() -> None:
        while True:
            try:
                results.catch_up(series()["id"])
            except (httpx.HTTPError, sqlite3.OperationalError) as error:
                print(f"The results will be copied later: {error}", flush=True)
            time.sleep(POLL_SECONDS)

    def logged_in(
        shown_user: Annotated[str, Header()], login: Annotated[str, Cookie()] = ""
    ) -> User:
        """Return the user whom the page shows. Another tab may have changed the cookie since."""
        user = accounts.user_of(login)
        if user is None or user.id != shown_user:
            raise HTTPException(401, "You have logged out in another tab, so nothing was done.")
        return user

    def end_at_the_service(user: User, what: str) -> None:
        """Delete the user's player, if they have one, or with `/tokens` only its sessions."""
        for player in ask("GET", "/app/players", params={"external_id": user.id})["items"]:
            ask("DELETE", f"/app/players/{player['id']}{what}")

    portal, accounts, results = FastAPI(openapi_url=None), Accounts(file), Results(ask, file)
    threading.Thread(target=copy_results, daemon=True).start()

    @portal.exception_handler(httpx.HTTPError)
    def service_failed(_: Request, error: httpx.HTTPError) -> Response:
        print(f"Rouge Forty failed: {error}", flush=True)
        return JSONResponse({"detail": "The card service is not answering."}, 502)

    @portal.get("/api/page")
    def show_page(day: date | None = None, login: Annotated[str, Cookie()] = "") -> dict[str, Any]:
        today, user = datetime.now(ZoneInfo(series()["time_zone"])).date(), accounts.user_of(login)
        return {
            "script": f"{service.base_url.join('embed.js')}",
            "series": series(),
            "today": today,
            "user": user and user._asdict(),
            "board": results.board(str(day or today)),
        }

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
    def start_session(
        user: Annotated[User, Depends(logged_in)],
        guest_token: Annotated[str | None, Body(embed=True)] = None,
    ) -> dict[str, str]:
        """Hand the page a token. At a first sign-in, its guest becomes the user, streak and all."""
        body = {"external_id": user.id, "name": user.name, "guest_token": guest_token}
        response = service.post("/v1/app/players", json=body)
        if response.status_code == 422:  # That guest is gone, or has become another user.
            response = service.post("/v1/app/players", json={**body, "guest_token": None})
        return {"token": response.raise_for_status().json()["token"]}

    @portal.post("/api/logout")
    def log_out(user: Annotated[User, Depends(logged_in)]) -> None:
        accounts.log_out(user)
        end_at_the_service(user, "/tokens")

    @portal.delete("/api/account")
    def delete_account(user: Annotated[User, Depends(logged_in)]) -> None:
        # The player first: if that fails, the user is still here to try again.
        end_at_the_service(user, "")
        accounts.delete(user)

    portal.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    return portal


def main() -> None:
    parser = argparse.ArgumentParser(description="A daily deal. Set PORTAL_APP_KEY to its key.")
    parser.add_argument("--url", default="http://127.0.0.1:8000", help="of Rouge Forty")
    parser.add_argument("--port", type=int, default=8080)
    parser.add_argument("--store", default="portal.db", help="the file of the portal's data")
    parser.add_argument("--time-zone", default="UTC", help="of the deal's midnight; set only once")
    options = parser.parse_args()
    key = os.environ.get("PORTAL_APP_KEY", "").strip()
    if not key:
        parser.error("set PORTAL_APP_KEY to the key that POST /v1/admin/apps returned")
    headers = {"Authorization": f"Bearer {key}"}
    with (
        httpx.Client(base_url=options.url, headers=headers, timeout=30) as service,
        socket.create_server(("127.0.0.1", options.port)) as listener,
    ):
        print(f"The portal is at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
        portal = create_portal(service, options.store, options.time_zone)
        uvicorn.Server(uvicorn.Config(portal, log_level="warning")).run([listener])


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
