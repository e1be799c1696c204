"""The cut, the end, and who gets what."""

from helpers import long_pdf_pages


def play(yatzy, scores, flags=""):
    for table in yatzy.json(f"tournament next Cup {flags}")["rounds"][0]["tables"]:
        yatzy("tournament record Cup", table["table"], *(scores[name] for name in table["players"]))


def places(yatzy, flags=""):
    return {name: row["place"] for name, row in yatzy.rows(f"Cup {flags}").items()}


def test_the_standings_agree_with_a_roll_off_and_draw_the_line(yatzy):
    yatzy("tournament new Cup A B C D --rounds 1 --final 2")
    play(yatzy, {"A": 800, "B": "300,200,200", "C": "240,230,230", "D": 600})
    yatzy("tournament rolloff Cup c")
    assert places(yatzy) == {"A": 1, "C": 2, "B": 3, "D": 4}
    lines = yatzy("standings Cup").out.split("\n")
    assert lines[next(at for at, line in enumerate(lines) if line.split()[:2] == ["2", "C"]) + 1].startswith("─")
    assert yatzy("standings Cup --format html").out.count('<tr class="line">') == 1


def test_a_tie_in_the_final_is_shared_unless_it_is_rolled_off(yatzy):
    yatzy("tournament new Cup A B C D E --rounds 1")
    play(yatzy, {"A": 600, "B": 610, "C": 620, "D": 630, "E": 500})
    play(yatzy, {"A": 700, "B": 700, "C": "-", "D": "-"})
    assert places(yatzy) == {"A": 1, "B": 1, "D": 3, "C": 4, "E": 5}
    yatzy("tournament rolloff Cup B")
    assert places(yatzy) == {"B": 1, "A": 2, "D": 3, "C": 4, "E": 5}
    assert yatzy.json("standings Cup")["champions"] == ["B"]


def test_best_rounds_over_several_evenings(yatzy):
    yatzy("tournament new Cup A B --rounds 3 --final 0 --best 2 --date 2026-11-06")
    play(yatzy, {"A": 700, "B": 600})
    play(yatzy, {"A": "-", "B": 650}, "--date 2026-11-13")
    play(yatzy, {"A": 690, "B": 660})
    yatzy("tournament penalty Cup A 10 --reason late")
    assert {name: row["total_sum"] for name, row in yatzy.rows("Cup").items()} == {"A": 1380, "B": 1310}
    assert "(600)" in yatzy("standings Cup").out
    assert sorted(game["date"] for game in yatzy.totals()) == ["2026-11-06", "2026-11-13", "2026-11-13"]
    yatzy("tournament set Cup --best 0")
    assert places(yatzy) == {"B": 1, "A": 2}
    assert "more than the 3 rounds" in yatzy.refused("tournament set Cup --best 4")


def test_an_event_that_cannot_go_on_is_ended(yatzy):
    yatzy("tournament new Cup A B C Gone --rounds 2")
    assert "No round is seated" in yatzy.refused("tournament finish Cup")
    yatzy("tournament withdraw Cup Gone")
    play(yatzy, {"A": 600, "B": 700, "C": 650})
    yatzy("tournament withdraw Cup B")
    assert "With 1 player," in yatzy("tournament withdraw Cup C").err
    assert "yatzy tournament finish Cup" in yatzy("tournament status Cup").out
    yatzy("tournament finish Cup")
    assert yatzy.json("standings Cup")["champions"] == ["B"]
    assert "Gone" in yatzy.rows("Cup")
    assert "Gone" not in yatzy("standings Cup").out
    assert "ended early" in yatzy.refused("tournament join Cup D")
    yatzy("tournament finish Cup --undo")
    assert not yatzy.json("standings Cup")["finished"]


def test_classes_and_clubs(yatzy):
    yatzy("tournament new Cup A B C D --rounds 1 --final 0")
    for details in ("A --club Ærø", "B --club ærø --class U12", "C --club Vejle --class u12"):
        yatzy(f"tournament entrant Cup {details}")
    assert "no results yet" in yatzy.refused("tournament diplomas Cup -o diplomas.pdf")
    play(yatzy, {"A": 600, "B": 610, "C": 620, "D": 630})
    assert places(yatzy, "--class U12") == {"C": 1, "B": 2}
    assert yatzy.json("standings Cup --clubs")["rows"] == [
        {"place": 1, "club": "Ærø", "total_sum": 1210, "players": ["B", "A"]},
        {"place": 2, "club": "Vejle", "total_sum": 620, "players": ["C"]},
    ]
    prizes = yatzy.json("tournament prizes Cup --places 1 --team-size 1")["prizes"]
    assert [(each["kind"], each["winner"]) for each in prizes] == [("place", "D"), ("class", "C"), ("club", "Vejle")]
    assert "There are: U12" in yatzy.refused("standings Cup --class U14")
    assert "Only a tournament" in yatzy.refused("standings --clubs")


def test_a_knockout_prints_as_a_chart(yatzy):
    scores = {name: 600 + number for number, name in enumerate("ABCDEFGH")}
    yatzy("tournament new Cup --system knockout", *scores)
    play(yatzy, scores)
    through = [name for name, row in yatzy.rows("Cup").items() if row["through"]]
    assert through == list(yatzy.rows("Cup"))[:4]
    play(yatzy, scores)
    yatzy("standings Cup --pdf cup.pdf")
    chart = long_pdf_pages("cup.pdf")[-1]
    assert [name for name in scores if f"{name} {scores[name]} → Final" in chart] == sorted(through)
    assert "H 607 ★" in chart


def test_a_renamed_tournament_is_a_league_to_the_reports(yatzy, other):
    yatzy("record A=900 Z=500 --league Friday")
    yatzy("tournament new Cup A B --rounds 1 --final 0")
    play(yatzy, {"A": 600, "B": 700})
    assert "already a league" in yatzy.refused("tournament rename Cup friday")
    yatzy("tournament rename Cup Open")
    assert [game["tournament"] for game in yatzy.json("games --league open")["games"]] == ["Open"]
    assert yatzy.json("stats A --league Open")["best_total"] == 600
    assert "900" not in yatzy("highscores --league Open").out
    assert "Z" not in yatzy("export --league Open --format csv").out
    yatzy("export --league Open -o open.json")
    other("import open.json")
    assert other.json("standings Open") == yatzy.json("standings Open")
    assert len(other.totals()) == 1
