"""Which message stands for each key, and the cheapest way to change it. The outbox decides when.

A message is edited through the token that sent it, which the global rate limit spares. A new public message goes
through the channel while that has room, since a token's shows as a reply, and as a broken one if its parent is private.
When channels are crowded, or the bot is not a member, a message whose token has run out is posted again by another.
"""

import hashlib
import logging
import math
from collections.abc import Callable, Coroutine
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.chat import Key, Message, Place, Placing
from bot.discord_chat.delivery.channels import Channels
from bot.discord_chat.delivery.tokens import DEAD_AFTER, Handle, Token
from bot.discord_chat.failures import (
    EDITED_TOO_OFTEN,
    SEND_ERRORS,
    UNKNOWN_MESSAGE,
    NotAMember,
    code_of,
    may_pass,
    obstacle_of,
    summary,
)
from bot.discord_chat.responder import Responder
from bot.obstacles import Obstacle
from bot.storage import StorageError
from bot.storage.posts import Leftover, Post, Posts

log = logging.getLogger(__name__)

_NO_POST = Post(None, 0)
_UNSEEN = (Obstacle.CANNOT_VIEW, Obstacle.NOT_A_MEMBER)


class Publisher:
    def __init__(
        self, posts: Posts, channels: Channels, spawn: Callable[[Coroutine[None, None, object]], None]
    ) -> None:
        self._posts, self._channels, self._spawn = posts, channels, spawn
        self._handles: TTLCache[Key, Handle] = TTLCache(math.inf, DEAD_AFTER)
        # Each channel's latest, by whether its answer was private.
        self._tokens: TTLCache[tuple[int, bool], Token] = TTLCache(math.inf, DEAD_AFTER)
        self._deleting: set[Leftover] = set()
        self.is_behind = True  # whether catching up may find something to do
        # By channel, the games that are behind where only a member's next tap can reach them.
        self.stranded: dict[int, set[int]] = {}
        self.may_have_strays: dict[int, Place] = {}  # games that may have posted a message and never learnt its id

    def note_token(self, responder: Responder) -> None:
        token = responder.token
        if responder.can_follow_up and not token.forces_private:
            self._tokens[token.place.channel, token.is_on_private] = token

    def token_for(self, place: Place) -> Token | None:
        """One that can post in public, best of all as a reply to a public message."""
        for is_on_private in (False, True):
            token = self._tokens.get((place.channel, is_on_private))
            if token and token.can_post and not token.is_old:
                return token
        return None

    def can_show(self, game: int, place: Place) -> bool:
        if not self._channels.lacks_bot(place.server):
            return True
        return game not in self.stranded.get(place.channel, ()) and self.token_for(place) is not None

    def handle_of(self, key: Key) -> Handle | None:
        try:
            handle = self._handles[key]  # a move asks a dozen times, and this cache's `get` looks twice
        except KeyError:
            return None
        return handle if handle.token.is_live else None

    def may_need_token(self, key: Key, message: Message) -> bool:
        """Whether the update may have to be sent as a new message."""
        if message.placing is not Placing.EDIT:
            return message.placing is Placing.REPOST
        handle = self.handle_of(key)
        return message.viewer is None and (not handle or handle.token.is_old)

    async def was_replaced(self, key: Key, answer: Message, handle: Handle) -> bool:
        """Whether a click was on an earlier copy of a public message, which may be about to be deleted."""
        post = await self._posts.find(key) if answer.viewer is None else None
        return bool(post and post.message and post.message > handle.message)

    async def update_private(self, key: Key, message: Message, cause: Responder | None) -> None:
        """Raises only what may pass."""
        handle = self.handle_of(key)
        if handle and handle.revision > message.revision:
            return
        try:
            if message.placing is Placing.REPOST and cause and (new := await cause.follow_up(message)):
                await self.adopt(key, message, new.message, new)
            elif handle:
                await handle.edit(message)
        except SEND_ERRORS as error:
            if may_pass(error):
                raise
            self._handles.pop(key, None)  # dismissed or expired

    async def update_public(self, key: Key, message: Message, cause: Responder | None) -> Obstacle | None:
        """Says why, if the channel refuses it for good."""
        post = await self._posts.find(key) or _NO_POST
        if post.revision > message.revision:
            return None
        try:
            if message.placing is Placing.REMOVE:
                await self.adopt(key, message, None)
            elif message.placing is Placing.REPOST or not post.message:
                await self._post(key, message, post)
            elif not (self._should_move(key, message.place) and await self._move_to_token(key, message)):
                await self._edit(key, message, post.message, post)
        except NotAMember:
            self.stranded.setdefault(message.place.channel, set()).add(key.game)
            self._posts.note(key, post._replace(refusal=Obstacle.NOT_A_MEMBER))
            return Obstacle.NOT_A_MEMBER
        except SEND_ERRORS as error:
            log.warning("Could not update channel %d: %s.", message.place.channel, summary(error))
            if not may_pass(error):
                obstacle = _obstacle(error, cause)
                self._posts.note(key, Post(post.message, message.revision, obstacle))  # so it is not tried again
                return obstacle
            self.is_behind = True
        return None

    def _should_move(self, key: Key, place: Place) -> bool:
        if (handle := self.handle_of(key)) and not handle.token.is_old:
            return False
        return self._channels.is_crowded or self._channels.lacks_bot(place.server)

    async def _edit(self, key: Key, message: Message, message_id: int, post: Post) -> None:
        try:
            if not await self._edit_by_token(key, message, message_id):
                await self._channels.edit(message_id, message)
        except (discord.HTTPException, NotAMember) as error:
            # A post reopens an archived thread, and a token still reaches a channel that the bot cannot see.
            if code_of(error) in (UNKNOWN_MESSAGE, EDITED_TOO_OFTEN) or obstacle_of(error) is Obstacle.ARCHIVED:
                await self._post(key, message, post)
            elif obstacle_of(error) not in _UNSEEN or not await self._move_to_token(key, message):
                raise
        else:
            self._posts.note(key, Post(message_id, message.revision))

    async def _edit_by_token(self, key: Key, message: Message, message_id: int) -> bool:
        if (handle := self.handle_of(key)) and handle.message == message_id:
            try:
                await handle.edit(message)
                return True
            except SEND_ERRORS as error:
                if may_pass(error):
                    if self._channels.lacks_bot(message.place.server):
                        raise
                    return False
        self._handles.pop(key, None)
        return False

    async def _post(self, key: Key, message: Message, post: Post) -> None:
        # The same after a crash, so that a message whose id was lost is not posted twice.
        attempt = f"{message.place.channel} {key} {message.revision} {post.message}"
        await self.adopt(
            key, message, *await self.post(message, hashlib.blake2s(attempt.encode(), digest_size=12).hexdigest())
        )

    async def post(self, message: Message, nonce: str) -> tuple[int, Handle | None]:
        """A new public message: its id, and its handle if it went through a token."""
        has_room = self._channels.has_room(message.place)
        if not has_room and (handle := await self._post_by_token(message)):
            return handle.message, handle
        try:
            return await self._channels.post(message, nonce), None
        except discord.HTTPException as error:
            if has_room and not may_pass(error) and (handle := await self._post_by_token(message)):
                return handle.message, handle
            raise

    async def _move_to_token(self, key: Key, message: Message) -> bool:
        if handle := await self._post_by_token(message):
            await self.adopt(key, message, handle.message, handle)
        return handle is not None

    async def _post_by_token(self, message: Message) -> Handle | None:
        while token := self.token_for(message.place):
            try:
                return await token.post(message)
            except SEND_ERRORS as error:
                if may_pass(error):
                    if message.key:
                        self.may_have_strays[message.key.game] = message.place
                    raise
                self._tokens.pop((token.place.channel, token.is_on_private), None)
        return None

    async def adopt(self, key: Key, message: Message, message_id: int | None, handle: Handle | None = None) -> None:
        """Makes this the key's message, and deletes the one that it replaces."""
        earlier = self.handle_of(key)
        self._handles.pop(key, None)
        if handle:
            self._handles[key] = handle
        if message.viewer is not None:
            if earlier and earlier.message != message_id:
                self._spawn(_delete_by_token(earlier))
            return
        post = await self._posts.find(key) or _NO_POST
        self._posts.note(key, Post(message_id, message.revision))
        self.is_behind |= post.revision > message.revision
        if post.message and post.message != message_id:
            self.discard(Leftover(key.game, post.message), message.place, earlier)
        if message_id and message_id != post.message:
            # Losing a message's id to a crash would leave it in the channel for good.
            with suppress(StorageError):
                await (self._posts.flush() if post.message else self._posts.flush_one(key))

    def discard(self, leftover: Leftover, place: Place, handle: Handle | None = None) -> None:
        self._posts.note_leftover(leftover, is_there=True)
        self._spawn(self._delete(leftover, place, handle))

    async def delete_leftovers(self) -> None:
        for leftover, place in (await self._posts.leftovers()).items():
            if leftover not in self._deleting:
                await self._delete(leftover, place, None)

    async def _delete(self, leftover: Leftover, place: Place, handle: Handle | None) -> None:
        """One that may not be deleted does no harm: its buttons still answer with the present state."""
        self._deleting.add(leftover)
        try:
            if not (handle and handle.message == leftover.message and await _delete_by_token(handle)):
                await self._channels.delete(place, leftover.message)
        except SEND_ERRORS as error:
            if may_pass(error):
                self.is_behind = True
                return
        finally:
            self._deleting.discard(leftover)
        self._posts.note_leftover(leftover, is_there=False)


def _obstacle(error: Exception, cause: Responder | None) -> Obstacle:
    obstacle, channel = obstacle_of(error), cause and cause.interaction.channel
    is_in_private_thread = isinstance(channel, discord.Thread) and channel.is_private()
    return Obstacle.NOT_IN_THREAD if obstacle is Obstacle.CANNOT_VIEW and is_in_private_thread else obstacle


async def _delete_by_token(handle: Handle) -> bool:
    with suppress(*SEND_ERRORS):
        await handle.delete()
        return True
    return False
