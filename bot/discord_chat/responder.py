"""Answering one interaction: in time, once, and to the right audience."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.app import App
from bot.chat import Form, Message, Pending, Place
from bot.discord_chat.delivery.tokens import Handle, Token, steady_time, time_limit
from bot.discord_chat.delivery.uplink import Uplink
from bot.discord_chat.failures import (
    ALREADY_ACKNOWLEDGED,
    SEND_ERRORS,
    UNKNOWN_MESSAGE,
    code_of,
    may_be_the_content,
    summary,
)
from bot.discord_chat.payloads import Payload, modal_of
from bot.discord_chat.requests import place_of
from bot.speech import worded_message
from solvers.wording import Text

log = logging.getLogger(__name__)

# Discord allows 3 s. A quick answer needs no deferral, and then an error can still be private.
_DEFER_AFTER = 1.2
_DEFER_SLOW_WORK_AFTER = 0.15
# A first response with a file is sent only if it should be there by then, and is small enough to tell.
_UPLOADED_BY, _LARGE_BYTES = 1.5, 200_000
# Discord's own "thinking…" is enough for a short wait.
_FIRST_PROGRESS_AFTER, _PROGRESS_EVERY = 4, 2


async def notice(app: App, interaction: discord.Interaction, text: Text) -> Message:
    """The front end's own word to one member."""
    place, member = place_of(interaction), interaction.user.id
    return worded_message(Message(place, text, viewer=member), await app.language_of(place, member))


