"""Who reads in which language."""

from contextlib import suppress

from bot.chat import DIRECT, Member, Place
from bot.languages import language_for, language_named
from bot.storage import StorageError
from bot.storage.preferences import Preferences
from bot.storage.servers import Servers
from solvers.wording import Language

_MOST_REMEMBERED = 20_000


class LanguageChoice:
    """Locales come with each request, and are kept only in memory."""

    def __init__(self, servers: Servers, preferences: Preferences) -> None:
        self._servers, self._preferences = servers, preferences
        self._server_locales: dict[int, str] = {}
        # A member's id and locale, by that id and by that of their direct messages' channel.
        self._members: dict[int, tuple[int, str | None]] = {}

    def note_server(self, server: int, locale: str) -> None:
        self._server_locales[server] = locale

    def note_request(self, member: Member, place: Place) -> None:
        if place.locale:
            self.note_server(place.server, place.locale)
        for key in (member.id, place.channel) if place.server == DIRECT else (member.id,):
            self._members.pop(key, None)
            self._members[key] = member.id, member.locale
        while len(self._members) > _MOST_REMEMBERED:
            del self._members[next(iter(self._members))]

    async def language_of(self, place: Place, viewer: int | None) -> Language:
        """That of a member's private messages, or with no viewer that of the channel's."""
        key = viewer or (place.channel if place.server == DIRECT else 0)
        reader, locale = self._members.get(key, (viewer, self._server_locales.get(place.server)))
        name = self._preferences.of(reader).language if reader else None
        with suppress(StorageError):  # or the member could not be told of it
            name = name or (await self._servers.settings(place.server)).bot_language
        return language_named(name) if name else language_for(locale)
