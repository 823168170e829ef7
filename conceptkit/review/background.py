"""The review app from Python, where a script or a notebook goes on while it serves."""

from pathlib import Path
from threading import Thread
from typing import Self

from conceptkit.core.files import PathLike
from conceptkit.core.progress import log
from conceptkit.review.server import ReviewServer
from conceptkit.review.session import Session


class ReviewApp:
    """Serves at `url` until it is closed or Python exits. Each answer is saved at once."""

    def __init__(self, server: ReviewServer) -> None:
        self.url, self._server = server.url, server
        self._thread = Thread(target=server.serve_forever, daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Stop serving, and free the port."""
        self._server.should_exit = True
        self._thread.join()
        self._server.socket.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def review(
    run: PathLike, *, table: PathLike | None = None, data: PathLike | None = None, port: int = 0
) -> ReviewApp:
    """Serve a run's review app on 127.0.0.1, in the background.

    Args:
        run: The folder that `structure`, `induce`, `train`, `run`, `predict` or `discover` wrote.
        table: The run's table, if it has moved or was given as a DataFrame.
        data: The folder of an experiment's data set, if it has moved.
        port: By default any free one.

    Returns:
        The running app. Open its `url` in a browser, and `close` it or use it in a `with` block.

    Example::

        with conceptkit.review("runs/mine") as app:
            input(f"Open {app.url}, and press Enter here when you have finished.")
    """
    session = Session.open(Path(run), Path(table) if table else None, Path(data) if data else None)
    for notice in session.all_notices:
        log.warning("%s", notice)
    return ReviewApp(ReviewServer(session, port))
