"""Uploads through a token, each as one piece.

aiohttp writes a form to its socket in nine pieces, which doubles the cost of a request, and a move makes three.
"""

import secrets
from typing import Any, cast
from urllib.parse import quote

import aiohttp
from discord.http import Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context


def upload_in_one_piece() -> None:
    """For this task, and those that it starts."""
    async_context.set(_Adapter())  # type: ignore[no-untyped-call]


class _Adapter(AsyncWebhookAdapter):
    """Leaves rate limits and retries to discord.py."""

    async def request(self, route: Route, session: aiohttp.ClientSession, **options: Any) -> Any:
        if parts := options.pop("multipart", None):
            session = cast(aiohttp.ClientSession, _SessionWithForm(session, parts))
        return await super().request(route, session, **options)


class _SessionWithForm:
    def __init__(self, session: aiohttp.ClientSession, parts: list[dict[str, Any]]) -> None:
        boundary = secrets.token_hex(16)
        self._session = session
        self._headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        self._body = b"".join(_encoded(part, boundary) for part in parts) + f"--{boundary}--\r\n".encode()

    def request(self, method: str, url: str, *, headers: dict[str, str], **options: Any) -> Any:
        options.update(headers=headers | self._headers, data=self._body)
        return self._session.request(method, url, **options)


def _encoded(part: dict[str, Any], boundary: str) -> bytes:
    head, value = f'--{boundary}\r\nContent-Disposition: form-data; name="{part["name"]}"', part["value"]
    if isinstance(value, str):
        return f"{head}\r\nContent-Type: application/json\r\n\r\n{value}\r\n".encode()
    head += f'; filename="{quote(part["filename"])}"\r\nContent-Type: {part["content_type"]}\r\n\r\n'
    data: bytes = value.read()
    return head.encode() + data + b"\r\n"
