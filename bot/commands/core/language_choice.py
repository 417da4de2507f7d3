"""Who reads in which language."""

from contextlib import suppress

from cachetools import LRUCache

from bot.chat import DIRECT, Member, Place
from bot.languages import language_for, language_named
from bot.storage import StorageError
from bot.storage.preferences import Preferences
from bot.storage.servers import Servers
from solvers.wording import ENGLISH, Language

_MOST_REMEMBERED = 20_000


class LanguageChoice:
    """Locales come with each request, and are kept only in memory."""

    def __init__(self, servers: Servers, preferences: Preferences) -> None:
        self._servers, self._preferences = servers, preferences
        self._server_locales: dict[int, str | None] = {}
        # A member's id and locale, by that id and by that of their direct messages' channel.
        self._members: LRUCache[int, tuple[int, str | None]] = LRUCache(_MOST_REMEMBERED)

    def note_server(self, server: int, locale: str | None) -> None:
        self._server_locales[server] = locale

    def note_request(self, member: Member, place: Place) -> None:
        if place.locale:
            self.note_server(place.server, place.locale)
        for key in (member.id, place.channel) if place.server == DIRECT else (member.id,):
            self._members[key] = member.id, member.locale

    async def language_of(self, place: Place, viewer: int | None) -> Language:
        """That of a member's private messages, or with no viewer that of the channel's."""
        return await self.known_language_of(place, viewer) or ENGLISH

    async def known_language_of(self, place: Place, viewer: int | None) -> Language | None:
        """None if no setting, choice or locale says."""
        key = viewer or (place.channel if place.server == DIRECT else 0)
        reader, locale = self._members.get(key) or (viewer, self._server_locales.get(place.server))
        name = self._preferences.of(reader).language if reader else None
        with suppress(StorageError):  # or the member could not be told of it
            name = name or (await self._servers.settings(place.server)).bot_language
        if name:
            return language_named(name)
        return language_for(locale) if locale or (reader and key in self._members) else None
