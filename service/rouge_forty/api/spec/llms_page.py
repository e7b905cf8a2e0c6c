"""The guide for language models at `/llms.txt`."""

from importlib.resources import files

from fastapi import FastAPI
from fastapi.responses import PlainTextResponse


def add_to(app: FastAPI) -> None:
    guide = files("rouge_forty.api.spec").joinpath("llms.txt").read_bytes()

    @app.get("/llms.txt", include_in_schema=False)
    async def show_guide() -> PlainTextResponse:
        return PlainTextResponse(guide)
