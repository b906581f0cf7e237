"""The quiz, with the mouse and from the keyboard."""

from lab import button, command, save_and_reload
from playwright.sync_api import expect
from test_tree import SMALL

from fifteen.exams import random_question

CELLS = ["from fifteen import widgets", "widgets.quiz(seed=7)"]


def test_a_wrong_pick_is_stopped_and_the_keyboard_gets_to_a_new_graph(lab):
    question, later = random_question(7), random_question(8)
    with lab.notebook(CELLS, size=SMALL) as page:
        view = page.locator(".ft-view")
        sentence, taken = view.get_by_role("status"), view.locator(".ft-order")
        view.locator("[data-node=S]").click()
        expect(view.locator(".ft-entry")).to_have_count(0)
        view.locator("[data-node=G]").click()
        expect(sentence).to_contain_text("G is not on the open list")
        waiting = [entry.name for entry in question.tables()["astar"][1].open]
        expect(view.locator(".ft-entry b")).to_have_text(waiting)
        assert view.bounding_box()["height"] < 645
        for name in question.orders()["astar"][1:]:
            page.keyboard.press(name)
        for asked, answer in (
            ("admissible", question.admissible),
            ("consistent", question.consistent),
        ):
            expect(sentence).to_contain_text(f"Is h {asked}?")
            page.keyboard.press("y" if answer else "n")
        expect(sentence).to_contain_text("Finished, with 1 slip.")
        page.keyboard.press("Enter")
        expect(view.locator(".ft-plate")).to_have_count(len(later.estimates))
        expect(taken).to_have_text("Taken: none yet")
        for key in "ArrowLeft", "Enter":  # S is last in the alphabet
            page.keyboard.press(key)
        expect(taken).to_have_text("Taken: S")

        save_and_reload(page)
        expect(taken).to_have_text("Taken: S")
        command(page, "notebook:run-all-cells")
        expect(view).to_contain_text("Your quiz is back")
        expect(taken).to_have_text("Taken: S")
        expect(view.locator("[data-node=A]")).to_contain_text(f"h = {later.estimates['A']}")
        button(view, "Start afresh").click()
        expect(view.locator(".ft-plate")).to_have_count(len(question.estimates))
        view.get_by_label("Search").select_option("dfs")
        expect(sentence).to_have_text("Which node does DFS take first?")
