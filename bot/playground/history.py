"""What each channel shows, and the rules by which one message replaces another."""

import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count

from bot.chat import Key, Message, Picture, Placing

MAX_POSTS = 100  # in each channel
_MAX_REVISIONS = 2000
PINNED = Key(0, "pinned")  # the panel that a channel opens on

_Slot = tuple[int, int | None, Key]  # a channel, a viewer and a key: it holds one post at most


@dataclass(frozen=True)
class Cause:
    """The command that a message answers."""

    player: int
    line: str


@dataclass(frozen=True)
class Post:
    id: int
    message: Message
    picture: Picture | None
    asker: int | None = None  # the player whom it answers
    cause: Cause | None = None

    def is_visible_to(self, player: int) -> bool:
        return self.message.viewer in (None, player)


def _slot_of(message: Message) -> _Slot | None:
    return None if message.key is None else (message.place.channel, message.viewer, message.key)


class History:
    def __init__(self, on_put: Callable[[Post], None], on_remove: Callable[[Post], None]) -> None:
        self._on_put = on_put
        self._on_remove = on_remove
        self._ids = count(time.time_ns() // 1000)  # a page that outlives a restart must not name the wrong post
        self._posts: dict[int, Post] = {}  # oldest first
        # Kept after a message has gone, so that a late update cannot bring back an older state.
        self._revisions: OrderedDict[_Slot, int] = OrderedDict()

    def visible_to(self, player: int) -> list[Post]:
        return [post for post in self._posts.values() if post.is_visible_to(player)]

    def get(self, post_id: int | None) -> Post | None:
        return None if post_id is None else self._posts.get(post_id)

    def would_show(self, update: Message) -> bool:
        """Whether the update's picture is worth drawing."""
        if update.placing is Placing.REMOVE or self._is_stale(update):
            return False
        edits_private = update.placing is Placing.EDIT and update.viewer is not None and update.key is not None
        return not edits_private or self._holder(update) is not None

    def update(self, message: Message, picture: Picture | None) -> None:
        if self._is_stale(message):
            return
        shows, earlier = self.would_show(message), self._holder(message)
        self._note_revision(message)
        if earlier and message.placing is Placing.EDIT:
            self._put(replace(earlier, message=message, picture=picture))
            return
        if earlier:
            self.remove(earlier)
        if shows:
            self._append(message, picture)

    def answer(
        self, message: Message, picture: Picture | None, asker: int, cause: Cause | None, replacing: int | None
    ) -> None:
        """Posts the answer at the foot of its channel, or in the place of the post that was clicked."""
        clicked = self.get(replacing)
        if clicked and clicked.message.viewer is not None:
            message = replace(message, viewer=clicked.message.viewer)
        elif message.viewer is not None:
            clicked = None  # a private answer must never show in a public message
        earlier = self._holder(message)
        if not self._is_stale(message):
            self._note_revision(message)
        elif earlier:
            message, picture = earlier.message, earlier.picture
        if earlier and earlier is not clicked:
            self.remove(earlier)
        if message.placing is Placing.REMOVE:
            if clicked:
                self.remove(clicked)
        elif clicked:
            self._put(replace(clicked, message=message, picture=picture))
        else:
            self._append(message, picture, asker, cause)

    def remove(self, post: Post) -> None:
        del self._posts[post.id]
        self._on_remove(post)

    def _put(self, post: Post) -> None:
        self._posts[post.id] = post
        self._on_put(post)

    def _append(
        self, message: Message, picture: Picture | None, asker: int | None = None, cause: Cause | None = None
    ) -> None:
        self._put(Post(next(self._ids), message, picture, asker, cause))
        posts = [post for post in self._posts.values() if post.message.place.channel == message.place.channel]
        if len(posts) > MAX_POSTS:
            # Chatter goes first, so that a long game never loses its board.
            self.remove(min(posts[: MAX_POSTS // 2], key=lambda post: bool(post.message.key and post.message.rows)))

    def _holder(self, message: Message) -> Post | None:
        slot = _slot_of(message)
        return next((post for post in self._posts.values() if slot and _slot_of(post.message) == slot), None)

    def _is_stale(self, message: Message) -> bool:
        slot = _slot_of(message)
        return slot is not None and message.revision < self._revisions.get(slot, message.revision)

    def _note_revision(self, message: Message) -> None:
        if slot := _slot_of(message):
            self._revisions[slot] = message.revision
            self._revisions.move_to_end(slot)
            if len(self._revisions) > _MAX_REVISIONS:
                self._revisions.popitem(last=False)
