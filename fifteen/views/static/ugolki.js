import { box, button, copy, element, isCalm, labelled, menu, mount, setEnabled } from "./common.js";
import { connected } from "./line.js";

const SIDES = ["white", "black"], HOP = 170; // milliseconds
const nameAt = (row, col) => "abcdefgh"[col] + (row + 1);
const placeOf = (name) => [+name[1] - 1, name.charCodeAt(0) - 97];
const wait = (time) => new Promise((resolve) => setTimeout(resolve, isCalm() ? 0 : time));

function render(el, line) {
  let state = null, selected = null, cursor = "a1", hinted = [], busy = false;
  let pieces = new Map(); // by the name of the square

  const arrow = (up, right) => () => moveCursor(up, right);
  const { root, alert, ask, keep, announce, opening } = mount(el, line, "ft-ugolki", "Ugolki. The arrow keys move a cursor, and Enter clicks.", {
    ArrowUp: arrow(1, 0), ArrowDown: arrow(-1, 0), ArrowLeft: arrow(0, -1), ArrowRight: arrow(0, 1),
    Enter: () => click(cursor), " ": () => click(cursor), z: undo, h: hint,
  });
  const choose = (name, onchange) => menu(name, opening.menus[name], opening.settings[name], onchange);
  const [house, side, level] = [choose("house", newGame), choose("side", newGame), choose("level", keepGame)];
  const diagonal = element("input", { type: "checkbox", checked: opening.settings.diagonal, onchange: newGame });
  const showThinking = element("input", { type: "checkbox", onchange: keepGame });
  const thinking = element("div", { className: "ft-thinking", hidden: true });
  const status = element("div", { className: "ft-sentence", role: "status" });
  const counter = box("ft-counter"), board = element("div", { className: "ft-checkers", "data-jp-suppress-context-menu": "" });
  const record = element("textarea", { rows: 3, spellcheck: false, "aria-label": "The game as text" });
  const undoButton = button("Undo", undo, "Z");
  const squares = new Map(Array.from({ length: 64 }, (_, n) => {
    const name = nameAt(n >> 3, n & 7), square = element("div", { className: "ft-square", role: "button", "data-square": name });
    square.onclick = () => click(name);
    square.oncontextmenu = (event) => {
      event.preventDefault();
      event.stopPropagation();
      click(name, false);
    };
    return [name, square];
  }));
  root.append(box("ft-columns", board, box("ft-side",
    box("ft-row", labelled("House", house), labelled("You", side), labelled("Level", level), labelled(diagonal, "diagonals")),
    box("ft-row", button("New game", newGame), undoButton, button("Hint", hint, "H"), labelled(showThinking, "Show its thinking")),
    counter, status, thinking, box("ft-spacer"), record,
    box("ft-row", button("Copy", copyGame), button("Replay", replay), box("ft-help", "Paste a game above, and press Replay.")),
  )), alert, box("ft-help", "Click a piece, then the lit square where its move ends. Keys: arrows move the cursor, Enter clicks, Z undoes, H hints."));

  const flipped = () => state.side === "black";
  const myTurn = () => !state.outcome && SIDES[state.history.length % 2] === state.side;
  const targets = () => state.legal.filter((path) => path[0] === selected).map((path) => path.at(-1));

  function put(node, name) {
    const [row, col] = placeOf(name);
    node.style.transform = `translate(${100 * (flipped() ? 7 - col : col)}%, ${100 * (flipped() ? row : 7 - row)}%)`;
  }

  /** Set the pieces out as they stood after so many moves. */
  function setUp(moves) {
    pieces = new Map(state.houses.flatMap((names, n) => names.map((name) => [name, box(`ft-piece ft-${SIDES[n]}`)])));
    state.history.slice(0, moves).forEach(shift);
    [...squares, ...pieces].forEach(([name, node]) => put(node, name));
    board.replaceChildren(...squares.values(), ...pieces.values());
  }

  function shift(path) {
    if (!path.length) return;
    pieces.set(path.at(-1), pieces.get(path[0]));
    pieces.delete(path[0]);
  }

  async function hop(path, time = HOP) {
    for (const name of path.slice(1)) {
      put(pieces.get(path[0]), name);
      await wait(time);
    }
    shift(path);
  }

  /** Run one action at a time, and then let the computer move if it is its turn. */
  async function act(action) {
    if (busy) return;
    busy = true;
    board.setAttribute("aria-busy", "true");
    try {
      if ((await action()) === false) return;
      let news = "";
      while (!state.outcome && (!myTurn() || !state.legal[0].length)) {
        const passing = myTurn();
        refresh(passing ? "You have no move, and pass." : "The computer is thinking…");
        if (!(await play(passing ? ask("move", { move: "pass" }) : ask("reply", { level: level.value })))) return refresh("The computer could not move. Click the board to try again.");
        news = passing ? "You had to pass. " : `The computer played ${state.history.at(-1).join("-") || "a pass"}. `;
      }
      refresh(state.outcome || `${news}Your move.`);
    } finally {
      busy = false;
      board.setAttribute("aria-busy", "false");
      if (state && state !== line.showing) act(() => adopt(true));
    }
  }

  async function play(request) {
    if (!(await request)) return false;
    if (line.showing.history.length !== state.history.length + 1) return adopt(true);
    [state, selected, hinted] = [line.showing, null, []];
    keepGame();
    mark();
    await hop(state.history.at(-1));
    if (state.thinking) listThinking();
    return true;
  }

  /** If the kernel agreed, take its game as it stands, with the pieces as they were after so many moves. */
  function adopt(agreed, moves = Infinity) {
    if (!agreed || !line.showing.history) return false;
    [state, selected, hinted] = [line.showing, null, []];
    [house.value, diagonal.checked, side.value] = [state.rules.house, state.rules.diagonal, state.side];
    keepGame();
    listThinking();
    setUp(moves);
    return true;
  }

  function keepGame(byHand = null) {
    thinking.hidden = !showThinking.checked;
    const menus = { level: level.value, givenLevel: opening.settings.level, isThinkingShown: showThinking.checked };
    // A view that has only just been made must not replace the game that it is about to take up.
    const isNews = byHand || (state?.serial > 1 && (state.can_undo || line.kept.work));
    if (state && isNews) keep({ text: state.record, side: state.side, hasMoved: state.history.length > SIDES.indexOf(state.side), ...menus });
  }

  /** A view that is new takes up the game that was kept. After a reload, the kernel still has it. */
  async function begin() {
    const { work } = line.kept;
    if (work) [level.value, showThinking.checked] = [work.givenLevel === opening.settings.level ? work.level : level.value, work.isThinkingShown];
    if (opening.serial > 1 || !work?.hasMoved) return adopt(true);
    const isBack = await ask("resume", { text: work.text, side: work.side });
    adopt(true);
    if (isBack) announce("game", () => newGame(null, { house: opening.settings.house, diagonal: opening.settings.diagonal, side: opening.settings.side }));
    return Boolean(isBack);
  }

  function listThinking() {
    if (!state.thinking) return thinking.replaceChildren("Its candidate moves will be listed here.");
    const rows = state.thinking.candidates.map(([move, score]) => box("ft-candidate", element("b", {}, move), ` ${score}`));
    thinking.replaceChildren(box("ft-summary", state.thinking.summary), ...rows);
  }

  function newGame(_event, wanted = { house: house.value, diagonal: diagonal.checked, side: side.value }) {
    if (busy) return void setTimeout(newGame, 100, null, wanted);
    act(async () => adopt(await ask("new", wanted)));
  }

  function undo() {
    if (busy) return void setTimeout(undo, 100);
    if (state) act(async () => adopt(await ask("undo")));
  }

  function replay() {
    act(async () => {
      if (!adopt(await ask("load", { text: record.value, side: state.side }), 0)) return false;
      [counter.textContent, status.textContent] = ["Replaying…", ""];
      for (const path of state.history) await hop(path, Math.min(HOP, 5000 / state.history.length));
      return true;
    });
  }

  function copyGame() {
    record.select();
    if (copy(record.value)) status.textContent = "The game has been copied.";
  }

  async function hint() {
    if (!state || busy || !myTurn()) return;
    const asked = state, reply = await ask("hint");
    if (!reply || state !== asked) return;
    [hinted, selected] = [reply.path, reply.path[0]];
    refresh(`Try ${hinted.join("-")}: click ${hinted.at(-1)}${hinted.length > 2 ? ", where the chain ends" : ""}.`);
  }

  function moveCursor(up, right) {
    const [row, col] = placeOf(cursor), way = flipped() ? -1 : 1, within = (n) => Math.max(0, Math.min(7, n));
    cursor = nameAt(within(row + way * up), within(col + way * right));
    root.classList.add("ft-keyboard");
    if (state) mark();
  }

  function click(name, mayMove = true) {
    if (!state || busy) return;
    cursor = name;
    alert.textContent = "";
    if (state.outcome) return refresh(`The game is over. ${state.outcome}`);
    if (!myTurn()) return act(() => true);
    const piece = pieces.get(name);
    // A hint selects its piece, but the learner who follows it will click that piece first.
    if (mayMove && name === hinted[0]) return;
    hinted = [];
    if (name === selected || (!mayMove && selected && !piece?.matches(`.ft-${state.side}`))) {
      selected = null;
      return refresh("Released. Your move.");
    }
    if (piece?.matches(`.ft-${state.side}`)) {
      selected = name;
      if (!targets().length) return refresh(`${name} is boxed in: it has no step and no jump.`);
      const chains = state.legal.some((path) => path[0] === name && path.length > 2);
      return refresh(`${name} can go to ${targets().join(", ")}.${chains ? " For a chain of jumps, click only its last square." : ""}`);
    }
    if (targets().includes(name)) return act(() => play(ask("move", { move: `${selected}-${name}` })));
    refresh(whyNot(name, piece));
  }

  function whyNot(name, piece) {
    if (!selected) return piece ? `That piece is the computer's. Yours are ${state.side}.` : `There is no piece on ${name}. Select one of yours first.`;
    if (piece) return `${name} is taken, and nothing is ever captured.`;
    const slanting = placeOf(name).every((value, axis) => Math.abs(value - placeOf(selected)[axis]) === 1);
    return slanting ? "That step is diagonal, and diagonals are off." : `No step or chain of jumps leads from ${selected} to ${name}.`;
  }

  function mark() {
    const theirs = state.history.findLast((_, n) => SIDES[n % 2] !== state.side) ?? [], lit = targets();
    for (const [name, square] of squares) {
      const marks = {
        house: state.houses.some((names) => names.includes(name)), selected: name === selected, target: lit.includes(name),
        last: theirs.includes(name), hinted: name === hinted.at(-1) && lit.includes(name), cursor: name === cursor,
      };
      Object.entries(marks).forEach(([kind, on]) => square.classList.toggle(`ft-${kind}`, on));
      const owner = SIDES.find((colour) => pieces.get(name)?.matches(`.ft-${colour}`));
      square.setAttribute("aria-label", owner ? `${name}, ${owner}` : name);
    }
  }

  function refresh(sentence) {
    const move = Math.floor(state.history.length / 2) + 1, { leave_by, last_move } = state.rules;
    const mine = state.houses[SIDES.indexOf(state.side)].some((name) => pieces.get(name)?.matches(`.ft-${state.side}`));
    counter.textContent = state.outcome ? "Game over" : `Move ${move} of ${last_move}`;
    status.textContent = sentence + (!state.outcome && mine && move > leave_by - 10 ? ` Leave your house by move ${leave_by}!` : "");
    if (myTurn() || state.outcome) record.value = state.record; // a copy must leave the learner to move
    setEnabled(undoButton, state.can_undo);
    mark();
  }

  // This view's own actions show their results themselves. Any other change was made in a copy of it.
  line.follow(() => act(state ? () => adopt(true) : begin));
}

export default connected(render);
