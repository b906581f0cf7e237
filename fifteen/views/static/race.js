import { boardField, box, button, figure, isCalm, isOnSlide, labelled, mount, watchForSlide } from "./common.js";
import { SearchControls } from "./controls.js";
import { connected } from "./line.js";
import { replay } from "./replay.js";
import { TreeCanvas } from "./tree.js";

const DURATION = 3000; // milliseconds

class Lane {
  constructor(settings, opening, changed, hasKernel) {
    this.controls = new SearchControls(opening, settings, changed, ["weight", "reparent"]);
    this.tree = new TreeCanvas();
    [this.bar, this.work, this.outcome, this.notice] = ["ft-bar", "ft-counter", "ft-outcome", "ft-notice"].map((name) => box(name));
    this.name = box("ft-heading");
    const controls = [box("ft-row", ...this.controls.menus), box("ft-row", ...this.controls.switches)];
    this.node = box("ft-lane", ...(hasKernel ? controls : [this.name]),
      box("ft-canvas", this.tree.node, this.notice), box("ft-track", this.bar), this.work, this.outcome);
  }

  load(result) {
    const { search } = (this.result = result);
    this.expansions = search.events.flatMap(([kind], index) => (kind === "expand" ? [index] : []));
    this.bar.style.background = search.colour;
    this.name.textContent = search.label;
    this.tree.load(search);
  }

  show(clock, most) {
    const { search, expanded, outcome } = this.result, done = Math.min(clock, expanded);
    this.tree.show(replay(search, this.expansions[done] ?? search.events.length));
    this.bar.style.width = `${(100 * done) / most}%`;
    this.work.textContent = `${figure(done)} expanded`;
    this.outcome.textContent = !clock ? "" : done < expanded ? "searching…" : outcome;
    this.notice.textContent = search.cut && clock ? `The tree shows the first ${figure(search.states.length)} nodes.` : "";
  }
}

function render(el, line) {
  let frame = null, hasRun = false;
  const { root, alert, ask, opening } = mount(el, line, "ft-race", "A race between searches", {});
  const lanes = opening.lanes.map((settings) => new Lane(settings, opening, race, line.hasKernel));
  const field = opening.text === null || !line.hasKernel ? null : boardField(opening.text, race);
  const shuffle = () => request("shuffle");
  root.append(
    box("ft-row", field && labelled("Board", field), button("Race", race), field && button("Shuffle", shuffle), !field && opening.text && `on ${opening.text}`), alert,
    box("ft-columns", ...lanes.map((lane) => lane.node)),
    box("ft-help", "All lanes expand nodes at the same pace, which quickens as the race goes on."),
  );

  function race() {
    if (line.hasKernel) request("race", { text: field?.value ?? "" });
    else start(opening, DURATION);
  }

  async function request(name, args = {}) {
    const { results, text } = line.showing;
    const stands = results ? `The results below are still those of the last race${text ? `, on ${text}` : ""}.` : "";
    const reply = await ask(name, { ...args, lanes: lanes.map((lane) => lane.controls.lane) }, stands);
    if (!reply && results) lanes.forEach((lane, index) => lane.controls.show(line.showing.lanes[index]));
  }

  function start(state, duration) {
    if (!state.results) return;
    cancelAnimationFrame(frame);
    if (field) field.value = state.text;
    lanes.forEach((lane, index) => {
      lane.controls.show(state.lanes[index]);
      lane.load(state.results[index]);
    });
    const most = Math.max(1, ...state.results.map((result) => result.expanded));
    if (duration) line.remember({ hasRun: (hasRun = true) });
    // The room should not see the result before the race.
    if (!hasRun && isOnSlide(root)) return lanes.forEach((lane) => lane.show(0, most));
    const began = performance.now();
    (function tick() {
      const share = duration && !isCalm() ? Math.min(1, (performance.now() - began) / duration) : 1;
      lanes.forEach((lane) => lane.show(Math.round(most ** share), most));
      if (share < 1) frame = requestAnimationFrame(tick);
    })();
  }

  line.follow((state, remembered) => {
    hasRun ||= Boolean(remembered);
    start(state, state === opening ? 0 : DURATION);
  });
  const stopWatching = watchForSlide(root, () => hasRun || start(opening, 0));
  return () => {
    stopWatching();
    cancelAnimationFrame(frame);
    lanes.forEach((lane) => lane.tree.dispose());
  };
}

export default connected(render);
