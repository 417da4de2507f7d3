"""A member's own words, from a typed list or a table, with all that was assumed or left out."""

import csv
import io
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from solvers.puzzle import PuzzleError
from solvers.reading.cells import Section, Source, as_text
from solvers.reading.text import Line, Row, check_size, left_out, lines_of
from solvers.wording import Template, Text, joined, listed, quoted, shortened
from solvers.wordsearch.alphabet import check_drawable, letters_of
from solvers.wordsearch.make.hiding import SIZES
from solvers.wordsearch.play.clues import check_clues
from solvers.wordsearch.read.exports import export_in, json_cells, without_anki_header, without_markup
from solvers.wordsearch.read.headings import role_of
from solvers.wordsearch.read.listing import Entry, Listing, check_clue_length, check_count, distinct
from solvers.wordsearch.read.vocabulary import EVERY_COLUMN, Column, Columns, Vocabulary
from solvers.wordsearch.rules import Word

_NO_LETTERS = Template("{typed} has no letters: emoji and symbols cannot be hidden in a grid.")
_TOO_SHORT = Template("{typed} is too short to hide. A word needs at least 2 letters.")
_LEAVES_TOO_LITTLE = Template("{typed} leaves {word}, which is too short to hide. A word needs at least 2 letters.")
_TOO_LONG = Template("No grid can hold {words}: the largest size is {size}, so a word can have at most {size} letters.")
_UNUSABLE = Template(
    "{count} entry cannot be used, and was left out: {entries}.",
    "{count} entries cannot be used, and were left out: {entries}.",
)


class WordList(NamedTuple):
    words: tuple[Word, ...]
    notes: tuple[Text, ...]
    columns: tuple[Column, ...] = ()  # of a table that has several to choose from
    taken: Columns = EVERY_COLUMN
    faults: tuple[Text, ...] = ()  # why each entry that was left out cannot be used; the notes give only the first

    @property
    def entries(self) -> list[str]:
        """As we write them."""
        return [f"{word.label} = {word.clue}" if word.clue else word.label for word in self.words]


class _Found(NamedTuple):
    entries: list[Entry]
    notes: list[Text]
    columns: tuple[Column, ...] = ()
    taken: Columns = EVERY_COLUMN


def words_to_hide(text: str) -> tuple[tuple[Word, ...], list[Text]]:
    found = read_words(text)
    return found.words, list(found.notes)


def read_words(source: Source, wanted: Columns | None = None) -> WordList:
    """Raises PuzzleError if no word can be used."""
    found = _in_text(source, wanted) if isinstance(source, str) else _in_sections(source, wanted)
    check_count(len(found.entries))
    usable: list[Word] = []
    faults: dict[str, Text] = {}
    for entry in found.entries:
        try:
            usable.append(_word_to_hide(entry))
        except PuzzleError as error:
            faults[entry.typed] = error.text
    if not usable:
        empty = Text("There are no words in that list. Put commas between them, as in cat, dog, ice cream.")
        raise PuzzleError(next(iter(faults.values()), empty))
    words, notes = distinct(usable), found.notes
    if faults:
        named = _UNUSABLE.fill(count=len(faults), entries=listed(map(quoted, faults), most=8))
        notes.insert(1 if found.columns else 0, joined([named, next(iter(faults.values()))]))
    typed = dict.fromkeys(entry.typed for entry in found.entries if entry.typed not in faults)
    if stripped := [each for each in typed if not each.isalpha() and any(map(_is_symbol, each))]:
        notes.append(Text("Symbols were left out of {words}.", words=listed(map(quoted, stripped), most=3)))
    if len(words) < len(usable):
        notes.append(Text("Repeated words are hidden once."))
    return WordList(words, tuple(notes), found.columns, found.taken, tuple(faults.values()))


