"""The HTTP interface. No request names a file: an image is asked for by the number of its item."""

from pathlib import Path
from threading import Lock
from typing import Annotated

from fastapi import Body, Depends, FastAPI, HTTPException, Request, Response
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from conceptkit.core.errors import InputError
from conceptkit.core.runs.ratings import Answer, StaleAnswerError, StoreError
from conceptkit.review.guard import STATIC, Guard
from conceptkit.review.session import Session
from conceptkit.review.views.base import Json, View

_PAGES = Path(__file__).with_name("static")
_STATUS_OF = {StoreError: 503, StaleAnswerError: 409, InputError: 422}
_ITEM = "/api/views/{output}/items/{item}"


def create_app(session: Session, token: str) -> FastAPI:
    app = FastAPI(openapi_url=None)  # FastAPI's own documentation pages load scripts from the internet.
    app.add_middleware(Guard, token=token)
    app.mount(STATIC.rstrip("/"), StaticFiles(directory=_PAGES))
    for error in _STATUS_OF:
        app.add_exception_handler(error, _explain)
    ratings, exporting = session.ratings, Lock()

    def find_view(output: str) -> View:
        if output not in session.views:
            raise HTTPException(404, "The run has no such output. Load the page again.")
        return session.views[output]

    def find_item(output: str, item: int) -> View:
        if not 0 <= item < len((view := find_view(output)).names):
            raise HTTPException(404, "There is no such case.")
        return view

    def known_reader(reader: str) -> str:
        if reader not in ratings.readers():
            raise HTTPException(404, "There is no such reader. Give your name first.")
        return reader

    Whole = Annotated[View, Depends(find_view)]
    WithItem = Annotated[View, Depends(find_item)]
    Reader = Annotated[str, Depends(known_reader)]

    @app.get("/")
    def index() -> FileResponse:
        return FileResponse(_PAGES / "index.html")

    @app.get("/api/run")
    def overview() -> Json:
        return session.overview()

    @app.post("/api/readers")
    def enrol(name: Annotated[str, Body(embed=True)]) -> Json:
        return {"name": ratings.enrol(name)}

    @app.get("/api/views/{output}/queue")
    def page(view: Whole, reader: Reader, order: str, position: int | None = None, find: str = "") -> Json:
        return session.page(view, reader, order, position, find.strip())

    @app.post("/api/views/{output}/export")
    def export(view: Whole, reader: Reader) -> dict[str, str]:
        with exporting:
            return session.export(view, reader)

    @app.get(_ITEM)
    def case(view: WithItem, item: int, reader: Reader) -> Json:
        [own] = ratings.answers(view.output.id, reader, item) or [
            Answer(reader, item, 0, False, view.blank(item))
        ]
        return {"case": view.case(item), "answer": own.content, "revision": own.revision, "done": own.done}

    @app.put(_ITEM, status_code=204)
    def save(
        view: WithItem,
        item: int,
        reader: Reader,
        revision: Annotated[int, Body()],
        done: Annotated[bool, Body()],
        answer: Annotated[Json, Body()],
    ) -> None:
        ratings.add(
            view.output, view.shown(item), Answer(reader, item, revision, done, view.check(item, answer))
        )

    @app.get(f"{_ITEM}/image")
    def image(view: WithItem, item: int) -> Response:
        return Response(view.image(item), media_type="image/jpeg")

    @app.get(f"{_ITEM}/overlays")
    def overlays(view: WithItem, item: int) -> Json:
        return view.overlays(item)

    @app.post(f"{_ITEM}/trial")
    def trial(view: WithItem, item: int, answer: Annotated[Json, Body()]) -> Json:
        return view.trial(item, answer)

    return app


def _explain(_: Request, error: Exception) -> JSONResponse:
    status = next(status for kind, status in _STATUS_OF.items() if isinstance(error, kind))
    return JSONResponse({"detail": str(error)}, status)
