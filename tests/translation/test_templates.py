import pytest

from tests.translation.templates import ROOT, extracted, faults_in, source_files


def test_every_template_is_whole_and_given_its_values():
    faults = [
        f"{path.relative_to(ROOT)}:{line}: {cause}"
        for path in source_files()
        if path.name not in ("wording.py", "languages.py")  # which make templates of others
        for line, cause in faults_in(path.read_text(encoding="utf-8"))
    ]
    assert faults == []


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('Text("Put {digit} in {cell}.", digit=7)', "wants ['cell', 'digit']"),
        ('Markup("**{name}**", name=name, cell=cell)', "is given ['cell', 'name']"),
        ('Text.plural("{count} {unit}", "{count} cells", count=n)', "wants ['count', 'unit']"),
        ('Text(f"Put {digit} in it.")', "literal"),
        ('Template("You " + deed)', "literal"),
        ('Text("{member.name} won.", member=member)', "bare name"),
        ('Text("{count:,} won.", count=n)', "bare name"),
    ],
)
def test_a_template_whose_values_do_not_match_is_found(source, cause):
    [(line, found)] = faults_in(source)
    assert line == 1 and cause in found


def test_babel_extracts_plurals_contexts_and_nested_templates():
    catalog = extracted()
    assert catalog.get("{count} hint").id == ("{count} hint", "{count} hints")
    assert catalog.get("off", "daily post") and not catalog.get("off")
    assert catalog.get("Yesterday's best").locations == [("bot/commands/daily/schedule.py", None)]
