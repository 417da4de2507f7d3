"""Which message stands for each key, and the cheapest way to change it. The outbox decides when.

Tokens are preferred, since a busy bot would soon reach the limit on requests to channels. A token can edit only its own
messages, so a public message that is still busy when its token grows old is posted afresh through a young one.
"""

import hashlib
import logging
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import suppress

import discord

from bot.chat import Key, Message, Place, Placing
from bot.discord_chat.delivery.channels import Channels
from bot.discord_chat.delivery.tokens import Handle, Token
from bot.discord_chat.failures import EDITED_TOO_OFTEN, SEND_ERRORS, UNKNOWN_MESSAGE, may_pass, obstacle_of, summary
from bot.discord_chat.responder import Responder
from bot.obstacles import Obstacle
from bot.storage import StorageError
from bot.storage.posts import Leftover, Post, Posts

log = logging.getLogger(__name__)

_MOST_EDITS_BY_ID = 3
_NO_POST = Post(None, 0)


class Publisher:
    def __init__(
        self, posts: Posts, channels: Channels, spawn: Callable[[Coroutine[None, None, object]], None]
    ) -> None:
        self._posts, self._channels, self._spawn = posts, channels, spawn
        self._handles: dict[Key, Handle] = {}
        self._tokens: dict[int, Token] = {}  # each game's latest
        self._edits_by_id: Counter[Key] = Counter()
        self._deleting: set[Leftover] = set()
        self.is_behind = True  # whether catching up may find something to do
        self.may_have_strays: dict[int, Place] = {}  # games that may have posted a message and never learnt its id

    def note_token(self, game: int, responder: Responder) -> None:
        if responder.can_follow_up:
            self._tokens[game] = responder.token

    def forget_expired_tokens(self) -> None:
        self._handles = {key: handle for key, handle in self._handles.items() if handle.token.is_live}
        self._tokens = {game: token for game, token in self._tokens.items() if token.is_live}
        self._edits_by_id = Counter({key: n for key, n in self._edits_by_id.items() if key.game in self._tokens})

    def handle_of(self, key: Key) -> Handle | None:
        handle = self._handles.get(key)
        return handle if handle and handle.token.is_live else None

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
        handle = self.handle_of(key)
        if handle and handle.revision > message.revision:
            return
        if message.placing is Placing.REPOST and cause and cause.can_follow_up:
            if new := await cause.follow_up(message):
                await self.adopt(key, message, new.message, new)
        elif handle:
            try:
                await handle.edit(message)
            except SEND_ERRORS as error:
                if not may_pass(error):  # dismissed or expired
                    self._handles.pop(key, None)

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
            elif not (self._should_move(key) and await self._post_by_token(key, message)):
                await self._edit(key, message, post.message, post)
        except SEND_ERRORS as error:
            log.warning("Could not update channel %d: %s.", message.place.channel, summary(error))
            if not may_pass(error):
                obstacle = self._obstacle(error, message.place, cause)
                self._posts.note(key, Post(post.message, message.revision, obstacle))  # so it is not tried again
                return obstacle
            self.is_behind = True
        return None

    def _obstacle(self, error: Exception, place: Place, cause: Responder | None) -> Obstacle:
        if (obstacle := obstacle_of(error)) is not Obstacle.CANNOT_VIEW:
            return obstacle
        if self._channels.lacks_bot(place.server):
            return Obstacle.NO_BOT
        channel = cause and cause.interaction.channel
        return Obstacle.NOT_IN_THREAD if isinstance(channel, discord.Thread) and channel.is_private() else obstacle

    def _should_move(self, key: Key) -> bool:
        if handle := self.handle_of(key):
            return handle.token.is_old
        return self._edits_by_id[key] >= _MOST_EDITS_BY_ID or self._channels.is_crowded

    def _token_for(self, key: Key, place: Place) -> Token | None:
        token = self._tokens.get(key.game)
        return token if token and not token.is_old and token.interaction.channel_id == place.channel else None

    async def _edit(self, key: Key, message: Message, message_id: int, post: Post) -> None:
        try:
            if not await self._edit_by_token(key, message, message_id):
                self._edits_by_id[key] += 1
                await self._channels.edit(message_id, message)
        except discord.HTTPException as error:
            if error.code in (UNKNOWN_MESSAGE, EDITED_TOO_OFTEN):
                await self._post(key, message, post)
            # A token still reaches a channel that the bot cannot see.
            elif obstacle_of(error) is not Obstacle.CANNOT_VIEW or not await self._post_by_token(key, message):
                raise
        else:
            self._posts.note(key, Post(message_id, message.revision))

    async def _edit_by_token(self, key: Key, message: Message, message_id: int) -> bool:
        if (handle := self.handle_of(key)) and handle.message == message_id:
            with suppress(*SEND_ERRORS):
                await handle.edit(message)
                return True
        self._handles.pop(key, None)
        return False

    async def _post(self, key: Key, message: Message, post: Post) -> None:
        if not await self._post_by_token(key, message):
            # The same after a crash, so that a message whose id was lost is not posted twice.
            attempt = f"{message.place.channel} {key} {message.revision} {post.message}"
            nonce = hashlib.blake2s(attempt.encode(), digest_size=12).hexdigest()
            await self.adopt(key, message, await self._channels.post(message, nonce))

    async def _post_by_token(self, key: Key, message: Message) -> bool:
        if not (token := self._token_for(key, message.place)):
            return False
        try:
            handle = await token.post(message)
        except SEND_ERRORS as error:
            if may_pass(error):
                self.may_have_strays[key.game] = message.place
            if self._tokens.get(key.game) is token:
                del self._tokens[key.game]
            return False
        await self.adopt(key, message, handle.message, handle)
        return True

    async def adopt(self, key: Key, message: Message, message_id: int | None, handle: Handle | None = None) -> None:
        """Makes this the key's message, and deletes the one that it replaces."""
        earlier = self.handle_of(key)
        self._handles.pop(key, None)
        self._edits_by_id.pop(key, None)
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


async def _delete_by_token(handle: Handle) -> bool:
    with suppress(*SEND_ERRORS):
        await handle.delete()
        return True
    return False
