"""Getting a member's own puzzle, from an attachment, a command's text or a form, and having it read."""

from functools import partial
from typing import NamedTuple

from bot.chat import Pending, Upload
from bot.commands.core.context import Context
from bot.commands.core.controls import Refusal, unknown_control
from bot.commands.importing.jobs import propose
from bot.reading.files import check_upload, is_picture
from bot.reading.reading import Reading
from bot.storage.drafts import Drafts
from solvers.catalogue import KINDS
from solvers.wording import Text

ANY_KIND = "auto"
AIMS = ("look", "hint", "solve", "private", "shared")  # the last two are boards to play
_DIVIDER = "\x1e"  # in a draft, between the text as it came and as it is ruled


class Wish(NamedTuple):
    """What was asked for. It travels in the ids of the controls that follow."""

    aim: str
    kind: str  # or ANY_KIND

    @classmethod
    def checked(cls, aim: str, kind: str) -> "Wish":
        if aim not in AIMS or kind not in (*KINDS, ANY_KIND):
            raise unknown_control()
        return cls(aim, kind)

    @property
    def pending(self) -> Pending:
        return Pending.PUBLIC if self.aim == "shared" else Pending.PRIVATE


async def downloaded(context: Context, upload: Upload, pending: Pending) -> bytes:
    check_upload(upload.name, upload.size)
    await context.defer(pending)
    try:
        return await upload.read()
    except OSError:
        raise Refusal(Text("I could not download that file. Please attach it again.")) from None


async def new_draft(context: Context, text: str) -> int:
    return await Drafts(context.services.database).add(context.member.id, whole(text), context.services.clock.now())


def whole(text: str) -> str:
    """A client can send half of a character, which cannot be stored."""
    return text.encode(errors="replace").decode()


async def kept_draft(context: Context, draft: int) -> str:
    now = context.services.clock.now()
    text = await Drafts(context.services.database).text_of(draft % 2**63, context.member.id, now)
    if text is None:
        raise Refusal(Text("I no longer have what you sent. Please send it again."))
    return text


async def new_puzzle_draft(context: Context, reading: Reading) -> int:
    texts = (text.replace(_DIVIDER, " ") for text in (reading.text, reading.ruled))
    return await new_draft(context, _DIVIDER.join(texts))


async def kept_puzzle(context: Context, draft: int, to_edit: bool = False) -> str:
    text, _, ruled = (await kept_draft(context, draft)).partition(_DIVIDER)
    return ruled if ruled and to_edit else text


async def reading_of(context: Context, source: str | bytes, wish: Wish) -> Reading:
    """Counts once against the member's allowance, for the reading and whatever is then done with it."""
    work = partial(propose, source, None if wish.kind == ANY_KIND else wish.kind)
    if isinstance(source, str) or not is_picture(source):
        return await context.search(work, wish.pending)
    services, member = context.services, context.member.id
    services.allowance.spend(member, services.clock.now())
    with services.allowance.waiting(member):
        async with services.lock("pictures", member):
            return await services.workers.read_picture(work)