def exact_text(found: WordList) -> str:
    """Text that reads back as these very words: a plain list, unless one of them would pass for a heading, say."""
    plain = "\n".join(found.entries)
    with suppress(PuzzleError):
        if read_words(plain).words == found.words:
            return plain
    rows = [("No", "Word", "Clue"), *((at, word.label, word.clue) for at, word in enumerate(found.words, 1))]
    csv.writer(table := io.StringIO(), delimiter="\t", lineterminator="\n").writerows(rows)
    return table.getvalue()


def _in_text(text: str, wanted: Columns | None) -> _Found:
    check_size(len(text))
    if text.lstrip().startswith(("[", "{")) and (cells := json_cells(text)):
        return _in_sections(cells, wanted)
    lines, anki = without_anki_header(lines_of(text, keeps_slashes="\n" in text.strip()) if text.strip() else [])
    check_count(sum(bool(line.text.strip(" \t,;|")) for line in lines))
    export = export_in(lines, anki)
    if export is None:
        return _in_list(lines, wanted)
    table = Vocabulary(export.rows)
    if (wanted and wanted.words) or table.heading:
        return _in_tables([table], wanted, is_unquoted=True)
    likely = table.likely_columns()
    if not likely or len(table.columns) < 2:
        return _in_list(lines, wanted)
    if anki or not (export.is_typed or export.is_ragged) or _has_clues(table, likely):
        return _in_tables([table], wanted, is_unquoted=True)
    found = _in_list(lines, None)
    if export.is_ragged or any(entry.clue for entry in found.entries):
        return found
    return _Found(found.entries, _column_notes(table, EVERY_COLUMN) + found.notes, _choices(table))


def _has_clues(table: Vocabulary, likely: Columns) -> bool:
    """Typed rows are just words, unless their second column is phrases, or each row has a number."""
    first, second, *others = table.columns
    return bool(likely.clues) and (all(map(str.isdigit, first.cells)) or (second.is_phrases and not others))


def _in_list(lines: list[Line], wanted: Columns | None) -> _Found:
    """Its words and its clues may be asked for as two columns."""
    listing = Listing([Line(number, without_markup(text)) for number, text in lines])
    if wanted and wanted.words:
        rows = [Row(0, [entry.typed, entry.clue]) for entry in listing.entries]
        return _in_tables([Vocabulary([Row(0, ["Word", "Clue"]), *rows])], wanted, is_unquoted=False)
    return _Found(listing.entries, left_out(listing.skipped) + listing.notes)


def _in_sections(sections: list[Section], wanted: Columns | None) -> _Found:
    """The sheet or table with the most words, and those like it."""
    check_count(sum(any(row) for section in sections for row in section.rows))
    tables = [Vocabulary([Row(*each) for each in enumerate(section.rows, 1)]) for section in sections]
    sizes = {at: size for at, pair in enumerate(zip(sections, tables, strict=True)) if (size := _size(*pair))}
    best = max(sizes, key=sizes.__getitem__, default=0)
    if sizes and (len(tables[best].columns) > 1 or tables[best].heading):
        kept = [at for at in sizes if _shape(tables[at]) == _shape(tables[best])]
        if best and not sections[best].name:  # a document's table has its title in the paragraph above
            tables[kept[0]].title = as_text(sections[best - 1 : best]).strip().rpartition("\n")[2]
        found = _in_tables([tables[at] for at in kept], wanted, is_unquoted=False)
    else:
        kept = [at for at, section in enumerate(sections) if at in sizes or not section.name or not sizes]
        found = _in_text(as_text([sections[at] for at in kept]), wanted)
    sheets = [quoted(sections[at].name) for at in kept if sections[at].name]
    if len(sheets) > 1:
        found.notes.append(Text("These sheets were read: {names}.", names=listed(sheets, most=5)))
    if others := [_name_of(section) for at, section in enumerate(sections) if at not in kept]:
        found.notes.append(Text("Left out: {parts}.", parts=listed(others, most=5)))
    return found


