// A cell that runs in the page: its buttons, its editor, and what the reader has typed in it.
import { box, button, element } from "../../../fifteen/views/static/common.js";
import { editorIn, setText } from "./editor.js";
import { call, warmUp } from "./python.js";
import { showView } from "./views.js";

const PATIENCE = 20; // seconds that an answer may spend on one case
const KEYS = "Shift + Enter runs it. Escape and then Tab leaves it.";
const UNSAVED = "This browser will not keep your work. Download it, from the top of the page, before you leave.";

export class Cell {
  /** `entry` is what the build found out about it. `cells` are all those of the chapter. */
  constructor(node, entry, chapter, cells) {
    Object.assign(this, { entry, cells, text: entry.source, views: [], editor: null });
    this.key = `fifteen-book ${chapter} ${entry.exercise ?? entry.source}`;
    [this.code, this.output] = [".ft-code", ".ft-output"].map((part) => node.querySelector(part));
  }

  get isEdited() {
    return this.text !== this.entry.source;
  }

  start() {
    if (this.entry.runs && this.code) this.addButtons();
    if (this.isEdited) this.output.replaceChildren(); // it was that of other code
    else if (this.entry.view) this.showRecording();
  }

  showRecording() {
    const place = box(""), fold = this.output.querySelector("details");
    const recipe = () => ({ cells: this.cells.map(({ entry }) => entry.source), number: this.cells.indexOf(this) });
    const show = () => this.views.push(showView(place, { ...this.entry.view, key: this.key, isRecorded: true }, this.key, recipe));
    (fold ?? this.output).append(place);
    if (fold) fold.addEventListener("toggle", show, { once: true });
    else show();
  }

  addButtons() {
    const { exercise, source } = this.entry;
    this.note = element("span", { className: "ft-note" });
    this.edit = button("Edit", () => this.openEditor().focus());
    this.reset = button("Reset", () => {
      if (confirm("Put this cell back as it was?")) setText(this.editor, source);
      this.editor.focus();
    });
    this.reset.hidden = true;
    const helping = exercise ? this.addHelp() : [];
    this.code.after(box("ft-buttons", button(exercise ? "Check" : "Run", () => this.run()), this.edit, ...helping, this.reset, this.note));
    this.output.setAttribute("aria-live", "polite");
    this.restore();
    addEventListener("storage", ({ key }) => key === this.key && this.restore()); // from another tab
    if (exercise || !source.trim()) this.openEditor();
  }

  addHelp() {
    const { hints, solution } = this.entry, given = box("ft-hints"), worked = element("div", { hidden: true, innerHTML: solution });
    const hint = button("Hint", () => {
      const number = given.children.length + 1;
      given.append(element("div", { innerHTML: hints[number - 1].replace("<p>", `<p><b>Hint ${number} of ${hints.length}.</b> `) }));
      if (number === hints.length) hint.nextSibling.focus({ preventScroll: true });
      hint.disabled = number === hints.length;
    });
    this.output.before(element("div", { className: "ft-helping", "aria-live": "polite" }, given, worked));
    return [hint, button("Solution", () => (worked.hidden = !worked.hidden))];
  }

  openEditor() {
    const label = `${this.entry.exercise ? "Your answer" : "Code"}. ${KEYS}`;
    this.editor ??= editorIn(this.code, this.text, { label, onChange: (text) => this.keep(text), onRun: () => this.run() });
    this.edit.hidden = true;
    this.note.textContent ||= KEYS;
    return this.editor;
  }

  restore() {
    try {
      const kept = localStorage.getItem(this.key) ?? this.entry.source;
      this.isRestoring = true;
      if (kept !== this.text) setText(this.openEditor(), kept);
    } catch {
      // `keep` will say so, once there is something to lose.
    }
    this.isRestoring = false;
  }

  keep(text) {
    this.text = text;
    this.reset.hidden = !this.isEdited;
    if (this.isRestoring) return;
    warmUp();
    try {
      if (this.isEdited) localStorage.setItem(this.key, text);
      else localStorage.removeItem(this.key);
    } catch {
      this.note.replaceChildren(box("ft-alert", UNSAVED));
    }
  }

  async run() {
    if (this.output.ariaBusy === "true") return;
    this.output.ariaBusy = "true";
    this.views.splice(0).forEach((end) => end());
    this.output.replaceChildren();
    const recipe = () => ({ cells: this.cells.map(({ text }) => text), number: this.cells.indexOf(this) });
    const show = ({ html, view }) => {
      const place = this.output.appendChild(element("div", { innerHTML: html ?? "" }));
      if (view) this.views.push(showView(place, view, this.key, recipe));
    };
    await call(["run", recipe()], show, this.entry.exercise && PATIENCE).catch(({ message }) => this.output.append(box("ft-alert", message)));
    if (!this.output.children.length) this.output.append(box("ft-note", "Done. It shows nothing."));
    this.output.ariaBusy = "false";
  }
}
