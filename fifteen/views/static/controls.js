import { element, labelled, menu } from "./common.js";

/** The menus that choose one search. `options` are those of "weight" and "reparent" that can be set too. */
export class SearchControls {
  constructor({ algorithms, heuristics }, lane, changed, options = [], nameOf = ({ label }) => label) {
    const names = Object.fromEntries(Object.entries(algorithms).map(([name, algorithm]) => [name, nameOf(algorithm)]));
    Object.assign(this, { algorithms, options });
    this.algorithm = menu("Search", names, "", changed);
    this.heuristic = menu("Heuristic", heuristics, "", changed);
    this.weight = element("input", { type: "number", min: 0, step: 0.5, onchange: changed });
    this.reparent = element("input", { type: "checkbox", onchange: changed });
    const labels = { weight: labelled("weight", this.weight), reparent: labelled(this.reparent, "re-parent") };
    [this.menus, this.switches] = [[this.algorithm, this.heuristic], options.map((option) => labels[option])];
    this.show(lane);
  }

  get lane() {
    const values = { weight: this.weight.value === "" ? "" : +this.weight.value, reparent: this.reparent.checked };
    return { algorithm: this.algorithm.value, h: this.heuristic.value, ...Object.fromEntries(this.options.map((option) => [option, values[option]])) };
  }

  /** Make the controls say what was run. */
  show({ algorithm, h, weight, reparent }) {
    [this.algorithm.value, this.heuristic.value, this.weight.value, this.reparent.checked] = [algorithm, h, weight, reparent];
    const takes = this.algorithms[algorithm];
    this.heuristic.disabled = !takes.heuristic;
    for (const option of this.options) this[option].disabled = !takes.options.includes(option);
    this.reparent.indeterminate = this.reparent.disabled; // a tick would claim that this search does
  }
}
