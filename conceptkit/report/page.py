"""One HTML page that loads nothing from anywhere and shows users' text as text."""

import base64
import io
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
import pandas as pd

from conceptkit.core.resources import TEMPLATES
from conceptkit.core.runs.run import Run

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from PIL.Image import Image

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES / "pages"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass
class Page:
    """Sections appear in the order they are added."""

    title: str
    subtitle: str = ""
    synthetic: bool = False
    #: The page shows a patient's text or image, and says so at its top.
    confidential: bool = False
    #: Shown above the sections.
    warnings: list[str] = field(default_factory=list)
    sections: list[dict[str, Any]] = field(default_factory=list)

    def section(self, template: str, title: str = "", note: str = "", **values: Any) -> None:
        """Add templates/pages/TEMPLATE.html, which sees `values` as attributes of `section`."""
        self.sections.append({"template": template, "title": title, "note": note, **values})

    def facts(self, facts: Mapping[str, object]) -> None:
        """Add a row of named figures."""
        shown = {name: f"{value:,}" if isinstance(value, int) else value for name, value in facts.items()}
        self.section("facts", facts=shown)

    def table(self, title: str, frame: pd.DataFrame, note: str = "") -> None:
        """Add `frame` as a table, without its index."""
        self.section(
            "table", title, note, headers=list(frame.columns), rows=frame.fillna("").to_numpy().tolist()
        )

    def figures(self, title: str, figures: Mapping[str, Figure], note: str = "") -> None:
        """Figures side by side, each under its caption."""
        self.section(
            "figures", title, note, figures={name: self._svg(figure) for name, figure in figures.items()}
        )

    def write_report(self, run: Run) -> None:
        """Become the run's `report.html` when it ends, headed by all its warnings."""
        self.warnings = run.record["warnings"]
        run.write_last(lambda: self.write(run / "report.html"))

    def write(self, path: Path) -> None:
        """Write the page. Once a folder has both `report.html` and `cases.html`, each links to the other."""
        path.write_text(_TEMPLATES.get_template("page.html").render(page=self), encoding="utf-8")
        pair = [path.with_name(name) for name in ("report.html", "cases.html")]
        if path in pair and all(one.is_file() for one in pair):
            for one in pair:
                links = _TEMPLATES.get_template("links.html").render(here=one.name)
                one.write_text(one.read_text("utf-8").replace("<nav></nav>", links, 1), encoding="utf-8")

    def _svg(self, figure: Figure) -> str:
        import matplotlib

        if self.synthetic:
            figure.text(0.55, 0.55, "SYNTHETIC", ha="center", va="center", rotation=25, size=26, alpha=0.13)
        svg = io.BytesIO()
        # Text stays text, so the browser's fonts draw any script. Matplotlib's only measure it.
        with matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
            warnings.filterwarnings(
                "ignore", "Glyph .* missing from font|Matplotlib currently does not support"
            )
            figure.savefig(svg, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Type", "Format"]))
        return _data_url("image/svg+xml", svg)


def embed(image: Image) -> str:
    """An image as the `src` of an `<img>`."""
    jpeg = io.BytesIO()
    image.convert("RGB").save(jpeg, "JPEG", quality=80)
    return _data_url("image/jpeg", jpeg)


def _data_url(media_type: str, content: io.BytesIO) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content.getvalue()).decode()}"
