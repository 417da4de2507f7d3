from solvers.uno.arena import run_arena


def test_json_holds_the_arena_result(tekateki):
    outcome = tekateki("arena", "safe", "random", "--players", 3, "--rounds", 30, "--seed", 7, "--json")
    result = run_arena("safe", "random", 3, 30, 7)
    assert outcome.records == [
        {
            "win_rate": result.win_rate,
            "margin": result.margin,
            "rounds": 30,
            "points_per_round": result.points_per_round,
        }
    ]
    assert (outcome.status, outcome.err) == (0, "")


def test_text_gives_par_and_a_seed_that_repeats_the_run(tekateki):
    arguments = ("arena", "random", "random", "--players", 4, "--rounds", 20)
    first = tekateki(*arguments).out
    assert "par is 25.0%" in first
    assert tekateki(*arguments, "--seed", first.splitlines()[0].split()[-1]).out == first


def test_another_deck_is_played_and_named(tekateki):
    arguments = ("arena", "safe", "random", "--deck", "no-mercy", "--rounds", 10, "--seed", 7)
    [record] = tekateki(*arguments, "--json").records
    assert record["points_per_round"] == run_arena("safe", "random", 2, 10, 7, deck="no-mercy").points_per_round
    assert tekateki(*arguments).out.startswith("No Mercy · safe against random")
    refused = tekateki(*arguments, "--players", 7)
    assert refused.status == 2 and "2 to 6 players" in refused.err
