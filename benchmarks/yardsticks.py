"""Two servers to measure against. Both answer any move with one real reply of the service's.

Neither applies rules, checks a token or logs a request, and both have FastAPI's quickest way of
writing JSON, a declared reply type.
"""

import multiprocessing
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import uvicorn
from fastapi import Depends, FastAPI
from pydantic import BaseModel, TypeAdapter
from sqlalchemy import ForeignKey, create_engine, event
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

from benchmarks.load import GAMES, OwnedGame, client
from rouge_forty.api.games.replies import PlayedGame
from rouge_forty.rules import deal
from rouge_forty.settings import parse_database_url
from rouge_forty.store.positions import encode_position

SEATS = [OwnedGame(f"g_{number:024}", "rf_" + "x" * 40) for number in range(GAMES)]
_MOVES = "/v1/games/{game_id}/moves"


class Submission(BaseModel):
    moves: list[str]
    version: int | None = None


class Base(DeclarativeBase):
    pass


class Game(Base):
    __tablename__ = "games"
    id: Mapped[str] = mapped_column(primary_key=True)
    version: Mapped[int]
    position: Mapped[str]


class Move(Base):
    __tablename__ = "moves"
    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"))
    move: Mapped[str]
    position: Mapped[str]


def textbook(reply: PlayedGame, database_url: str) -> FastAPI:
    """A sync route and an ORM session from a dependency: one select, update and insert."""
    engine = create_engine(parse_database_url(database_url))
    if engine.dialect.name == "sqlite":

        @event.listens_for(engine, "connect")
        def as_durable_as_the_service(driver: Any, _: object) -> None:
            driver.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")

    Base.metadata.create_all(engine)
    with Session(engine) as session, session.begin():
        position = encode_position(deal(seed=0))
        session.add_all(Game(id=seat.game_id, version=0, position=position) for seat in SEATS)

    def open_session() -> Iterator[Session]:
        with Session(engine) as session:
            yield session

    app = FastAPI()

    @app.post(_MOVES)
    def submit(
        game_id: str, body: Submission, session: Annotated[Session, Depends(open_session)]
    ) -> PlayedGame:
        game = session.get_one(Game, game_id)
        game.version += 1
        game.position = game.position[::-1]
        session.add(Move(game_id=game_id, move=body.moves[0], position=game.position))
        session.commit()
        return reply

    return app


def no_database(reply: PlayedGame) -> FastAPI:
    app = FastAPI()

    @app.post(_MOVES)
    async def submit(game_id: str, body: Submission) -> PlayedGame:
        return reply

    return app


@contextmanager
def serve(make_app: Callable[..., FastAPI], reply: bytes, *arguments: str) -> Iterator[str]:
    """Yields the URL of a process of its own."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        process = multiprocessing.get_context("spawn").Process(
            target=_run, args=(listener, make_app, reply, *arguments), daemon=True
        )
        process.start()
        try:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            with client(url) as api:
                answer = api.post(_MOVES.format(game_id=SEATS[0].game_id), json={"moves": ["deal"]})
            assert answer.content == reply
            yield url
        finally:
            process.kill()
            process.join()


def _run(
    listener: socket.socket, make_app: Callable[..., FastAPI], reply: bytes, *rest: str
) -> None:
    app = make_app(TypeAdapter(PlayedGame).validate_json(reply), *rest)
    uvicorn.Server(uvicorn.Config(app, log_level="critical", access_log=False)).run([listener])
