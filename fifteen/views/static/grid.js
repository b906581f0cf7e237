import { OPEN, WALL, WATER, asCode, asText, endNear, moved, painted, signAt } from "./brushes.js";
import { box, button, copy, download, element, figure, isCalm, isOnSlide, labelled, menu, mount, setEnabled, watchForSlide } from "./common.js";
import { SearchControls } from "./controls.js";
import { connected } from "./line.js";
import { Terrain, standingOf, tracksAt } from "./terrain.js";

const PLAY_SECONDS = 8, SLOWEST_PACE = 6; // expansions a second
const MOST_UNDONE = 100;
const KEY = "Pale: expanded · boxed: frontier · striped: costly · an arrow points to the parent";

const isSameMap = (one, other) => asText(one) === asText(other);

class MapLane {
  constructor(settings, opening, changed, hasMenus) {
    this.controls = new SearchControls(opening, settings, ({ target }) => {
      this.isUsualH &&= target !== this.controls.heuristic;
      changed();
    }, [], ({ label, alias }) => alias || label);
    this.isCrowded = opening.lanes.length > 2; // then there is no room for a sentence at each step
    this.terrain = new Terrain(opening);
    this.terrain.node.setAttribute("role", "img");
    [this.name, this.outcome] = [box("ft-heading"), box("ft-outcome")];
    this.sentence = element("div", { className: "ft-sentence", role: "status" });
    this.note = element("span");
    const head = hasMenus ? box("ft-row", ...this.controls.menus, this.note) : this.name;
    this.node = box("ft-lane", head, box("ft-canvas", this.terrain.node), this.outcome, this.sentence);
  }

  settings() {
    return { ...this.controls.lane, is_usual_h: this.isUsualH };
  }

  load(settings, search) {
    this.controls.show(settings);
    [this.isUsualH, this.note.textContent, this.search] = [settings.is_usual_h, settings.note, search];
    this.controls.heuristic.hidden = this.controls.heuristic.disabled;
    this.note.hidden = !settings.note;
    this.name.textContent = search?.label ?? "";
  }

  /** A map that has changed is shown bare, until the kernel has searched it. */
  show(map, isSearched, clock, cursor) {
    const { search } = this;
    this.tracks = search && isSearched ? tracksAt(search, map.rows.length * map.rows[0].length, clock) : null;
    // The last sentence keeps its room, or the maps below would move under the pointer.
    [this.outcome.textContent, this.sentence.textContent, this.sentence.style.visibility] = ["", search?.why ?? "", "hidden"];
    if (!this.tracks) return this.terrain.show({ map, cursor });
    const isDone = clock >= search.expanded, wrong = search.wrong?.clock === clock ? search.wrong : null;
    this.terrain.show({ map, search, cursor, tracks: this.tracks, route: isDone && search.route, wrong: wrong?.cells });
    this.outcome.textContent = `${figure(Math.min(clock, search.expanded))} expanded${isDone ? `; ${search.outcome}` : ""}`;
    this.terrain.node.setAttribute("aria-label", `${search.label}: ${this.outcome.textContent}`);
    const words = wrong?.message ?? (isDone ? search.why : !this.isCrowded && search.sentences?.[clock]);
    if (words) [this.sentence.textContent, this.sentence.style.visibility] = [words, ""];
    this.sentence.classList.toggle("ft-wrong", Boolean(wrong) || (isDone && search.failed));
  }

  describe(cell) {
    const score = this.tracks?.status[cell] ? this.search.scores?.[this.tracks.latest[cell]] : null;
    return this.tracks ? `${this.search.label}: ${[standingOf(this.search, this.tracks, cell), score].filter(Boolean).join(", ")}` : "";
  }
}

