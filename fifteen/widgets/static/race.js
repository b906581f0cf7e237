import { boardField, box, button, element, figure, labelled, menu, mount, searchMenu } from "./common.js";
import { replay } from "./replay.js";
import { TreeCanvas } from "./tree.js";

const DURATION = 3000; // milliseconds

class Lane {
  constructor(settings, { algorithms, heuristics }, changed) {
    this.algorithms = algorithms;
    this.algorithm = searchMenu(algorithms, settings.algorithm, changed);
    this.heuristic = menu("Heuristic", heuristics, settings.h, changed);
    this.weight = element("input", { type: "number", min: 0, step: 0.5, value: settings.weight, onchange: changed });
    this.reparent = element("input", { type: "checkbox", checked: settings.reparent, onchange: changed });
    this.tree = new TreeCanvas();
    [this.bar, this.work, this.outcome, this.notice] = ["ft-bar", "ft-counter", "ft-outcome", "ft-notice"].map((name) => box(name));
    this.node = box("ft-lane",
      box("ft-row", this.algorithm, this.heuristic),
      box("ft-row", labelled("weight", this.weight), labelled(this.reparent, "re-parent")),
      box("ft-canvas", this.tree.node), box("ft-track", this.bar), this.work, this.outcome, this.notice);
  }

  settings() {
    const weight = this.weight.value === "" ? "" : +this.weight.value;
    return { algorithm: this.algorithm.value, h: this.heuristic.value, weight, reparent: this.reparent.checked };
  }

  load(result) {
    const { search } = (this.result = result);
    this.expansions = search.events.flatMap(([kind], index) => (kind === "expand" ? [index] : []));
    const { heuristic, options } = this.algorithms[this.algorithm.value];
    this.heuristic.disabled = !heuristic;
    this.weight.disabled = !options.includes("weight");
    this.reparent.disabled = !options.includes("reparent");
    this.bar.style.background = search.colour;
    this.notice.textContent = search.cut ? `The tree shows the first ${figure(search.states.length)} nodes.` : "";
    this.tree.load(search);
  }

  show(clock, most) {
    const { search, expanded, outcome } = this.result, done = Math.min(clock, expanded);
    this.tree.show(replay(search, this.expansions[done] ?? search.events.length));
    this.bar.style.width = `${(100 * done) / most}%`;
    this.work.textContent = `${figure(done)} expanded`;
    this.outcome.textContent = done < expanded ? "searching…" : outcome;
  }
}

function render({ model, el }) {
  let frame = null;
  const { root, alert, ask, opening } = mount(el, model, "ft-race", "A race between searches", {});
  const lanes = opening.lanes.map((settings) => new Lane(settings, opening, race));
  const field = opening.text === null ? null : boardField(opening.text, race);
  const settings = () => lanes.map((lane) => lane.settings());
  const shuffle = async () => start(await ask("shuffle", { lanes: settings() }));
  root.append(
    box("ft-row", field && labelled("Board", field), button("Race", race), field && button("Shuffle", shuffle)), alert,
    box("ft-columns", ...lanes.map((lane) => lane.node)),
    box("ft-help", "All lanes expand nodes at the same pace, which quickens as the race goes on."),
  );

  async function race() {
    start(await ask("race", { text: field?.value ?? "", lanes: settings() }));
  }

  function start(reply, duration = DURATION) {
    if (!reply?.results) return;
    cancelAnimationFrame(frame);
    if (field) field.value = reply.text;
    lanes.forEach((lane, index) => lane.load(reply.results[index]));
    const most = Math.max(1, ...reply.results.map((result) => result.expanded));
    const began = performance.now(), calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    (function tick() {
      const share = duration && !calm ? Math.min(1, (performance.now() - began) / duration) : 1;
      lanes.forEach((lane) => lane.show(Math.round(most ** share), most));
      if (share < 1) frame = requestAnimationFrame(tick);
    })();
  }

  start(opening, 0);
  return () => {
    cancelAnimationFrame(frame);
    lanes.forEach((lane) => lane.tree.dispose());
  };
}

export default { render };
