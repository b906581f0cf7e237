import { box, button, counted, element, labelled, menu, mount } from "./common.js";
import { connected } from "./line.js";

const HELP = "Click a node, or type its letter; or choose it with the arrows, and press Enter. Y and N answer the questions on h.";
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz0123456789"];
const CLEAR = 2; // pixels between an arrow and its node

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** A graph whose nodes are buttons. */
class Graph {
  constructor(onNode) {
    this.lines = shape("svg", { class: "ft-tree", "aria-hidden": true });
    this.node = box("ft-canvas ft-graph");
    this.onNode = onNode;
    this.watcher = new ResizeObserver(() => this.drawEdges());
    this.watcher.observe(this.node);
  }

  load({ nodes, edges }) {
    const [x, y] = [0, 1].map((axis) => {
      const values = nodes.map(({ at }) => at[axis]), low = Math.min(...values), span = Math.max(...values) - low;
      return (at) => (span ? (at[axis] - low) / span : 0.5);
    });
    this.edges = edges.filter(([tail, head]) => tail !== head);
    this.plates = new Map(nodes.map(({ name, at, h, role }) => {
      const roads = edges.filter(([tail]) => tail === name).map(([, head, cost]) => `to ${head} costs ${cost}`);
      const label = [name, role, `h = ${h}`, ...roads].filter(Boolean).join(", ");
      const plate = element("button", { className: "ft-plate", tabIndex: -1, "data-node": name, "data-role": role, "aria-label": label, onclick: (click) => click.detail < 2 && this.onNode(name) }, element("b", {}, name), `h = ${h}`);
      Object.assign(plate.style, { left: `${8 + 84 * x(at)}%`, top: `${88 - 76 * y(at)}%` });
      return [name, plate];
    }));
    this.node.replaceChildren(this.lines, ...this.plates.values());
    this.drawEdges();
  }

  /** An edge that costs the same both ways has no head. Of two that differ, each cost stands by its own. */
  drawEdges() {
    const drawn = (this.edges ?? []).flatMap(([tail, head, cost]) => {
      const back = this.edges.find(([from, to]) => from === head && to === tail), isTwoWay = back?.[2] === cost;
      if (isTwoWay && tail > head) return [];
      const ends = [tail, head].map((name) => this.plates.get(name)), [a, b] = ends.map((plate) => [plate.offsetLeft, plate.offsetTop]);
      const way = [b[0] - a[0], b[1] - a[1]], length = Math.hypot(...way), at = (share, aside = 0) => [a[0] + share * way[0] - (aside * way[1]) / length, a[1] + share * way[1] + (aside * way[0]) / length];
      if (!length) return [];
      const [from, short] = ends.map((plate) => Math.min(plate.offsetWidth / Math.abs(way[0]), plate.offsetHeight / Math.abs(way[1])) / 2);
      const tip = 1 - short - (isTwoWay ? 0 : CLEAR / length), neck = tip - 11 / length, [x, y] = at(back && !isTwoWay ? 0.65 : (from + (isTwoWay ? tip : neck)) / 2);
      const arrow = isTwoWay ? [] : [shape("polygon", { points: [at(tip), at(neck, 5), at(neck, -5)].join(" ") })];
      return [shape("polyline", { points: [at(from), at(isTwoWay ? tip : neck)].join(" ") }), ...arrow, shape("text", { x, y }, cost)];
    });
    this.lines.replaceChildren(...["polyline", "text", "polygon"].flatMap((layer) => drawn.filter(({ tagName }) => tagName === layer)));
  }
}