def _name_of(section: Section) -> str:
    return Text("the sheet {name}", name=quoted(section.name)) if section.name else quoted(as_text([section]).strip())


def _size(section: Section, table: Vocabulary) -> int:
    """Nothing for notes. A heading row counts for as much as the rest."""
    if role_of(section.name) == "other" and not any(column.role == "word" for column in table.columns):
        return len(table.rows) if any(map(str.isdigit, section.name)) else 0  # "Unit 3" is no notes
    is_words = table.likely_columns() and (len(table.columns) > 1 or not _is_prose(table.columns[0]))
    return len(table.rows) * (2 if table.heading else 1) if is_words else 0


def _is_prose(column: Column) -> bool:
    return 2 * sum(cell.count(" ") > 1 and "=" not in cell for cell in column.cells) >= len(column.cells)


def _shape(table: Vocabulary) -> object:
    """The same for tables that can be read as one. Spanish beside English is not English beside Spanish."""
    taken = table.likely_columns() or ()
    heads = [each.heading.lower() if each.role == "language" else "" for each in table.columns if each.number in taken]
    return taken, bool(table.heading), heads


def _in_tables(tables: list[Vocabulary], wanted: Columns | None, is_unquoted: bool) -> _Found:
    first = tables[0]
    taken = wanted or (None if first.is_word_bank else first.likely_columns()) or EVERY_COLUMN
    numbers = [column.number for column in first.columns]
    if missing := [number for number in taken if number and number not in numbers]:
        raise PuzzleError(
            Text("Column {number} is empty. Choose {numbers}.", number=missing[0], numbers=listed(numbers, "or"))
        )
    entries: list[Entry] = []
    skipped: list[Line] = []
    for table in tables:
        every = [Columns(column.number) for column in table.columns if not column.is_numbering]
        for columns in [taken] if taken.words else every:
            more, passed_over = table.entries(columns, is_unquoted, is_one_of_several=not taken.words)
            entries, skipped = entries + more, skipped + passed_over
    return _Found(entries, _column_notes(first, taken) + left_out(skipped), _choices(first), taken)


def _choices(table: Vocabulary) -> tuple[Column, ...]:
    return tuple(table.columns) if sum(not column.is_numbering for column in table.columns) > 1 else ()


def _column_notes(table: Vocabulary, taken: Columns) -> list[Text]:
    if not _choices(table) and not table.heading:
        return []
    if not taken.words:
        return [Text("Every column was taken for words.")]
    names = {column.number: column.name for column in table.columns}
    if taken.clues:
        said = Text(
            "The words are from {words}, and the clues from {clues}.",
            words=names[taken.words],
            clues=names[taken.clues],
        )
    else:
        said = Text("The words are from {words}, with no clues.", words=names[taken.words])
    unused = [column.name for column in table.columns if column.number not in taken and not column.is_numbering]
    return [joined([said, Text("Left out: {parts}.", parts=listed(unused, most=5)) if unused else None])]


def _word_to_hide(entry: Entry) -> Word:
    label = entry.label.replace("ẞ", "SS")
    letters = "".join(letters_of(label))
    if not letters:
        raise PuzzleError(_NO_LETTERS.fill(typed=quoted(entry.typed)))
    check_drawable([letters])
    if len(letters) < 2:
        refusal = _TOO_SHORT if len(entry.typed) == 1 else _LEAVES_TOO_LITTLE
        raise PuzzleError(refusal.fill(typed=quoted(entry.typed), word=label))
    if len(letters) > SIZES[-1]:
        raise PuzzleError(_TOO_LONG.fill(words=shortened(label, 30), size=SIZES[-1]))
    check_clue_length(entry)
    word = Word(label, letters, entry.clue)
    check_clues([word])
    return word


def _is_symbol(character: str) -> bool:
    return unicodedata.category(character) in ("Sm", "Sc", "So")
