"""When each answer and update is sent.

The sends for one key take turns, and only the latest of those waiting goes out, so an older picture never overwrites
a newer one and a busy table costs few requests. That holds for answers too: a tap that another has overtaken is only
acknowledged.
"""

import asyncio
import itertools
import logging
import secrets
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from weakref import WeakValueDictionary

from bot.app import App
from bot.chat import MAIN_PART, Form, Key, Later, Message, Placing, Response, Update
from bot.discord_chat.delivery.channels import Channels
from bot.discord_chat.delivery.lanes import Age, Backlog, Held, Lane, Queued
from bot.discord_chat.delivery.publisher import Publisher
from bot.discord_chat.delivery.tokens import Handle
from bot.discord_chat.failures import SEND_ERRORS, may_pass, summary
from bot.discord_chat.responder import Responder, notice
from bot.storage import StorageError
from bot.storage.posts import Leftover
from solvers.wording import Text, joined

log = logging.getLogger(__name__)

UNSENDABLE = Text("I could not show the answer, though any move is saved. Please tell whoever hosts this bot.")
_TOO_SLOW = Text("I was too slow to open the form. Please try again.")
_NOT_UPDATED = Text("The game is saved, but I could not update its message.")
_LONGEST_WAIT_FOR_A_POST = 0.8  # seconds, of the 3 that an answer has


