import { boardField, box, button, counted, element, labelled, mount, setEnabled } from "./common.js";
import { connected } from "./line.js";
import { Tiles, boardText } from "./tiles.js";

const STEPS = { U: [-1, 0], L: [0, -1], R: [0, 1], D: [1, 0] };
const OPPOSITE = { U: "D", L: "R", R: "L", D: "U" };

function countInversions(tiles) {
  return tiles.reduce((n, a, i) => n + tiles.slice(i + 1).filter((b) => b && b < a).length, 0);
}

function render(el, line) {
  let puzzle = null, tiles = [], history = [];
  let plan = null; // the rest of a solution, for as long as the player follows it
  let timer = null, version = 0, hasBegun = false;

  const byKey = (move) => () => byHand([move]);
  const { root, alert, ask, keep, announce, opening } = mount(el, line, "ft-play", "A sliding puzzle. The arrow keys move the blank.", {
    ArrowUp: byKey("U"), ArrowLeft: byKey("L"), ArrowRight: byKey("R"), ArrowDown: byKey("D"),
    z: undo, h: () => line.hasKernel && hint(),
  });
  const board = new Tiles("ft-large", slideTile), goal = new Tiles("ft-small");
  const [counter, parity, change, estimate] = ["ft-counter", "ft-parity", "ft-change", "ft-estimate"].map((name) => box(name));
  const status = element("div", { className: "ft-sentence", role: "status" });
  const field = boardField(opening.text, () => ask("load", { text: field.value }));
  const undoButton = button("Undo", undo, "Z");
  const solveButton = button("Solve", solve);
  const kernelButtons = [button("Shuffle", () => ask("shuffle", { text: puzzle && text() })), button("Hint", hint, "H"), solveButton];
  root.append(box("ft-columns", board.node, box("ft-side",
    box("ft-row", counter, box("ft-spacer"), box("ft-goal", "Goal", goal.node)), parity, change, estimate, status, alert,
    box("ft-row", undoButton, button("Reset", () => load(puzzle)), ...(line.hasKernel ? kernelButtons : [])),
    line.hasKernel && box("ft-row", labelled("Board", field)),
    box("ft-help", "Click a tile, or move the blank with the arrow keys. Type a board and press Enter."),
  )));

  const text = () => boardText(tiles, puzzle.cols);
  const solved = () => tiles.every((tile, cell) => tile === puzzle.goal[cell]);

  /** Set out a board, or a game on it that is under way. */
  function load(state, played = { tiles: state?.tiles, moves: "" }) {
    if (!state?.tiles) return;
    stop();
    [puzzle, plan] = [{ text: state.text, tiles: state.tiles, goal: state.goal, cols: state.cols }, null];
    [tiles, history] = [[...played.tiles], [...played.moves]];
    field.value = state.text;
    goal.show(state.goal, state.cols);
    refresh();
  }

  function begin() {
    const { work, isFromBefore } = line.kept, isUsed = work && (work.moves || work.puzzle.text !== opening.text);
    if (isUsed) load(work.puzzle, work);
    else load(opening);
    if (isUsed && isFromBefore) announce("board", () => load(opening));
    hasBegun = true;
  }

  function target(move) {
    const blank = tiles.indexOf(0), [down, right] = STEPS[move];
    const col = (blank % puzzle.cols) + right, cell = blank + down * puzzle.cols + right;
    return col >= 0 && col < puzzle.cols && cell >= 0 && cell < tiles.length ? cell : null;
  }

  function slide(move, undoing = false) {
    const blank = tiles.indexOf(0), cell = target(move), tile = tiles[cell];
    const passed = tiles.slice(Math.min(blank, cell) + 1, Math.max(blank, cell));
    [tiles[blank], tiles[cell]] = [tile, 0];
    if (undoing) history.pop();
    else history.push(move);
    plan = plan?.moves[0] === move ? { ...plan, moves: plan.moves.slice(1) } : null;
    refresh({ tile, passed, forwards: cell < blank });
  }

  function byHand(moves) {
    if (!puzzle) return;
    stop();
    if (target(moves[0]) === null) status.textContent = "The blank is at the edge.";
    else moves.forEach((move) => slide(move));
  }

  function slideTile(tile) {
    const [from, to] = [0, tile].map((t) => tiles.indexOf(t));
    const down = Math.floor(to / puzzle.cols) - Math.floor(from / puzzle.cols);
    const right = (to % puzzle.cols) - (from % puzzle.cols);
    if (down && right) status.textContent = `Tile ${tile} is not in line with the blank.`;
    else byHand(Array(Math.abs(down + right)).fill(down ? (down > 0 ? "D" : "U") : right > 0 ? "R" : "L"));
  }

  function undo() {
    stop();
    if (history.length) slide(OPPOSITE[history.at(-1)], true);
  }

  async function planned() {
    if (!puzzle || solved()) return false;
    const asked = version, reply = plan ?? (await ask("solve", { text: text() }));
    if (asked !== version) return false; // the player moved while the kernel was thinking
    plan = reply;
    return plan !== null;
  }

  async function hint() {
    stop();
    if (!(await planned())) return;
    const [move] = plan.moves, tile = tiles[target(move)], left = counted(plan.moves.length, "move");
    board.show(tiles, puzzle.cols, [tile]);
    status.textContent = `Slide tile ${tile} (${move}). ` + (plan.optimal ? `The goal is ${left} away.` : `That begins a solution of ${left}, which may not be the shortest.`);
  }

  async function solve() {
    if (timer) {
      status.textContent = "";
      return stop();
    }
    if (!(await planned()) || timer) return;
    const pause = Math.max(15, Math.min(350, 15000 / plan.moves.length));
    root.style.setProperty("--slide", `${Math.min(130, pause)}ms`);
    solveButton.textContent = "Stop";
    timer = setInterval(() => {
      slide(plan.moves[0]);
      if (!plan.moves.length) stop();
      else status.textContent = plan.optimal ? "Playing a shortest solution." : "Playing a solution that may not be the shortest.";
    }, pause);
  }

  function stop() {
    clearInterval(timer);
    timer = null;
    solveButton.textContent = "Solve";
    root.style.removeProperty("--slide");
  }

  function refresh(last = null) {
    version += 1;
    if (hasBegun) keep({ puzzle, tiles, moves: history.join("") });
    const explain = opening.parity && last;
    board.show(tiles, puzzle.cols, explain ? [last.tile] : [], explain ? last.passed : []);
    counter.textContent = counted(history.length, "move");
    status.textContent = solved() ? (history.length ? `Solved in ${counter.textContent}!` : "This is the goal.") : "";
    root.classList.toggle("ft-solved", solved());
    setEnabled(undoButton, history.length > 0);
    if (!opening.h) alert.textContent = "";
    if (opening.parity) showParity(last);
    if (opening.h && line.hasKernel) showEstimate();
  }

  function showParity(last) {
    const n = countInversions(tiles), k = Math.floor(tiles.indexOf(0) / puzzle.cols) + 1;
    const word = (value) => (value % 2 ? "odd" : "even");
    parity.textContent = puzzle.cols % 2 ? `N = ${n}, ${word(n)}   K = ${k}   N + K = ${n + k}` : `N = ${n}   K = ${k}   N + K = ${n + k}, ${word(n + k)}`;
    const pairs = (made) => {
      const others = last.passed.filter((other) => (other > last.tile === last.forwards) === made);
      return others.map((other) => `(${Math.max(other, last.tile)}, ${Math.min(other, last.tile)})`).join(" ") || "none";
    };
    change.textContent = last ? `Inversions made: ${pairs(true)}\nInversions removed: ${pairs(false)}` : "";
  }

  async function showEstimate() {
    const { text: start, estimate: known } = line.showing; // so that merely opening a page needs no Python
    const asked = version, reply = text() === start && known?.h ? known : await ask("estimate", { text: text() });
    if (asked === version) estimate.textContent = `${opening.h}: h = ${reply ? reply.h : "?"}`;
  }

  line.follow((state) => (hasBegun ? load(state) : begin()));
  return stop;
}

export default connected(render);
