import { boardField, box, button, counted, download, element, figure, labelled, menu, mount, setEnabled } from "./common.js";
import { SearchControls } from "./controls.js";
import { connected } from "./line.js";
import { filled, frontierOf, objection, pathTo, replay, sentenceAt } from "./replay.js";
import { Tiles, boardRows } from "./tiles.js";
import { TreeCanvas } from "./tree.js";

const LISTED = 12; // frontier entries shown while watching
const EDGES = { link: "link", new: "new edge", old: "old edge", shorter: "shorter path", duplicate: "duplicate", path: "path", fold: "folded" };
const HELP = "← → step, Space plays, ↑ ↓ select a node, Enter picks it, + − zoom, Shift + arrows pan. Drag to pan; click a node for its path.";
const TAKEN = ["expand", "goal"];

function render(el, line) {
  let search = null, moment = null, step = 1, selected = null, timer = null, picked = null;
  let tally = { right: 0, wrong: 0 };

  const arrow = (dx, dy, plain) => (event) => (event.shiftKey ? tree.pan(60 * dx, 60 * dy) : plain());
  const { root, alert, ask, opening } = mount(el, line, "ft-stepper", "A search, step by step", {
    ArrowLeft: arrow(1, 0, back), ArrowRight: arrow(-1, 0, forward),
    ArrowUp: arrow(0, 1, () => browse(-1)), ArrowDown: arrow(0, -1, () => browse(1)),
    Home: restart, End: () => jump(Infinity), " ": togglePlay,
    Enter: () => practice.checked && selected && choose(selected),
    e: nextExpansion, r: nextReparenting, w: firstWrongStep, f: () => tree.fit(),
    "+": () => tree.zoom(1.3), "=": () => tree.zoom(1.3), "-": () => tree.zoom(1 / 1.3),
  });
  const tree = new TreeCanvas(choose), board = new Tiles("ft-small");
  const field = opening.text === null ? null : boardField(opening.text, rerun);
  const controls = new SearchControls(opening, opening.lane, rerun, ["reparent"]);
  const practice = element("input", { type: "checkbox", checked: opening.practice, onchange: () => (line.showing.picked_at ? rerun() : restart()) });
  const scrubber = element("input", { type: "range", min: 1, "aria-label": "Step", oninput: () => jump(+scrubber.value) });
  const sentence = element("div", { className: "ft-sentence", role: "status" });
  const [fault, details, counters, heading, list, notice] = ["ft-fault", "ft-details", "ft-counters", "ft-heading", "ft-frontier", "ft-notice"].map((name) => box(name));
  const buttons = {
    back: button("Back", back, "←"), play: button("Play", togglePlay, "Space"), forward: button("Forward", forward, "→"),
    expansion: button("Next expansion", nextExpansion, "E"), reparenting: button("Next re-parenting", nextReparenting, "R"),
    wrong: button("First wrong step", firstWrongStep, "W"),
  };
  const saver = menu("Save", { "": "Save…", svg: "tree as SVG", png: "tree as PNG", gif: "solution as GIF" }, "", async () => {
    const file_type = saver.value;
    saver.value = "";
    const file = search && file_type && (await ask("save", { step, file_type }));
    if (file) download(file);
  });
  const settings = box("ft-row ft-settings", field, ...controls.menus, ...controls.switches, labelled(practice, "You be the algorithm"));
  const edgeKey = box("ft-key", ...Object.entries(EDGES).map(([kind, meaning]) => element("span", { className: `ft-key-${kind}` }, meaning)));
  const camera = box("ft-camera", button("+", () => tree.zoom(1.3), "Zoom in"), button("−", () => tree.zoom(1 / 1.3), "Zoom out"), button("Fit", () => tree.fit(), "F"));
  const help = element("details", { className: "ft-help ft-keys" }, element("summary", {}, "Keys"), box("", HELP));
  const hasSettings = opening.show_controls && line.hasKernel;
  root.append(
    ...(hasSettings ? [settings] : []), alert, fault, sentence,
    box("ft-stage", box("ft-canvas", tree.node), box("ft-side", box("ft-current", board.node, details), heading, list, notice)),
    box("ft-row ft-foot", box("ft-half", edgeKey, camera), box("ft-half", ...Object.values(buttons), scrubber), box("ft-half ft-status", counters, hasSettings && line.savesPictures && saver, help)),
  );

  async function rerun() {
    const { text } = line.showing, stands = search ? `Below is still the last search: ${search.label}${text ? ` on ${text}` : ""}.` : "";
    if (!(await ask("search", { text: field?.value ?? "", lane: controls.lane }, stands)) && search) controls.show(line.showing.lane);
  }

  function load(state, remembered) {
    if (!state.search) return;
    tree.load((search = state.search), picked);
    root.style.setProperty("--path", search.colour);
    if (field) field.value = state.text;
    controls.show(state.lane);
    edgeKey.querySelector(".ft-key-shorter").hidden = !search.observed;
    fault.textContent = search.observed?.fault ?? "";
    [buttons.wrong.hidden, buttons.reparenting.hidden] = [!search.observed, Boolean(search.observed)];
    // A search that keeps no frontier has nothing to choose from, and a learner's own cannot follow a pick.
    practice.disabled = !search.order || Boolean(search.observed);
    practice.checked = (remembered?.practice ?? practice.checked) && !practice.disabled;
    if (!picked) tally = remembered?.tally ?? { right: 0, wrong: 0 };
    jump(remembered?.step ?? state.picked_at ?? 1);
    if (state.opens_at_fault) firstWrongStep();
  }

  function restart() {
    tally = { right: 0, wrong: 0 };
    jump(1);
  }

  /** The first step after this one that shows an event of one of these kinds, or 0. */
  const next = (kinds, from = step) => search.events.findIndex(([kind], index) => index >= from && kinds.includes(kind)) + 1;
  /** The step at which the next choice is due. */
  const nextChoice = (from) => (next(TAKEN, from) || search.events.length + 1) - 1;

  function back() {
    if (!search) return;
    jump(practice.checked ? search.events.slice(0, step).findLastIndex(([kind]) => TAKEN.includes(kind)) : step - 1);
  }
  function forward() {
    jump(step + 1);
  }
  function nextExpansion() {
    if (search) jump(next(TAKEN) || Infinity);
  }
  function nextReparenting() {
    if (!search) return;
    if (next(["re-parent"])) jump(next(["re-parent"]));
    else sentence.textContent = "No re-parenting lies ahead in this search.";
  }

  function firstWrongStep() {
    if (!search?.observed) return;
    const { wrong, clear } = search.observed;
    jump(wrong?.step ?? Infinity);
    if (!wrong) sentence.textContent = clear;
    else if (wrong.step > step) sentence.textContent = `At step ${figure(wrong.step)}, beyond what this view can draw: ${wrong.message}`;
  }

  /** At the first wrong step, say what is wrong, and point at the nodes. */
  function showWrongStep() {
    const wrong = search.observed?.wrong, isHere = wrong?.step === step;
    sentence.classList.toggle("ft-wrong", isHere);
    if (!isHere) return;
    sentence.textContent = wrong.message;
    const tags = wrong.tags.map(([id, word]) => [moment.nodes[id], word]).filter(([node]) => node);
    if (tags.length) moment.tags = new Map(tags);
  }

  function jump(to) {
    pause();
    if (search) go(to);
  }

  function go(to) {
    step = Math.max(1, Math.min(search.events.length, to));
    if (practice.checked) step = nextChoice(step);
    moment = replay(search, step);
    selected = null;
    const due = practice.checked && step < search.events.length;
    // Outlining the newest node would often give the answer away.
    if (due) moment.event = { kind: "expand", node: moment.current ?? moment.nodes[0], moved: new Map() };
    root.classList.toggle("ft-practice", practice.checked);
    sentence.textContent = due ? `Which node does ${search.label} take next? Click it, in the tree or in the list.` : sentenceAt(search, step);
    if (step === search.events.length && !search.cut && search.ending) sentence.append(` ${search.ending}`);
    showWrongStep();
    refresh();
  }

  function togglePlay() {
    if (timer || !search) return pause();
    if (step === search.events.length) go(1);
    buttons.play.textContent = "Pause";
    const goesOn = () => step < search.events.length && getComputedStyle(root).visibility !== "hidden"; // as on a slide that was left
    timer = setInterval(() => (goesOn() ? go(step + 1) : pause()), Math.max(40, Math.min(900, 60000 / search.events.length)));
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    buttons.play.textContent = "Play";
  }

  function browse(way) {
    if (!search) return;
    const among = moment.nodes.filter((node) => node.waiting || !practice.checked);
    const place = among.indexOf(selected);
    selected = among.at(place < 0 ? Math.min(0, way) : (place + way) % among.length) ?? null;
    refresh();
  }

  async function choose(node) {
    if (picked) return;
    pause();
    selected = node;
    if (!practice.checked || !node || step === search.events.length) return refresh();
    const mistake = objection(search, moment, node);
    if (mistake) {
      tally.wrong++;
      sentence.textContent = mistake;
      return refresh();
    }
    const from = step, ties = frontierOf(moment).filter((other) => other.score.rank === node.score.rank).length - 1;
    const praise = filled(search.praise, { picked: node.score.text, ties: ties ? `, tied with ${counted(ties, "other")}` : "" });
    const differs = search.events[step][1] !== node.id;
    if (differs && line.hasKernel) {
      // A tie, broken the other way: the real search runs again, and follows the learner.
      picked = node;
      const reply = await ask("pick", { step, node: node.id });
      picked = null;
      if (!reply) return;
    }
    tally.right++;
    go(from + 1);
    const news = search.events.slice(from, step).flatMap(([kind], i) => (["re-parent", "reopen", "goal"].includes(kind) ? [sentenceAt(search, from + i + 1)] : []));
    sentence.textContent = [praise, differs && !line.hasKernel ? "This search takes another of them." : "", ...news, step < search.events.length ? "Which is next?" : ""].join(" ");
  }

  // In practice the learner does the adding.
  const scoreOf = (node) => (practice.checked ? node.score.unsummed : node.best === node.score ? node.score.text : `${node.score.card} or ${node.best.card}`);

  function refresh() {
    const shown = selected ?? moment.event.node, moves = pathTo(moment, shown).slice(1).map((node) => node.move);
    line.remember({ step, tally, practice: practice.checked });
    tree.show(moment, selected, choices());
    board.node.hidden = !search.cols;
    if (search.cols) board.show(search.states[shown.id], search.cols);
    details.replaceChildren(
      search.cols ? "" : box("ft-face", search.states[shown.id]),
      element("b", {}, scoreOf(shown)),
      box("ft-path", moves.length ? `Path: ${moves.join(search.cols ? "" : " → ")}` : String(search.states[shown.id]) === String(search.states[0]) ? "The start" : "The goal"),
    );
    const { expanded, generated, reparented } = moment.counts;
    counters.textContent = `Step ${figure(step)} of ${figure(search.events.length)} · ${figure(expanded)} expanded · ${figure(generated)} generated`;
    if (!search.observed) counters.append(` · ${figure(reparented)} re-parented`);
    if (practice.checked) counters.append(` · your picks: ${tally.right} right, ${tally.wrong} wrong`);
    notice.textContent = search.cut ? `This search is cut short: the view shows its first ${figure(search.states.length)} nodes.` : "";
    Object.assign(scrubber, { max: search.events.length, value: step });
    setEnabled(buttons.back, step > 1);
    [buttons.forward, buttons.expansion].forEach((control) => setEnabled(control, step < search.events.length));
    setEnabled(buttons.reparenting, next(["re-parent"]) > 0);
    listFrontier();
  }

  /** The waiting nodes to keep in view: a right pick, the newest, and one more, so that it does not stand out. */
  function choices() {
    if (!practice.checked || step === search.events.length) return [];
    const waiting = moment.nodes.filter((node) => node.waiting), right = moment.nodes[search.events[step][1]];
    const newest = waiting.slice(-2), others = waiting.slice(0, -2).filter((node) => node !== right);
    return [right, ...newest, others[step % others.length]].filter(Boolean);
  }

  /** Scroll a right pick into the list's window, to a height that tells nothing. */
  function scrollToChoice() {
    const [wanted] = selected ? [selected] : choices(), row = list.querySelector(`[data-node="${wanted?.id}"]`);
    if (!row) return;
    const room = list.clientHeight - row.offsetHeight, top = row.offsetTop - list.scrollTop;
    if (top < 0 || top > room) list.scrollTop = row.offsetTop - room * ((step * 0.618) % 1);
  }

  function listFrontier() {
    // In practice the order would give the answer away.
    let waiting = practice.checked ? moment.nodes.filter((node) => node.waiting) : frontierOf(moment);
    heading.textContent = `Frontier: ${figure(waiting.length)}, ${practice.checked ? "unsorted" : search.order}`;
    if (search.observed) heading.textContent = `Waiting: ${figure(waiting.length)}, ${search.observed.heading}`;
    else if (!search.order) {
      waiting = pathTo(moment, moment.event.node).reverse();
      heading.textContent = "No frontier, only the path back";
    }
    const listed = practice.checked ? waiting : waiting.slice(0, LISTED), hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...listed.map(entry));
    if (listed.length < waiting.length) list.append(box("ft-more", `and ${figure(waiting.length - listed.length)} more`));
    scrollToChoice();
    if (hadFocus) root.focus({ preventScroll: true });
  }

  function entry(node) {
    const state = search.states[node.id], width = String(state.length - 1).length;
    const face = search.cols ? boardRows(state, search.cols).map((row) => row.map((tile) => String(tile || "·").padStart(width)).join(" ")).join("\n") : state;
    const className = "ft-entry" + (node === (selected ?? moment.event.node) ? " ft-chosen" : "");
    return element("button", { className, tabIndex: -1, "data-node": node.id, onclick: (click) => click.detail < 2 && choose(node) }, box("ft-face", face), box("ft-score", scoreOf(node)));
  }

  const listWatcher = new ResizeObserver(() => search && scrollToChoice());
  listWatcher.observe(list);
  line.follow(load);
  return () => {
    listWatcher.disconnect();
    pause();
    tree.dispose();
  };
}

export default connected(render);
