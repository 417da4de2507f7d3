"""What the public table shows of teams and of the card limit, on a phone and without colour."""

import pytest
from msgspec.structs import replace

from bot.render.uno import SeatView, TableView, draw_table
from solvers.uno.decks import NO_MERCY
from tests.bot.render.test_uno import on_a_phone, plainly_differ, with_seat

TABLE = TableView(3, 0, True, tuple(SeatView("Ayu", 16, team=seat % 2) for seat in range(4)), 0, deck=NO_MERCY)
WON = replace(TABLE, winner=0)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (TABLE, with_seat(TABLE, 1, team=0)),
        (TABLE, with_seat(TABLE, 1, cards=17)),
        (with_seat(TABLE, 1, cards=0), with_seat(TABLE, 1, cards=0, is_put_out=True)),
        (replace(TABLE, penalty=16), replace(TABLE, penalty=18)),
        (WON, replace(WON, is_match_over=True)),
    ],
)
def test_each_fact_shows(before, after):
    assert plainly_differ(on_a_phone(draw_table(before)), on_a_phone(draw_table(after)))


def test_partners_share_the_win():
    assert draw_table(WON).png == draw_table(replace(WON, winner=2)).png != draw_table(replace(WON, winner=1)).png
