import pytest
from lab import button, save_and_reload
from playwright.sync_api import expect

from fifteen.ugolki import best_move, read_game

CELL = "from fifteen import widgets; widgets.ugolki(level='easy')"


@pytest.mark.slow
def test_a_whole_game(lab):
    with lab.notebook([CELL]) as page:
        view = page.locator(".ft-ugolki")
        status, record = view.get_by_role("status"), view.get_by_label("The game as text")

        def click(square, **how):
            expect(view.locator(".ft-checkers")).to_have_attribute("aria-busy", "false")
            view.locator(f"[data-square={square}]").click(**how)

        def press(name):
            view.get_by_role("button", name=name, exact=True).click()

        for how in {}, {"button": "right"}:
            click("a2", **how)
            expect(view.locator(".ft-target")).to_have_count(1)
            click("a2", **how)
            expect(view.locator(".ft-selected")).to_have_count(0)
        assert not page.locator(".lm-Menu").count()
        for square, why in (
            ("h8", "computer's"),
            ("c3", "can go to"),
            ("d4", "diagonal"),
            ("f6", "taken"),
            ("e3", "No step"),
        ):
            click(square)
            expect(status).to_contain_text(why)
        assert read_game(record.input_value()).moves == []

        view.get_by_label("Show its thinking").check()
        view.focus()
        for key in "ArrowLeft", "Enter":  # the cursor is on e3, and c3 is still selected
            page.keyboard.press(key)
        expect(status).to_contain_text("The computer played")
        expect(view.locator(".ft-candidate")).to_have_count(8)
        expect(view.locator(".ft-last")).to_have_count(2)
        assert view.bounding_box()["height"] < 590
        press("Undo")
        expect(view.locator(".ft-counter")).to_have_text("Move 1 of 80")
        press("Hint")
        expect(view.locator(".ft-hinted")).to_have_count(1)
        click(view.locator(".ft-selected").get_attribute("data-square"))
        click(view.locator(".ft-hinted").get_attribute("data-square"))
        expect(view.locator(".ft-counter")).to_have_text("Move 2 of 80")
        press("New game")

        page.emulate_media(reduced_motion="reduce")
        expect(view.locator(".ft-counter")).to_have_text("Move 1 of 80")
        while not (game := read_game(record.input_value())).outcome:
            for square in str(best_move(game.positions[-1]).move).split("-"):
                click(square)
            expect(view.locator(".ft-counter")).not_to_have_text(
                f"Move {len(game.moves) // 2 + 1} of 80"
            )
        expect(status).to_have_text(str(game.outcome))

        finished = record.input_value()
        record.fill("ugolki 3x3 1. <b>x</b>")
        press("Replay")
        expect(view.get_by_role("alert")).to_contain_text("White's move 1, <b>x</b>, is wrong")
        view.get_by_label("side", exact=True).select_option("black")
        expect(status).to_contain_text("The computer played")
        record.fill(finished)
        press("Replay")
        expect(status).to_have_text(str(game.outcome))


def settled(view):
    """The game, once it is the learner's turn."""
    expect(view.locator(".ft-checkers")).to_have_attribute("aria-busy", "false")
    expect(view.get_by_role("status")).to_contain_text("Your move")
    return view.get_by_label("The game as text").input_value()


def play_well(view, moves):
    for _ in range(moves):
        before = settled(view)
        for square in str(best_move(read_game(before).positions[-1]).move).split("-"):
            view.locator(f"[data-square={square}]").click()
        expect(view.get_by_label("The game as text")).not_to_have_value(before)
    return settled(view)


def pieces(view):
    return view.locator(".ft-square").evaluate_all("all => all.map(s => s.ariaLabel)")


@pytest.mark.slow
def test_a_game_outlasts_a_reload_and_whatever_would_wipe_it(lab):
    with lab.notebook([CELL, CELL]) as page:
        page.emulate_media(reduced_motion="reduce")
        view, fresh = page.locator(".ft-ugolki").first, page.locator(".ft-ugolki").last
        record = view.get_by_label("The game as text")
        view.get_by_label("side", exact=True).select_option("black")
        expect(view.get_by_role("status")).to_contain_text("The computer played")
        game, board = play_well(view, 6), pieces(view)
        view.get_by_label("level", exact=True).select_option("medium")
        save_and_reload(page)
        assert (settled(view), pieces(view)) == (game, board)
        expect(view.get_by_label("level", exact=True)).to_have_value("medium")
        game, board = play_well(view, 1), pieces(view)
        assert len(read_game(game).moves) == 15

        def replay(view, text):
            view.get_by_label("The game as text").fill(text)
            button(view, "Replay").click()

        for wipe in [
            lambda: view.get_by_label("house", exact=True).select_option("3x4"),
            lambda: view.get_by_label("side", exact=True).select_option("white"),
            view.get_by_label("diagonals").check,
            button(view, "New game").click,
            lambda: replay(view, "ugolki 3x3 leave_by=40 last_move=80\n1. a2-a4 h7-h5"),
        ]:
            wipe()
            expect(view.locator(".ft-counter")).not_to_have_text("Move 8 of 80")
            settled(view)
            view.press("Z")
            expect(record).to_have_value(game)
            assert (settled(view), pieces(view)) == (game, board)
            expect(view.get_by_label("side", exact=True)).to_have_value("black")

        replay(fresh, game)
        expect(fresh.locator(".ft-counter")).to_have_text("Move 8 of 80")
        assert (settled(fresh), pieces(fresh)) == (game, board)
        expect(fresh.get_by_label("side", exact=True)).to_have_value("black")
        replay(fresh, "ugolki 3x3 1. c3-d3 h7-h5")
        expect(fresh.locator(".ft-counter")).to_have_text("Move 2 of 80")
        settled(fresh)
        fresh.locator("[data-square=c1]").click()  # over c2 to c3, and on over d3 to e3
        expect(fresh.get_by_role("status")).to_contain_text("click only its last square")
