"""The cut, the end, and who gets what."""

from helpers import long_pdf_pages


def play(yatzy, scores, flags=""):
    """Seat the next round, and record those scores at its tables."""
    for table in yatzy.json(f"tournament next Cup {flags}")["rounds"][0]["tables"]:
        yatzy("tournament record Cup", table["table"], *(scores[name] for name in table["players"]))


def places(yatzy, flags=""):
    return {name: row["place"] for name, row in yatzy.rows(f"Cup {flags}").items()}


def test_the_standings_agree_with_a_roll_off_and_draw_the_line(yatzy):
    yatzy("tournament new Cup Anna Bo Carl Dorte --rounds 1 --final 2")
    play(yatzy, {"Anna": 800, "Bo": "300,200,200", "Carl": "240,230,230", "Dorte": 600})
    yatzy("tournament rolloff Cup carl")
    assert places(yatzy) == {"Anna": 1, "Carl": 2, "Bo": 3, "Dorte": 4}
    lines = yatzy("standings Cup").out.split("\n")
    last_finalist = next(at for at, line in enumerate(lines) if line.split()[:2] == ["2", "Carl"])
    assert lines[last_finalist + 1].startswith("─")
    assert yatzy("standings Cup --format html").out.count('<tr class="line">') == 1


def test_a_tie_in_the_final_is_shared_unless_it_is_rolled_off(yatzy):
    yatzy("tournament new Cup Anna Bo Carl Dorte Erik --rounds 1")
    play(yatzy, {"Anna": 600, "Bo": 610, "Carl": 620, "Dorte": 630, "Erik": 500})
    play(yatzy, {"Anna": 700, "Bo": 700, "Carl": "-", "Dorte": "-"})
    assert places(yatzy) == {"Anna": 1, "Bo": 1, "Dorte": 3, "Carl": 4, "Erik": 5}
    yatzy("tournament rolloff Cup Bo")
    assert places(yatzy) == {"Bo": 1, "Anna": 2, "Dorte": 3, "Carl": 4, "Erik": 5}
    assert yatzy.json("standings Cup")["champions"] == ["Bo"]


def test_only_the_best_rounds_count_in_an_event_over_several_evenings(yatzy):
    yatzy("tournament new Cup Anna Bo --rounds 3 --final 0 --best 2 --date 2026-11-06")
    play(yatzy, {"Anna": 700, "Bo": 600})
    play(yatzy, {"Anna": "-", "Bo": 650}, "--date 2026-11-13")
    play(yatzy, {"Anna": 690, "Bo": 660})
    yatzy("tournament penalty Cup Anna 10 --reason late")
    assert {name: row["total_sum"] for name, row in yatzy.rows("Cup").items()} == {"Anna": 1380, "Bo": 1310}
    assert "(600)" in yatzy("standings Cup").out
    assert sorted(game["date"] for game in yatzy.totals()) == ["2026-11-06", "2026-11-13", "2026-11-13"]
    yatzy("tournament set Cup --best 0")
    assert places(yatzy) == {"Bo": 1, "Anna": 2}
    assert "more than the 3 rounds" in yatzy.refused("tournament set Cup --best 4")


def test_an_event_that_cannot_go_on_is_ended(yatzy):
    yatzy("tournament new Cup Anna Bo Carl Gone --rounds 2")
    assert "No round is seated" in yatzy.refused("tournament finish Cup")
    yatzy("tournament withdraw Cup Gone")
    play(yatzy, {"Anna": 600, "Bo": 700, "Carl": 650})
    yatzy("tournament withdraw Cup Bo")
    assert "With 1 player," in yatzy("tournament withdraw Cup Carl").err
    assert "yatzy tournament finish Cup" in yatzy("tournament status Cup").out
    yatzy("tournament finish Cup")
    assert yatzy.json("standings Cup")["champions"] == ["Bo"]
    assert "Gone" in yatzy.rows("Cup")
    assert "Gone" not in yatzy("standings Cup").out
    assert "ended early" in yatzy.refused("tournament join Cup Dorte")
    yatzy("tournament finish Cup --undo")
    assert not yatzy.json("standings Cup")["finished"]


def test_classes_and_clubs_have_their_own_standings_and_prizes(yatzy):
    yatzy("tournament new Cup Anna Bo Carl Dorte --rounds 1 --final 0")
    yatzy("tournament entrant Cup Anna --club Ærø")
    yatzy("tournament entrant Cup Bo --club ærø --class U12")
    yatzy("tournament entrant Cup Carl --club Vejle --class u12")
    assert "no results yet" in yatzy.refused("tournament diplomas Cup -o diplomas.pdf")
    play(yatzy, {"Anna": 600, "Bo": 610, "Carl": 620, "Dorte": 630})
    assert places(yatzy, "--class U12") == {"Carl": 1, "Bo": 2}
    assert yatzy.json("standings Cup --clubs")["rows"] == [
        {"place": 1, "club": "Ærø", "total_sum": 1210, "players": ["Bo", "Anna"]},
        {"place": 2, "club": "Vejle", "total_sum": 620, "players": ["Carl"]},
    ]
    prizes = yatzy.json("tournament prizes Cup --places 1 --team-size 1")["prizes"]
    winners = [(prize["kind"], prize["winner"]) for prize in prizes]
    assert winners == [("place", "Dorte"), ("class", "Carl"), ("club", "Vejle")]
    assert "There are: U12" in yatzy.refused("standings Cup --class U14")
    assert "Only a tournament" in yatzy.refused("standings --clubs")


def test_a_knockout_prints_as_a_chart(yatzy):
    scores = {"Anna": 600, "Bo": 601, "Carl": 602, "Dorte": 603, "Erik": 604, "Freja": 605, "Gorm": 606, "Hanne": 607}
    yatzy("tournament new Cup --system knockout", *scores)
    play(yatzy, scores)
    through = [name for name, row in yatzy.rows("Cup").items() if row["through"]]
    assert through == list(yatzy.rows("Cup"))[:4]
    play(yatzy, scores)
    yatzy("standings Cup --pdf cup.pdf")
    chart = long_pdf_pages("cup.pdf")[-1]
    assert [name for name in scores if f"{name} {scores[name]} → Final" in chart] == sorted(through)
    assert "Hanne 607 ★" in chart


def test_a_renamed_tournament_is_a_league_to_the_reports(yatzy, other):
    yatzy("record Anna=900 Zenia=500 --league Friday")
    yatzy("tournament new Cup Anna Bo --rounds 1 --final 0")
    play(yatzy, {"Anna": 600, "Bo": 700})
    assert "already a league" in yatzy.refused("tournament rename Cup friday")
    yatzy("tournament rename Cup Open")
    assert [game["tournament"] for game in yatzy.json("games --league open")["games"]] == ["Open"]
    assert yatzy.json("stats Anna --league Open")["best_total"] == 600
    assert "900" not in yatzy("highscores --league Open").out
    assert "Zenia" not in yatzy("export --league Open --format csv").out
    yatzy("export --league Open -o open.json")
    other("import open.json")
    assert other.json("standings Open") == yatzy.json("standings Open")
    assert len(other.totals()) == 1
