"""The HTTP interface. No request names a file: an image is asked for by its number."""

from html import escape
from pathlib import Path
from threading import Lock
from typing import Annotated

from fastapi import Body, Depends, FastAPI, HTTPException, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from conceptkit.core.errors import InputError
from conceptkit.core.runs.ratings import Answer, StaleAnswerError, StoreError
from conceptkit.review.guard import PAGE_POLICY, PAGES, STATIC, Guard
from conceptkit.review.lists import CaseFilter
from conceptkit.review.session import Session
from conceptkit.review.views.base import Json, OutputView
from conceptkit.review.views.findings import AcceptedSuggestion, FindingsView

_STATIC_FILES = Path(__file__).with_name("static")
_STATUS_OF = {StoreError: 503, StaleAnswerError: 409, InputError: 422}
_VIEW = "/api/views/{output}"
_ITEM = _VIEW + "/items/{item}"


def create_app(session: Session, token: str) -> FastAPI:
    """The app for one run, which answers only requests that carry `token`."""
    # FastAPI's documentation pages load scripts from the internet. Its telemetry would hand search words and
    # readers' names to any collector that the machine or the notebook has set up.
    app = FastAPI(
        openapi_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.add_middleware(Guard, token=token)
    app.mount(STATIC.rstrip("/"), StaticFiles(directory=_STATIC_FILES))
    for error in _STATUS_OF:
        app.add_exception_handler(error, _explain)
    ratings, exporting = session.ratings, Lock()

    def find_view(output: str) -> OutputView:
        if output not in session.views:
            raise HTTPException(404, "The run that is served now has no such output.")
        return session.views[output]

    def find_item(output: str, item: int) -> OutputView:
        if not 0 <= item < len((view := find_view(output)).names):
            raise HTTPException(404, "There is no such case.")
        return view

    def find_image(output: str, image: int) -> OutputView:
        source = (view := find_view(output)).source
        if not (source.has("predictions.csv") and 0 <= image < len(source.predictions.keys)):
            raise HTTPException(404, "There is no such image.")
        return view

    def find_findings(output: str) -> FindingsView:
        if not isinstance(view := find_view(output), FindingsView):
            raise HTTPException(404, "Only findings lead to suggestions.")
        return view

    def known_reader(reader: str) -> str:
        if reader not in ratings.readers():
            raise HTTPException(404, "There is no such reader. Give your name first.")
        return reader

    Whole = Annotated[OutputView, Depends(find_view)]
    WithItem = Annotated[OutputView, Depends(find_item)]
    WithImage = Annotated[OutputView, Depends(find_image)]
    Findings = Annotated[FindingsView, Depends(find_findings)]
    Reader = Annotated[str, Depends(known_reader)]

    @app.get("/")
    def index() -> FileResponse:
        return FileResponse(_STATIC_FILES / "index.html")

    @app.get(PAGES + "{_}/{name:path}")
    def page(name: str) -> HTMLResponse:
        if name not in session.pages:
            raise HTTPException(
                404, "The app serves only report.html and cases.html. Open others from their folder."
            )
        links = {"Back to the review app": f"/?token={token}"} | {
            one: f"{PAGES}{token}/{one}" for one in session.pages
        }
        bar = " · ".join(
            f'<a href="{escape(link)}">{escape(text)}</a>' for text, link in links.items() if text != name
        )
        text = session.pages[name].read_text(encoding="utf-8")
        # Without an icon, Firefox asks for one, which the page's policy forbids.
        text = text.replace("</head>", '<link rel="icon" href="data:,"></head>', 1)
        text = text.replace("<body>", f'<body><nav style="padding: 8px 16px">{bar}</nav>', 1)
        return HTMLResponse(text, headers={"Content-Security-Policy": PAGE_POLICY})

    @app.get("/api/run")
    def overview() -> Json:
        return session.overview()

    @app.post("/api/readers")
    def enrol(name: Annotated[str, Body(embed=True)]) -> Json:
        return {"name": ratings.enrol(name)}

    @app.get(f"{_VIEW}/queue")
    def queue(
        view: Whole,
        reader: Reader,
        wanted: Annotated[CaseFilter, Depends()],
        item: int | None = None,
        step: int = 0,
        start: int | None = None,
    ) -> Json:
        return session.page(view, reader, wanted, item, step, start)

    @app.post(f"{_VIEW}/undo")
    def undo(view: Whole, reader: Reader) -> Json:
        step = ratings.undo(view.output.id, reader, view.blank)
        return {"item": step.item, "answer": step.content}

    @app.get(f"{_VIEW}/agreement")
    def agreement(view: Whole, reader: Reader) -> Json:
        comparison = session.comparisons[view.output.id]
        return {"questions": comparison.summary(reader), "cases": len(comparison.differences(reader))}

    @app.post(f"{_VIEW}/export")
    def export(view: Whole, reader: Reader) -> dict[str, Path]:
        with exporting:
            return session.export(view, reader)

    @app.post(f"{_VIEW}/suggestions")
    def suggestions(view: Findings, reader: Reader) -> Json:
        return session.suggest(view, reader)

    @app.post(f"{_VIEW}/schema")
    def schema(view: Findings, reader: Reader, accepted: list[AcceptedSuggestion]) -> dict[str, Path]:
        with exporting:
            return session.save_schema(view, reader, accepted)

    @app.get(_ITEM)
    def case(view: WithItem, item: int, reader: Reader) -> Json:
        return session.case(view, reader, item)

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

    @app.get(f"{_ITEM}/differences")
    def differences(view: WithItem, item: int, reader: Reader) -> list[Json]:
        return [
            pair._asdict() for pair in session.comparisons[view.output.id].differences(reader).get(item, [])
        ]

    @app.post(f"{_ITEM}/trial")
    def trial(view: WithItem, item: int, answer: Annotated[Json, Body()]) -> Json:
        return view.trial(item, answer)

    @app.get(_VIEW + "/images/{image}")
    def jpeg(view: WithImage, image: int) -> Response:
        return Response(view.source.predictions.jpeg(image), media_type="image/jpeg")

    @app.get(_VIEW + "/images/{image}/overlays")
    def overlays(view: WithImage, image: int) -> Json:
        return view.overlays(image)

    return app


def _explain(_: Request, error: Exception) -> JSONResponse:
    status = next(status for kind, status in _STATUS_OF.items() if isinstance(error, kind))
    return JSONResponse({"detail": str(error)}, status)
