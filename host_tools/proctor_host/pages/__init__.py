"""Self-contained HTML pages. Every value is escaped, so user-supplied text is never parsed as markup."""

import secrets
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..files import write_output


def write_page(path: Path, template_name: str, **context: object) -> None:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    html = environment.get_template(template_name).render(context, nonce=secrets.token_hex(8))
    write_output(path, html.encode(), ".html")