class Outbox:
    def __init__(self, app: App, channels: Channels) -> None:
        self._app, self._channels = app, channels
        self.publisher = Publisher(app.posts, channels, self._spawn)
        self.tasks: set[asyncio.Task[None]] = set()
        self._lanes: WeakValueDictionary[Key, Lane] = WeakValueDictionary()
        self._backlog = Backlog()
        self._failed: dict[Key | Age, Queued] = {}  # to be tried again: private updates, and those with no key
        self._serial, self._run = itertools.count(), secrets.token_hex(6)

    async def deliver(self, responder: Responder, response: Response) -> None:
        answer = response.answer
        if isinstance(answer, Form):
            if not await responder.open_form(answer):
                self.submit(await notice(self._app, responder.interaction, _TOO_SLOW), responder)
            return
        responder.expect(answer, response.in_place)
        age = self._age_of(answer)
        # With no cause, it does not wait for this token, which can post only once it has answered.
        above = response.updates[0] if response.goes_below and self._channels.has_room(answer.place) else None
        # These queue before anything is awaited, so each lane keeps the order in which the moves were saved.
        for update in response.updates:
            self.submit(update, None if update is above else responder)
        if answer.key is None:
            await self._answer(responder, answer, above)
        elif not await self._answer_in_turn(answer.key, responder, Queued(answer, age, None), above):
            await responder.acknowledge()
        responder.finish()
        token = responder.token
        if answer.key and answer.viewer is None and token.forces_private and not responder.replaces:
            self.submit(await self._app.offer_to_play_alone(token.place, token.interaction.user.id), responder)
        self.publisher.note_token(responder)
        if self.publisher.token_for(token.place):
            for game in self.publisher.stranded.pop(token.place.channel, ()):
                self._spawn(self._bring_up_to_date(game, only_if_behind=True))

    async def _let_post_arrive(self, key: Key) -> None:
        await asyncio.sleep(0)  # for it to take its lane
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_WAIT_FOR_A_POST), self._lane(key).turn:
                pass

    async def _answer(self, responder: Responder, answer: Message, above: Update | None) -> Handle | None:
        if above and above.key:
            await self._let_post_arrive(above.key)
        handle = await responder.answer(answer)
        if responder.was_refused:  # or the member would be left with "thinking…"
            apology = await notice(self._app, responder.interaction, UNSENDABLE)
            responder.expect(apology, in_place=False)
            await responder.answer(apology)
        return handle

    async def _answer_in_turn(self, key: Key, responder: Responder, update: Queued, above: Update | None) -> bool:
        """False if a newer message has overtaken it."""
        lane, answer, publisher = self._lane(key), update.message, self.publisher
        self._overtake_held(key, update.age)
        lane.answers[responder] = update.age
        try:
            await lane.turn.acquire()
        finally:
            del lane.answers[responder]
        try:
            shown, replaces = publisher.handle_of(key), responder.replaces
            is_late = shown and shown.message == replaces and shown.revision > answer.revision
            if is_late or lane.has_overtaken(responder, update.age):
                return False
            self._forget_failure(key, update.age)
            handle = await self._answer(responder, answer, above)
            responder.finish()
            if handle and not (replaces and await publisher.was_replaced(key, answer, handle)):
                lane.shown = update.age
                await publisher.adopt(key, answer, handle.message, handle)
            else:
                self._queue(key, update)  # the move stands, so the key's own message must show it
            return True
        finally:
            lane.turn.release()

    def submit(self, update: Update, cause: Responder | None = None) -> None:
        if isinstance(update, Later):
            held = Held(update, self._age_of(update))
            if self._may_be_open(update.key) and not self._backlog.hold(held):
                self._release(held)
        elif update.key is None:
            self._spawn(self._send_once(Queued(update, self._age_of(update), cause)))
        else:
            age = self._age_of(update)
            self._overtake_held(update.key, age)
            self._queue(update.key, Queued(update, age, cause))

    def use_spare_room(self, lateness: float, upload_seconds: float) -> None:
        for held in self._backlog.release(lateness, upload_seconds):
            self._release(held)

    def _may_be_open(self, key: Key) -> bool:
        return key in self._lanes or self.publisher.handle_of(key) is not None

    def _overtake_held(self, key: Key, age: Age) -> None:
        if (held := self._backlog.take(key)) and held.age > age:
            self._release(held)

    def _release(self, held: Held) -> None:
        async def build(lane: Lane) -> None:
            """Holding the lane keeps what it knows of answers that are shown meanwhile."""
            self._queue(held.later.key, Queued(await self._app.ready(held.later), held.age, None))

        self._spawn(build(self._lane(held.later.key)))

    def _age_of(self, update: Update) -> Age:
        return Age(update.revision, next(self._serial))

    def _lane(self, key: Key) -> Lane:
        return self._lanes.get(key) or self._lanes.setdefault(key, Lane())

    def _queue(self, key: Key, update: Queued) -> None:
        lane = self._lane(key)
        if not lane.waiting:
            self._spawn(self._send_latest(key, lane))
        lane.waiting = lane.waiting.merged(update) if lane.waiting else update

    async def _send_once(self, update: Queued) -> None:
        message, age, cause = update
        with self._trying_again(age, update):
            if cause:
                await cause.answered.wait()
                self.publisher.note_token(cause)
            if message.viewer is None:
                await self.publisher.post(message, nonce=f"{self._run}{age.serial}")
            elif cause:
                await cause.follow_up(message)

    @contextmanager
    def _trying_again(self, name: Key | Age, update: Queued) -> Iterator[None]:
        """For what the database cannot tell is missing."""
        try:
            yield
        except SEND_ERRORS as error:
            log.warning("Could not send to channel %d: %s.", update.message.place.channel, summary(error))
            if may_pass(error):
                self._failed[name] = update
                self.publisher.is_behind = True

    def _forget_failure(self, key: Key, newer: Age) -> None:
        if (failed := self._failed.get(key)) and failed.age <= newer:
            del self._failed[key]

    async def _send_latest(self, key: Key, lane: Lane) -> None:
        while update := lane.waiting:
            # A token can post only once it has answered. Waiting outside the lane lets that answer use it.
            if update.cause and self.publisher.may_need_token(key, update.message):
                await update.cause.answered.wait()
            async with lane.turn:
                if lane.answers or lane.waiting is not update:
                    continue  # members' own answers go first
                lane.waiting = None
                if update.message.placing is not Placing.EDIT or not lane.shown or update.age > lane.shown:
                    await self._send(key, update)
                return

    async def _send(self, key: Key, update: Queued) -> None:
        message, age, cause = update
        if cause:
            self.publisher.note_token(cause)
        if message.viewer is not None:
            self._forget_failure(key, age)
            with self._trying_again(key, update):
                await self.publisher.update_private(key, message, cause)
            return
        obstacle = await self.publisher.update_public(key, message, cause)
        if obstacle and cause and key.part == MAIN_PART:
            self.submit(await notice(self._app, cause.interaction, joined([_NOT_UPDATED, obstacle.text])), cause)

    async def catch_up(self) -> None:
        """Sends what was saved but never shown, a game at a time, so that live tables are not held up."""
        self.publisher.is_behind = False
        failed, self._failed = self._failed, {}
        for name, update in failed.items():
            if isinstance(name, Key):
                self._queue(name, update)
            else:
                self._spawn(self._send_once(update))
        with self._guard():
            stranded = set[int]().union(*self.publisher.stranded.values())
            for game in await self._app.behind():
                if game not in stranded:
                    with self._guard():
                        await self._bring_up_to_date(game)
            await self.publisher.delete_leftovers()

    async def _bring_up_to_date(self, game: int, *, only_if_behind: bool = False) -> None:
        main = self._lane(Key(game))
        async with main.turn:
            for message in await self._app.public_message(game):
                if only_if_behind and message.key and await self._app.posts.shows(message.key, message.revision):
                    continue
                if message.key != Key(game):
                    self.submit(message)
                elif not (main.waiting or main.answers):  # or they will see to it
                    await self.publisher.update_public(Key(game), message, None)

    async def remove_strays(self) -> None:
        """A token's posts take no nonce and cannot be listed, so only the channel's history shows a lost one."""
        while self.publisher.may_have_strays:
            game, place = self.publisher.may_have_strays.popitem()
            with self._guard(), suppress(*SEND_ERRORS):
                controls = await self._channels.recent_controls(place)
                if found := {message for message, control in controls.items() if self._app.game_of(control) == game}:
                    await self._let_sends_finish(game)  # one may be among those found
                    for stray in found - await self._app.posts.messages_of(game):
                        self.publisher.discard(Leftover(game, stray), place)

    async def _let_sends_finish(self, game: int) -> None:
        for lane in [lane for key, lane in self._lanes.items() if key.game == game]:
            async with lane.turn:
                pass

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """One game's trouble must not stop the others' messages."""
        try:
            yield
        except StorageError:
            self.publisher.is_behind = True
        except Exception:
            log.exception("A message could not be sent.")

    def _spawn(self, work: Coroutine[None, None, object]) -> None:
        async def guarded() -> None:
            with self._guard():
                await work

        task = asyncio.create_task(guarded())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
