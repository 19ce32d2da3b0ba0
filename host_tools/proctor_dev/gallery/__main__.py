"""`make gallery`: writes every screenshot with an index page, and the two images in the docs."""

from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Annotated

import typer
from jinja2 import StrictUndefined, Template
from PIL import Image, ImageDraw, ImageFont

from .fixtures import list_scene_files
from .scene_runner import SceneRunner
from .screenshots import Screenshot

_README_CAPTION = "A battle"
_INDEX_TEMPLATE_PATH = Path(__file__).with_name("index.html")
_COLUMN_COUNT, _MARGIN_PIXELS, _CAPTION_PIXELS = 3, 12, 24


@dataclass(frozen=True)
class _IndexEntry:
    file_name: str
    caption: str
    truncated_texts: list[str]


def _get_image(screenshot: Screenshot) -> Image.Image:
    assert screenshot.image
    return screenshot.image


def _build_contact_sheet(screenshots: list[Screenshot]) -> Image.Image:
    width, height = _get_image(screenshots[0]).size
    cell_width, cell_height = width + _MARGIN_PIXELS, height + _CAPTION_PIXELS + _MARGIN_PIXELS
    row_count = ceil(len(screenshots) / _COLUMN_COUNT)
    sheet_size = (_COLUMN_COUNT * cell_width + _MARGIN_PIXELS, row_count * cell_height + _MARGIN_PIXELS)
    sheet = Image.new("RGB", sheet_size, "white")
    for index, screenshot in enumerate(screenshots):
        row, column = divmod(index, _COLUMN_COUNT)
        x, y = _MARGIN_PIXELS + column * cell_width, _MARGIN_PIXELS + row * cell_height
        sheet.paste(_get_image(screenshot), (x, y))
        ImageDraw.Draw(sheet).text((x, y + height + 3), screenshot.caption, "black", ImageFont.load_default(15))
    return sheet


def _write_docs_images(screenshots: list[Screenshot], docs_directory: Path) -> None:
    image = _get_image(next(screenshot for screenshot in screenshots if screenshot.caption == _README_CAPTION))
    image.resize((2 * image.width, 2 * image.height), Image.Resampling.NEAREST).save(docs_directory / "screen.png")
    _build_contact_sheet(screenshots).save(docs_directory / "screens.png", optimize=True)


def main(
    scene_names: Annotated[list[str] | None, typer.Argument(help="Run only these scene files.")] = None,
    output_directory: Annotated[Path, typer.Option("--out")] = Path("build/gallery"),
    docs_directory: Annotated[Path, typer.Option("--manual")] = Path("docs/images"),
) -> None:
    """Capture every screen, and capture it again with maximum-length names if they change it."""
    output_directory.mkdir(parents=True, exist_ok=True)
    for stale_path in output_directory.glob("*.png"):
        stale_path.unlink()
    runners = [SceneRunner(use_long_names, render_pixels=True) for use_long_names in (False, True)]
    sections: dict[str, list[_IndexEntry]] = {}
    docs_screenshots: list[Screenshot] = []
    for scene_path in list_scene_files():
        name = scene_path.stem.partition("-")[2]
        if scene_names and name not in scene_names:
            continue
        entries = sections[name] = []
        for normal, long_names in zip(*(list(runner.run_file(scene_path)) for runner in runners), strict=True):
            if normal.is_in_docs:
                docs_screenshots.append(normal)
            variants = {"": normal} | ({" (longest names)": long_names} if long_names.text != normal.text else {})
            for suffix, screenshot in variants.items():
                file_name = f"{name}-{len(entries) + 1:02}.png"
                _get_image(screenshot).save(output_directory / file_name)
                entries.append(_IndexEntry(file_name, screenshot.caption + suffix, screenshot.truncated_texts))
        print(f"{name}: {len(entries)} screens, {sum(bool(entry.truncated_texts) for entry in entries)} truncated")
    template = Template(_INDEX_TEMPLATE_PATH.read_text(), autoescape=True, undefined=StrictUndefined)
    (output_directory / "index.html").write_text(template.render(sections=sections))
    print(f"Open {output_directory / 'index.html'}")
    if not scene_names:
        _write_docs_images(docs_screenshots, docs_directory)


if __name__ == "__main__":
    typer.run(main)