function render(el, line) {
  // `done` counts the nodes that have been named, and then the questions on h that have been answered.
  let state = null, work = null, cursor = null;
  const keys = { ArrowLeft: () => browse(-1), ArrowUp: () => browse(-1), ArrowRight: () => browse(1), ArrowDown: () => browse(1), Enter: enter };
  const { root, ask, alert, keep, announce, opening } = mount(el, line, "ft-quiz", "A quiz on search", { ...keys, ...Object.fromEntries(LETTERS.map((key) => [key, () => type(key)])) });
  const graph = new Graph(pick), sentence = element("div", { className: "ft-sentence", role: "status" });
  const [order, heading, list, closed, conventions] = ["ft-order", "ft-heading", "ft-frontier", "ft-closed", "ft-conventions"].map((name) => box(name));
  const labels = Object.fromEntries(Object.entries(opening.searches ?? {}).map(([name, { label }]) => [name, label]));
  const searches = menu("Search", labels, opening.search, () => {
    begin(searches.value);
    keep(work);
  });
  const [yes, no, another] = [button("Yes", () => judge(true), "Y"), button("No", () => judge(false), "N"), button("New graph", newGraph)];
  root.append(
    box("ft-row ft-settings", labelled("Search", searches), line.hasKernel && another), alert, box("ft-row ft-asking", sentence, yes, no),
    box("ft-stage", graph.node, box("ft-side", order, heading, list, closed)), conventions, box("ft-help", HELP),
  );

  const search = () => state.searches[work.search];
  const choice = () => search().steps[work.done];
  const query = () => state.on_h[work.done - search().steps.length];

  function load(showing) {
    if (!showing.nodes) return;
    const isFirst = !state, { work: kept, isFromBefore } = line.kept;
    graph.load((state = showing));
    conventions.textContent = state.conventions;
    begin(work?.search ?? opening.search);
    if (kept?.seed === state.seed) {
      work = kept;
      if (isFirst && isFromBefore && kept.done) announce("quiz", startAfresh);
      refresh();
    } else if (isFirst && kept && line.hasKernel) ask("graph", { seed: kept.seed }).then((reply) => reply && announce("quiz", startAfresh));
  }

  function begin(name) {
    [work, cursor] = [{ seed: state.seed, search: name, done: 0, slips: 0 }, null];
    refresh();
  }

  async function turnTo(seed) {
    if (seed !== state.seed && !(await ask("graph", { seed }))) return;
    begin(work.search);
    keep(work);
  }
  function newGraph() {
    return line.hasKernel && turnTo(state.seed + 1);
  }
  function startAfresh() {
    return turnTo(opening.first_seed);
  }

  function browse(way) {
    const names = [...graph.plates.keys()], place = names.indexOf(cursor);
    cursor = names.at(place < 0 ? Math.min(0, way) : (place + way) % names.length);
    markPlates();
  }

  function enter() {
    if (choice()) return cursor && pick(cursor);
    return query() || newGraph();
  }

  /** A letter picks the only node that begins with it, or else moves among those that do. */
  function type(letter) {
    if (!choice()) return "yn".includes(letter) && judge(letter === "y");
    const names = [...graph.plates.keys()].filter((name) => name.toLowerCase().startsWith(letter));
    if (names.length === 1) return pick(names[0]);
    cursor = names[(names.indexOf(cursor) + 1) % names.length] ?? cursor;
    return markPlates();
  }

  function pick(name) {
    if (!choice()) return;
    const isRight = name === choice().right, objection = choice().objections[name];
    work[isRight ? "done" : "slips"]++;
    keep(work);
    if (isRight) refresh(`Right: ${name}.`);
    else refresh(`Not ${name}. ${objection}`, true);
  }

  function judge(answer) {
    if (!query()) return;
    const { reason } = query(), isRight = answer === query().answer;
    work.slips += !isRight;
    work.done++;
    keep(work);
    refresh(`${isRight ? "Right" : "Wrong"}. ${reason}`, !isRight);
  }

  function prompt() {
    if (choice()) return `Which node does ${search().label} take ${work.done ? "next" : "first"}?`;
    if (query()) return work.done === search().steps.length ? `${search().ending} ${query().question}` : query().question;
    return `Finished, with ${counted(work.slips, "slip")}. Choose another search${line.hasKernel ? ", or press Enter for a new graph" : ""}.`;
  }

  /** The open list would give the answer away, so it is shown only after a wrong pick. */
  function refresh(said = "", isWrong = false) {
    const lists = isWrong && choice(), hadFocus = root.contains(document.activeElement) && document.activeElement !== searches;
    searches.value = work.search;
    sentence.textContent = lists ? said : `${said} ${prompt()}`.trim();
    sentence.classList.toggle("ft-wrong", isWrong);
    yes.hidden = no.hidden = !query();
    order.textContent = `Taken: ${taken().join(", ") || "none yet"}`;
    heading.textContent = lists ? `Open, ${search().order}` : "";
    list.replaceChildren(...(lists ? lists.open : []).map(([name, score]) => element("button", { className: "ft-entry", tabIndex: -1, onclick: () => pick(name) }, element("b", {}, name), box("ft-score", score))));
    closed.textContent = lists && state.has_closed ? `Closed: ${lists.closed.join(", ") || "none"}` : "";
    markPlates();
    if (hadFocus) root.focus({ preventScroll: true }); // what had it may be gone
  }

  const taken = () => search().steps.slice(0, work.done).map(({ right }) => right);

  function markPlates() {
    for (const [name, plate] of graph.plates) {
      plate.dataset.turns = taken().flatMap((each, turn) => (each === name ? [turn + 1] : [])).join(" ");
      plate.classList.toggle("ft-chosen", name === cursor);
    }
  }

  line.follow(load);
  return () => graph.watcher.disconnect();
}

export default connected(render);