class Responder:
    def __init__(self, interaction: discord.Interaction, place: Place, uplink: Uplink) -> None:
        self.interaction = interaction
        self.token = Token(interaction, place, uplink)
        self.answered = asyncio.Event()
        self.was_refused = False  # Discord would not take the answer, though it may take another
        self._uplink = uplink
        self._expected = Pending.IN_PLACE if interaction.message else Pending.PRIVATE
        self._deferred: Pending | None = None
        self._is_lost = False  # the answer could not be delivered
        self._turn = asyncio.Lock()
        self._chores: list[asyncio.Task[None] | asyncio.TimerHandle] = []
        self._defer_after(_DEFER_AFTER)
        self._progress_due = steady_time() + _FIRST_PROGRESS_AFTER

    async def slow_work(self, pending: Pending) -> None:
        self._expected = Pending.PRIVATE if pending is Pending.IN_PLACE and not self.interaction.message else pending
        self._defer_after(_DEFER_SLOW_WORK_AFTER)

    @property
    def is_progress_due(self) -> bool:
        """Never on a clicked message, which has to stay as it is if the work is refused."""
        return self._deferred in (Pending.PUBLIC, Pending.PRIVATE) and steady_time() >= self._progress_due

    def show_progress(self, message: Message) -> None:
        self._progress_due = steady_time() + _PROGRESS_EVERY
        self._chores.append(asyncio.create_task(self._show_progress(message)))

    async def _show_progress(self, message: Message) -> None:
        with suppress(*SEND_ERRORS):
            async with self._turn, time_limit():
                await self.interaction.edit_original_response(content=message.text)

    @property
    def replaces(self) -> int | None:
        """The message that the answer is expected to take the place of."""
        clicked = self.interaction.message
        is_in_place = self._expected is Pending.IN_PLACE and self._deferred in (None, Pending.IN_PLACE)
        return clicked.id if clicked and is_in_place else None

    @property
    def can_follow_up(self) -> bool:
        """With no answer, a follow-up would fill in the deferred message, and so could show a hand to the channel."""
        return self.answered.is_set() and not self._is_lost and self.token.can_post

    def expect(self, message: Message, in_place: bool) -> None:
        clicked, is_private = self.interaction.message, message.viewer is not None
        # An edit cannot change who sees a message.
        in_place = in_place and clicked is not None and clicked.flags.ephemeral == is_private
        self._expected = Pending.IN_PLACE if in_place else Pending.PRIVATE if is_private else Pending.PUBLIC
        self.token.is_on_private = is_private

    def finish(self) -> None:
        self.answered.set()
        while self._chores:
            self._chores.pop().cancel()

    def _defer_after(self, seconds: float) -> None:
        def defer() -> None:
            self._chores.append(asyncio.create_task(self.acknowledge()))

        self._chores.append(asyncio.get_running_loop().call_later(seconds, defer))

    async def acknowledge(self) -> None:
        async with self._turn:
            if self._deferred or self.interaction.response.is_done():
                return
            pending = self._expected
            try:
                thinking = pending is not Pending.IN_PLACE
                async with time_limit():
                    await self.interaction.response.defer(thinking=thinking, ephemeral=pending is Pending.PRIVATE)
            except SEND_ERRORS as error:
                log.warning("Could not acknowledge an interaction: %s.", summary(error))
                if code_of(error) != ALREADY_ACKNOWLEDGED:
                    return
            self._deferred = pending

    async def open_form(self, form: Form) -> bool:
        """False if it is too late, since a form must be the first response."""
        async with self._turn:
            if self._deferred:
                return False
            try:
                await self.interaction.response.send_modal(modal_of(form))
            except SEND_ERRORS as error:
                log.warning("Could not open a form: %s.", summary(error))
            return True

    async def answer(self, message: Message) -> Handle | None:
        """Call `expect` first. None if the answer could not be delivered."""
        try:
            handle = await self.token.send(message, self._upload)
        except SEND_ERRORS as error:
            log.warning("Could not answer an interaction: %s.", summary(error))
            handle, self.was_refused = None, may_be_the_content(error)
        self._is_lost = handle is None
        return handle

    async def _upload(self, payload: Payload) -> Handle:
        size = payload.file_bytes
        if size > _LARGE_BYTES or (size and self.token.age + self._uplink.upload_seconds > _UPLOADED_BY):
            await self.acknowledge()
        async with self._turn, time_limit(payload):
            started_at = steady_time()
            try:
                return await self._answer(payload)
            except discord.HTTPException as error:
                return await self._answer_after(error, payload)
            finally:
                if 0 < size <= _LARGE_BYTES:
                    self._uplink.note_upload(steady_time() - started_at)

    async def _answer_after(self, error: discord.HTTPException, payload: Payload) -> Handle:
        if error.code == ALREADY_ACKNOWLEDGED and not self._deferred:
            # An attempt that seemed to fail did arrive.
            self._deferred = self._expected
            return await self._answer(payload)
        if error.code == UNKNOWN_MESSAGE:
            # The message was deleted meanwhile, so answer with a new one.
            self.expect(payload.message, in_place=False)
            return await (self.token.post_payload(payload) if self._deferred else self._answer(payload))
        raise error

    async def _answer(self, payload: Payload) -> Handle:
        interaction, revision = self.interaction, payload.message.revision
        if self._deferred is self._expected:
            edited = await interaction.edit_original_response(**payload.to_edit())
            self._note_audience(is_private=edited.flags.ephemeral)
            return Handle(self.token, edited.id, True, revision)
        if self._deferred is Pending.IN_PLACE:
            return await self.token.post_payload(payload)
        if self._deferred:
            return await self._change_audience(payload)
        if self._expected is Pending.IN_PLACE and interaction.message:
            await interaction.response.edit_message(**payload.to_edit())
            return Handle(self.token, interaction.message.id, True, revision)
        sent = await interaction.response.send_message(
            **payload.to_send(), ephemeral=payload.message.viewer is not None
        )
        self._note_audience(is_private=sent.is_ephemeral())
        return Handle(self.token, sent.message_id or (await interaction.original_response()).id, True, revision)

    def _note_audience(self, *, is_private: bool) -> None:
        self.token.forces_private |= is_private and self._expected is Pending.PUBLIC

    async def _change_audience(self, payload: Payload) -> Handle:
        """The deferral fixed who sees the original, and a first follow-up would merely fill it in."""
        await self.interaction.edit_original_response(content="…")
        handle = await self.token.post_payload(payload)
        with suppress(*SEND_ERRORS):
            await self.interaction.delete_original_response()
        return handle

    async def follow_up(self, message: Message) -> Handle | None:
        """A private message. None if this interaction cannot carry it; raises if Discord does not take it."""
        await self.answered.wait()
        can_carry = self.can_follow_up and message.viewer == self.interaction.user.id
        return await self.token.post(message) if can_carry else None
