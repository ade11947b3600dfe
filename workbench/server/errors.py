"""Every failure as `{error: text}`."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from simcore.errors import RingsideError

LONGEST_ERROR = 1000
MOST_FAULTS = 5
_WORDS = {
    "missing": "is missing",
    "extra_forbidden": "is no field of this request",
    **dict.fromkeys(("model_type", "model_attributes_type", "dict_type"), "should be a JSON object"),
}


class Refusal(RingsideError):
    """One with a status of its own, or with more to tell. Any other `RingsideError` is a 400."""

    def __init__(self, status: int, message: str, **more: Any) -> None:
        super().__init__(message)
        self.status, self.more = status, more


def failure(status: int, message: str, headers: Mapping[str, str] | None = None, **more: Any) -> Response:
    text = message if len(message) <= LONGEST_ERROR else f"{message[: LONGEST_ERROR - 1]}…"
    # As ASCII, since a message may quote half a surrogate pair.
    return Response(json.dumps({"error": text, **more}), status, headers, "application/json")


def handle_errors(app: FastAPI) -> None:
    for kind in (RingsideError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> Response:
    match error:
        case Refusal():
            return failure(error.status, str(error), **error.more)
        case RingsideError():
            return failure(400, str(error))
        case RequestValidationError():
            return failure(400, "; ".join(map(_fault, error.errors()[:MOST_FAULTS])))
        case HTTPException(status_code=404 | 405):
            route = f"{request.method} {request.scope['path']}"
            return failure(error.status_code, f"there is no route {route}; /docs lists them", error.headers)
        case HTTPException(status_code=400):
            return failure(400, "the body is not UTF-8, is nested too deeply, or has too long a number")
        case HTTPException():
            return failure(error.status_code, error.detail, error.headers)
    return failure(500, "Ringside itself is at fault; the server's terminal has the details")


def _fault(fault: Mapping[str, Any]) -> str:
    _, *steps = fault["loc"]
    if fault["type"] == "json_invalid":
        return f"the body is not JSON at character {steps[0] + 1}: {fault['ctx']['error'].lower()}"
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    words = _WORDS.get(fault["type"]) or fault["msg"].removeprefix("Value error, ")
    if "should" in words:  # As in "Input should be a valid number".
        words = words[words.index("should") :].replace(" after validation", "")
    return f"{place.removeprefix('.') or 'the body'} {words}"
