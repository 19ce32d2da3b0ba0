"""The web server. It accepts only same-origin requests to the loopback address."""

import os
from pathlib import Path

from starlette.applications import Starlette
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from proctor.engine.model.entities import DECK, SEATS

from .layout import PILE_NAMES, PhysicalCard, PileId
from .rendering import BUTTON_NAMES, get_version, render_page, render_update
from .table_session import TableSession
from .view import TabState

_RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",
}
_PILES_BY_KEY = {PileId(seat, zone).key: PileId(seat, zone) for seat in range(len(SEATS)) for zone in PILE_NAMES}


async def _require_same_origin(request: Request, call_next: RequestResponseEndpoint) -> Response:
    expected_origin = f"http://{request.headers['host']}"
    if request.headers.get("origin", expected_origin) != expected_origin:
        return PlainTextResponse(f"The request's origin must be {expected_origin}.", 403)
    try:
        response = await call_next(request)
    except Exception as error:
        if os.environ.get("PROCTOR_DEBUG"):
            raise
        response = PlainTextResponse(f"Internal error ({error!r}). Set PROCTOR_DEBUG=1 for a traceback.", 500)
    response.headers.update(_RESPONSE_HEADERS)
    return response


def _parse_pile_id(key: str) -> PileId:
    if key not in _PILES_BY_KEY:
        raise HTTPException(404, f"Unknown pile {key!r}.")
    return _PILES_BY_KEY[key]


def _parse_tab_state(query: QueryParams) -> TabState:
    return TabState(
        hidden_seats=frozenset(seat for seat, name in enumerate(SEATS) if name in query.getlist("hide")),
        open_pile=_parse_pile_id(query["pile"]) if "pile" in query else None,
        face_up_keys=frozenset(query.getlist("reveal")),
    )


def _find_card(table: TableSession, key: str) -> PhysicalCard:
    for physical in table.piles:
        if physical.key == key:
            return physical
    raise HTTPException(404, "That card is not on the table.")


def perform_command(table: TableSession, command: str, target: str) -> None:
    table.input_error = ""
    match command, target:
        case "press", _ if target in BUTTON_NAMES:
            table.press_button(BUTTON_NAMES.index(target))
        case "power", "on" | "off":
            table.set_power(target == "on")
        case "card", _:
            table.tap_card(_find_card(table, target))
        case "pile", _:
            if pile := table.piles[_parse_pile_id(target)]:
                table.tap_card(pile[-1])
        case "tag", "blank":
            table.tap_new_blank()
        case "tag", "last-blank":
            table.tap_tag(table.last_blank_tag)
        case "tag", "badge":
            table.tap_tag(table.get_badge())
        case "tag", "foreign":
            table.tap_tag(table.foreign_tag)
        case "tag", "bank":
            table.tap_tag(table.bank_card)
        case "shuffle", _ if (pile_id := _parse_pile_id(target)).zone == DECK:
            table.piles.shuffle_deck(pile_id.seat)
        case "top" | "bottom", _:
            table.piles.restack_card(_find_card(table, target), on_top=command == "top")
        case _:
            raise HTTPException(404, f"Unknown command {command!r} with target {target!r}.")
    table.revision += 1


def create_app(table: TableSession) -> Starlette:
    def get_page(request: Request) -> Response:
        return HTMLResponse(render_page())

    def get_update(request: Request) -> Response:
        tab = _parse_tab_state(request.query_params)
        with table.lock:
            if request.query_params.get("version") == get_version(table):
                return Response(status_code=204)
            return JSONResponse(render_update(table, tab))

    def post_command(request: Request) -> Response:
        tab = _parse_tab_state(request.query_params)
        with table.lock:
            perform_command(table, **request.path_params)
            return JSONResponse(render_update(table, tab))

    return Starlette(
        routes=[
            Route("/", get_page),
            Route("/view", get_update),
            Route("/do/{command}/{target}", post_command, methods=["POST"]),
            Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
        ],
        middleware=[
            Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"]),
            Middleware(BaseHTTPMiddleware, dispatch=_require_same_origin),
        ],
    )
