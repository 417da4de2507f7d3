"""The edge: where a message's sentences are worded, once, for whoever will read it."""

from dataclasses import replace

from bot.chat import MAX_TEXT, Form, Menu, Message, Row, markdown
from solvers.wording import Language, Raw, shortened


def worded_message(message: Message, language: Language) -> Message:
    return replace(
        message,
        text=Raw(shortened(markdown(message.text, language), MAX_TEXT)),
        picture=message.picture and message.picture.speaking(language),
        rows=tuple(_worded_row(row, language) for row in message.rows),
        language=language,
    )


def _worded_row(row: Row, language: Language) -> Row:
    if not isinstance(row, Menu):
        return tuple(replace(button, label=Raw(language.word(button.label))) for button in row)
    options = tuple(
        replace(o, label=Raw(language.word(o.label)), description=o.description and Raw(language.word(o.description)))
        for o in row.options
    )
    return replace(row, placeholder=Raw(language.word(row.placeholder)), options=options)


def worded_form(form: Form, language: Language) -> Form:
    fields = tuple(
        replace(field, label=Raw(language.word(field.label)), placeholder=Raw(language.word(field.placeholder)))
        for field in form.fields
    )
    return replace(form, title=Raw(language.word(form.title)), fields=fields)
