"""Messages and forms as discord.py takes them."""

import secrets
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any, Self

import discord
from discord import ComponentType, ui

from bot.chat import (
    MAX_ALT_TEXT,
    MAX_TEXT,
    Button,
    Form,
    Menu,
    MenuOption,
    Message,
    Picture,
    Row,
    code_block,
    markdown,
    plain,
)
from bot.painting import painted
from solvers.wording import Raw, Text, shortened

FORM_SERIAL = "#"  # in a form's id, it ends the part that the commands chose


@dataclass(frozen=True)
class Payload:
    """Builds fresh arguments for each attempt, since a file can be read only once."""

    message: Message
    picture: Picture | None

    @classmethod
    async def of(cls, message: Message) -> Self:
        return cls(*await painted(message))

    @property
    def file_bytes(self) -> int:
        document = self.message.document
        return (len(self.picture.png) if self.picture else 0) + (len(document.data) if document else 0)

    def without_files(self, advice: Text) -> "Payload":
        text = _with_picture_as_text(self.message.text, self.picture, markdown(advice, self.message.language))
        return Payload(replace(self.message, text=Raw(text), document=None), None)

    def to_send(self) -> dict[str, Any]:
        return {**self._common(), "files": self._files()}

    def to_edit(self) -> dict[str, Any]:
        return {**self._common(), "attachments": self._files()}

    def _common(self) -> dict[str, Any]:
        users = [discord.Object(member) for member in self.message.pings]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users or False, replied_user=False)
        view = _Rows(self.message.rows)
        return {"content": shortened(self.message.text, MAX_TEXT), "view": view, "allowed_mentions": mentions}

    def _files(self) -> list[discord.File]:
        files = []
        if picture := self.picture:
            alt = shortened(picture.alt, MAX_ALT_TEXT)
            files.append(discord.File(BytesIO(picture.png), "tekateki.png", description=alt))
        if document := self.message.document:
            files.append(discord.File(BytesIO(document.data), document.name))
        return files


def _with_picture_as_text(text: str, picture: Picture | None, advice: str) -> str:
    """The board matters more than the words about it, so they give way first."""
    room = MAX_TEXT - len(advice) - 2
    if not picture:
        return f"{shortened(text, room)}\n{advice}"
    board: str = code_block(picture.text or picture.alt)
    if len(board) > room - min(len(text), 200):
        board = shortened(plain(picture.alt), room // 2)
    return "\n".join((shortened(text, room - len(board)), board, advice))


class _Rows(ui.View):
    """Goes straight to JSON: discord.py's items would be built for every message, only to be thrown away.

    It is stopped, or discord.py would keep it, with a sleeping task. Clicks are routed by their ids alone.
    """

    def __init__(self, rows: tuple[Row, ...]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        rows = ([_menu(row)] if isinstance(row, Menu) else list(map(_button, row)) for row in self._rows)
        return [{"type": ComponentType.action_row.value, "components": row} for row in rows if row]


def _button(button: Button) -> dict[str, Any]:
    return {
        "type": ComponentType.button.value,
        "custom_id": button.id,
        "style": discord.ButtonStyle[button.style].value,
        "disabled": button.disabled,
        **_face(button.label, 80, button.emoji),
    }


def _menu(menu: Menu) -> dict[str, Any]:
    return {
        "type": ComponentType.string_select.value,
        "custom_id": menu.id,
        "placeholder": shortened(menu.placeholder, 150),
        "options": list(map(_option, menu.options)),
        "min_values": menu.least,
        "max_values": menu.most,
        "required": menu.least > 0,  # Discord refuses a required menu that may be left empty, even outside a form
    }


def _option(option: MenuOption) -> dict[str, Any]:
    description = {"description": shortened(option.description, 100)} if option.description else {}
    return {"value": option.value, "default": option.selected, **_face(option.label, 100, option.emoji), **description}


def _face(label: str, longest: int, emoji: str | None) -> dict[str, Any]:
    face = {"label": shortened(label, longest), "emoji": emoji and {"name": emoji}}
    return {part: value for part, value in face.items() if value}


def modal_of(form: Form) -> ui.Modal:
    """Each opening has an id of its own, since a phone shows whatever a form held when it first saw that id."""
    modal = ui.Modal(title=shortened(form.title, 45), custom_id=f"{form.id}{FORM_SERIAL}{secrets.token_hex(4)}")
    for number, field in enumerate(form.fields):
        entry: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=str(number),
            style=discord.TextStyle.paragraph if field.multiline else discord.TextStyle.short,
            placeholder=shortened(field.placeholder, 100) or None,
            max_length=field.max_length,
            default=field.value[: field.max_length] or None,
        )
        modal.add_item(ui.Label(text=shortened(field.label, 45), component=entry))
    modal.stop()
    return modal