function render(el, line) {
  let map = line.showing.map, searched = map, past = [], brush = WALL, stroke = null, cursor = null;
  let clock = 0, most = 0, frame = null, isAsking = false, isWanted = false;

  const arrow = (down, right, plain) => (event) => (event.shiftKey || !plain ? moveCursor(down, right) : plain());
  const { root, alert, ask, keep, announce, opening } = mount(el, line, "ft-grid", "Searches on a map", {
    ArrowLeft: arrow(0, -1, () => jump(clock - 1)), ArrowRight: arrow(0, 1, () => jump(clock + 1)), ArrowUp: arrow(-1, 0), ArrowDown: arrow(1, 0),
    Home: () => jump(0), End: () => jump(most), " ": togglePlay, w: firstWrongStep, z: undo,
    Enter: () => cursor && change(painted(map, cursor, cursor, brushSign())),
    a: () => cursor && change(moved(map, "start", cursor)), g: () => cursor && change(moved(map, "goal", cursor)),
  });
  const canPaint = line.hasKernel && opening.show_controls;
  const lanes = opening.lanes.map((settings) => new MapLane(settings, opening, search, canPaint));
  const cost = menu("Cost of mud", [..."23456789"], "5", () => takeBrush("cost"));
  const brushes = { [WALL]: "Wall", cost: "Mud", [OPEN]: "Erase" };
  const brushButtons = Object.keys(brushes).map((kind) => button(brushes[kind], () => takeBrush(kind)));
  const diagonal = element("input", { type: "checkbox", onchange: () => change({ ...map, diagonal: diagonal.checked }) });
  const scrubber = element("input", { type: "range", min: 0, "aria-label": "Expansions", oninput: () => jump(+scrubber.value) });
  const text = element("textarea", { readOnly: true, rows: 6, wrap: "off", "aria-label": "The map as text" });
  const [maps, inspector] = [box("ft-maps", ...lanes.map((lane) => lane.node)), box("ft-legend", KEY)];
  const buttons = {
    undo: button("Undo", undo, "Z"), back: button("Back", () => jump(clock - 1), "←"), play: button("Play", togglePlay, "Space"),
    forward: button("Forward", () => jump(clock + 1), "→"), wrong: button("First wrong step", firstWrongStep, "W"),
  };
  const clear = button("Clear", () => change({ ...map, rows: map.rows.map((row) => OPEN.repeat(row.length)) }));
  const save = button("Save picture", (click) => click.detail < 2 && ask("save", { file_type: "png" }).then((file) => file && download(file)));
  const copyCode = button("Copy as code", () => (inspector.textContent = copy(asCode(map)) ? "Copied. Paste it into a cell." : "The browser would not copy. The map's text is below."));
  const help = "Drag to paint, or to move S and G. Keys: ← → step, Space plays, Shift + arrows move a cursor; there Enter paints, A puts the start and G the goal.";
  root.append(
    ...(canPaint ? [box("ft-row", ...brushButtons.toSpliced(2, 0, cost), labelled(diagonal, "diagonals"), buttons.undo, clear)] : []),
    alert, maps, box("ft-row", buttons.back, buttons.play, buttons.forward, buttons.wrong, scrubber), inspector,
    ...(canPaint ? [box("ft-row ft-ends", element("details", { className: "ft-help" }, element("summary", {}, "Keys, and this map as text"), help, text), copyCode, line.savesPictures && save)] : []),
  );
  maps.classList.toggle("ft-paintable", canPaint);
  maps.classList.toggle("ft-crowded", lanes.length > 2);
  takeBrush(WALL);
  lanes.forEach(({ terrain }) => listenTo(terrain));

  function takeBrush(kind) {
    brush = kind;
    Object.keys(brushes).forEach((each, index) => brushButtons[index].setAttribute("aria-pressed", String(each === kind)));
  }

  function brushSign() {
    return brush === "cost" ? cost.value : brush;
  }

  function listenTo(terrain) {
    terrain.node.onpointerdown = (event) => {
      if (!event.isPrimary || stroke) return;
      cursor = terrain.isUnder(event) ? terrain.cellAt(event) : null;
      if (!canPaint || event.button || !cursor) return refresh();
      pause();
      terrain.node.setPointerCapture(event.pointerId);
      stroke = { before: map, last: cursor, sign: brushSign(), end: endNear(map, cursor, Math.floor(terrain.endRadius / terrain.size)) };
      if (!stroke.end) map = painted(map, cursor, cursor, stroke.sign);
      refresh();
    };
    terrain.node.onpointermove = (event) => {
      const cell = stroke || terrain.isUnder(event) ? terrain.cellAt(event) : null;
      if (!event.isPrimary || String(cell) === String(cursor)) return;
      cursor = cell;
      if (stroke) map = stroke.end ? (moved(stroke.before, stroke.end, cell) ?? map) : painted(map, stroke.last, cell, stroke.sign);
      if (stroke) stroke.last = cell;
      refresh();
    };
    terrain.node.onlostpointercapture = ({ isPrimary }) => {
      if (!isPrimary) return;
      const result = map;
      [map, stroke] = [stroke?.before ?? map, null];
      change(result);
    };
    terrain.node.onpointerleave = (event) => {
      if (!stroke && event.pointerType === "mouse") cursor = null;
      refresh();
    };
  }

  function moveCursor(down, right) {
    const [row, column] = cursor ?? map.start, within = (place, count) => Math.max(0, Math.min(count - 1, place));
    cursor = [within(row + down, map.rows.length), within(column + right, map.rows[0].length)];
    refresh();
  }

  function change(to) {
    if (!canPaint || !to || isSameMap(to, map)) return refresh();
    past = [...past, map].slice(-MOST_UNDONE);
    keep((map = to));
    search();
  }

  function undo() {
    if (!past.length || stroke) return;
    keep((map = past.pop()));
    search();
  }

  /** One request at a time: strokes made while the kernel works are searched together. */
  async function search() {
    pause();
    const wasAsking = isAsking;
    isAsking = isWanted = true;
    searched = null; // no tracks are better than those of another search than the menus name
    refresh();
    if (wasAsking) return;
    while (isWanted) {
      isWanted = false;
      await ask("search", { map: stroke?.before ?? map, lanes: lanes.map((lane) => lane.settings()) }, "Your map is kept.");
    }
    isAsking = false;
    refresh();
  }

  function load(state, remembered) {
    if (isWanted) return; // the map has moved on, and will be searched again
    pause();
    searched = state.map;
    if (stroke) stroke.before = searched;
    else map = searched;
    lanes.forEach((lane, index) => lane.load(state.lanes[index], state.results?.[index]));
    most = Math.max(0, ...(state.results ?? []).map((result) => result.expanded));
    const [height, width] = [map.rows.length, map.rows[0].length];
    const across = lanes.length === 1 || width > 3 * height ? 1 : lanes.length * width < 3.2 * height ? lanes.length : 2;
    const layout = { across, shape: `${width} / ${height}`, tallest: `${360 / Math.ceil(lanes.length / across)}px` };
    for (const name in layout) maps.style.setProperty(`--${name}`, layout[name]);
    buttons.wrong.hidden = !state.results?.some((result) => result.is_own);
    // The room should not see the result before it has guessed.
    go(remembered?.clock ?? (state === opening && isOnSlide(root) ? 0 : most), state !== opening);
  }

  function firstWrongStep() {
    if (buttons.wrong.hidden) return;
    const clocks = lanes.flatMap(({ search }) => search.wrong?.clock ?? []);
    jump(clocks.find((each) => each > clock) ?? clocks[0] ?? most);
    if (!clocks.length) inspector.textContent = "No wrong step was seen.";
  }

  function jump(to) {
    pause();
    go(to);
  }

  function go(to, isRemembered = true) {
    clock = Math.max(0, Math.min(most, to));
    if (isRemembered) line.remember({ clock });
    refresh();
  }

  function togglePlay() {
    if (frame) return pause();
    if (isCalm() && most > PLAY_SECONDS * SLOWEST_PACE) return go(most);
    const from = clock < most ? clock : 0, began = performance.now(), pace = Math.max(SLOWEST_PACE, most / PLAY_SECONDS);
    buttons.play.textContent = "Pause";
    (function tick() {
      const due = from + Math.floor((pace * (performance.now() - began)) / 1000);
      if (due !== clock) go(due);
      if (clock < most && getComputedStyle(root).visibility !== "hidden") frame = requestAnimationFrame(tick);
      else pause();
    })();
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = null;
    buttons.play.textContent = "Play";
  }

  function refresh() {
    const cell = cursor && cursor[0] * map.rows[0].length + cursor[1], sign = cursor && signAt(map, cursor);
    lanes.forEach((lane) => lane.show(map, map === searched, clock, cell));
    const findings = sign === WALL ? ["a wall"] : [sign === WATER ? "water" : `costs ${sign === OPEN ? 1 : sign}`, ...lanes.map((lane) => lane.describe(cell))];
    if (isAsking && map !== searched) lanes.forEach((lane) => (lane.outcome.textContent = "Searching…"));
    inspector.textContent = cursor ? `(${cursor.join(", ")}) ${findings.filter(Boolean).join(" · ")}` : KEY;
    diagonal.checked = map.diagonal;
    if (text.map !== map) Object.assign(text, { map, value: asText(map) });
    Object.assign(scrubber, { max: most, value: clock });
    setEnabled(buttons.undo, past.length > 0);
    setEnabled(buttons.back, clock > 0);
    setEnabled(buttons.forward, clock < most);
  }

  line.follow(load);
  const { work, isFromBefore } = line.kept;
  if (canPaint && work && !isSameMap(work, map)) {
    change(work);
    if (isFromBefore) announce("map", () => change(opening.map));
  }
  const stopWatching = watchForSlide(root, (isOn) => go(isOn ? 0 : most, false));
  return () => {
    stopWatching();
    pause();
    lanes.forEach((lane) => lane.terrain.dispose());
  };
}

export default connected(render);
