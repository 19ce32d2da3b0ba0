"""The links and paths in the documentation refer to files and headings that exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted(path for directory in (".", "docs", "cards", "hardware") for path in (ROOT / directory).glob("*.md"))
PAGE_NAMES = [path.relative_to(ROOT).as_posix() for path in PAGES]
# A path in a page is relative to one of these.
SOURCE_ROOTS = [ROOT / name for name in (".", "firmware/lib/proctor", "host_tools", "host_tools/proctor_host")]
GENERATED_DIRECTORY = "build/"


def read_prose(path):
    return re.sub(r"```.*?```", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)


def list_anchors(path):
    headings = re.findall(r"^#+ (.+)", read_prose(path), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def is_link_valid(page, link):
    file_name, _, anchor = link.partition("#")
    target = page.parent / file_name if file_name else page
    return target.exists() and (not anchor or anchor in list_anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=PAGE_NAMES)
def test_relative_links_resolve(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", read_prose(page))
    assert [link for link in links if not is_link_valid(page, link)] == []


@pytest.mark.parametrize("page", PAGES, ids=PAGE_NAMES)
def test_source_paths_exist(page):
    paths = re.findall(r"`((?:\w[\w-]*/)+(?:[\w-]+\.(?:py|lark|txt|csv|json|bin))?)`", read_prose(page))
    roots = [page.parent, *SOURCE_ROOTS]
    missing = [path for path in paths if not any((root / path).exists() for root in roots)]
    assert [path for path in missing if not path.startswith(GENERATED_DIRECTORY)] == []


def test_the_readme_links_to_every_page():
    linked = set(re.findall(r"\]\(([^)#]+)", read_prose(ROOT / "README.md")))
    assert set(PAGE_NAMES) - linked == {"README.md"}
