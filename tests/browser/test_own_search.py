"""A learner's own search, typed into a cell, in the stepper, the race and the checker."""

from lab import button, save_and_reload
from playwright.sync_api import expect
from test_tree import CAN_READ, SMALL

SETUP = "from fifteen import *; from fifteen import exercises, widgets"
#: It has the name of ours, and weighs h twice.
MINE = """
from heapq import heappop, heappush

def astar(problem, h):
    frontier, seen = [(0, [], problem.start)], set()
    while frontier:
        _, moves, state = heappop(frontier)
        if state == problem.goal:
            return moves
        seen.add(state)
        for move, child, _ in problem.successors(state):
            if child not in seen:
                heappush(frontier, (len(moves) + 2 * h(child, problem.goal), moves + [move], child))
"""
FAILING = """
def failing(problem):
    problem.successors(problem.start)
    return problem.start["<b>x</b>"]
"""
TAGGED = f"""canvas => [...canvas.tree.moment.tags].map(
    ([node, tag]) => [tag, ({CAN_READ})(canvas, node.place)]
)"""


def test_the_stepper_runs_their_code_and_goes_to_its_first_wrong_step(lab):
    cells = [SETUP, MINE, "widgets.stepper('5 0 6/3 1 2/4 7 8', astar)"]
    with lab.notebook(cells, size=SMALL) as page:
        view = page.locator(".ft-view")
        sentence = view.locator(".ft-sentence")
        button(view, "First wrong step").click()
        expect(sentence).to_contain_text("while that board was waiting with f =")
        page.wait_for_timeout(1000)
        assert view.locator("canvas").evaluate(TAGGED) == [["expanded", True], ["waiting", True]]
        assert view.bounding_box()["height"] < 645
        said = sentence.inner_text()
        for key, is_there in ("Home", False), ("W", True):
            view.press(key)
            assert (sentence.inner_text() == said) == is_there
        save_and_reload(page)
        expect(sentence).to_have_text(said)


def test_their_failing_line_is_shown_as_text_in_each_place(lab):
    calls = "widgets.stepper('1 2/0 3', failing)", "widgets.race('1 2/0 3', failing, bfs)"
    cells = [SETUP, FAILING, *calls, "exercises.check('bfs', failing)"]
    with lab.notebook(cells, size=SMALL) as page:
        outputs = page.locator(".jp-OutputArea-output")
        for place in range(3):
            expect(outputs.nth(place)).to_contain_text('return problem.start["<b>x</b>"]')


NEVER_UPDATING = """
def my_astar(problem, h):
    return astar(problem, h, reparent=False).moves
"""
RIVALS = f"""canvas => canvas.tree.withTwoPaths().flatMap(node => [
    node.left.length, node.g, node.shorter.kind,
    ...[node.place, node.shorter.place].map(place => ({CAN_READ})(canvas, place)),
])"""


def test_the_kept_path_and_the_shorter_one_are_both_in_sight_and_race_runs_the_mended_code(lab):
    calls = [f"widgets.{view}('1 2 3/7 0 8/5 6 4', my_astar)" for view in ("stepper", "race")]
    calls[1] = calls[1].replace("my_astar", "my_astar, astar")
    cells = [SETUP, NEVER_UPDATING, *calls, NEVER_UPDATING.replace("False", "True")]
    with lab.notebook(cells, size=SMALL) as page:
        race, stepper = page.locator(".ft-race"), page.locator(".ft-stepper")
        button(race, "Race").click()
        expect(race.locator(".ft-lane").first).to_contain_text("10 moves", timeout=30_000)
        button(stepper, "First wrong step").click()
        assert stepper.locator("canvas").evaluate(RIVALS) == [0, 7, "not taken", True, True]
