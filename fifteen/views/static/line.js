// A view's line to its kernel, and the browser's memory of the learner's place and work.
import { saveNotebook, withSecondChances } from "./outputs.js";

const PLACES = "fifteen-views", MOST_PLACES = 60;
const LOST = "This view has lost its kernel. Run its cell again.";

/** A widget whose `render` is given the line in place of anywidget's model. */
export function connected(render) {
  const inNotebook = withSecondChances(async ({ model, el }) => {
    const widget = await model.widget_manager.get_model(model.get("line_id")).catch(() => null);
    if (!widget) return void el.append(LOST);
    const line = new Line(widget, "localStorage", () => saveNotebook(model)), dispose = render(el, line);
    return () => {
      widget.off(null, null, line);
      dispose?.();
    };
  });
  /** In exported slides. They remember only until the tab is closed, so a rehearsal leaves no trace. */
  function withoutKernel(el, model_id, showing) {
    render(el, new Line({ model_id, get: (name) => (name === "showing" ? showing : model_id), on() {} }, "sessionStorage"));
  }
  /** In the book, whose Python has no matplotlib. `widget` acts as a notebook's does. */
  const inPage = (el, widget) => render(el, Object.assign(new Line(widget, "localStorage"), { savesPictures: false }));
  return Object.assign(inNotebook, { withoutKernel, inPage });
}

class Line {
  constructor(widget, storage, onFirstWork = null) {
    Object.assign(this, { widget, storage, onFirstWork, waiting: new Map(), hasKernel: Boolean(widget.send), savesPictures: true });
    this.workKey = `fifteen-work ${widget.get("work_key")}`;
    widget.on("msg:custom", (reply) => this.waiting.get(reply.id)?.(reply), this);
    widget.on("comm_live_update comm:close", () => widget.comm_live || this.waiting.forEach((end) => end({ error: LOST })), this);
  }

  get showing() {
    return this.widget.get("showing");
  }

  /** Call `show` with the state now, and whenever the kernel changes it. It is also given what was remembered. */
  follow(show) {
    this.widget.on("change:showing", () => show(this.showing, null), this);
    const remembered = this.read(PLACES)?.[this.widget.model_id];
    show(this.showing, remembered?.serial === this.showing.serial ? remembered : null);
  }

  /** The kernel's reply. Any change that it made has been shown by then. */
  async call(name, args) {
    const id = Math.random().toString(36).slice(2);
    const reply = await new Promise((resolve) => {
      this.waiting.set(id, resolve);
      try {
        if (!this.widget.comm_live) throw new Error(LOST);
        this.widget.send({ id, name, arguments: args });
      } catch {
        resolve({ error: LOST });
      }
    });
    this.waiting.delete(id);
    await this.widget.state_change;
    return reply;
  }

  /** Keep a place in this very view, such as the step, for after a reload. */
  remember(place) {
    const id = this.widget.model_id, others = Object.entries(this.read(PLACES) ?? {}).filter(([other]) => other !== id);
    this.write(PLACES, Object.fromEntries([...others, [id, { ...place, serial: this.showing.serial }]].slice(-MOST_PLACES)));
  }

  /** The work that was last kept in this cell, if any, and whether that was in an earlier view. */
  get kept() {
    const { work, view } = this.read(this.workKey) ?? {};
    return { work, isFromBefore: view !== this.widget.model_id };
  }

  /** Keep the learner's work, for this view and the next that its cell makes. It needs no kernel. */
  keep(work) {
    this.write(this.workKey, { work, view: this.widget.model_id });
    this.onFirstWork?.();
    this.onFirstWork = null;
  }

  read(key) {
    try {
      return JSON.parse(window[this.storage].getItem(key));
    } catch {
      return null;
    }
  }

  write(key, value) {
    try {
      window[this.storage].setItem(key, JSON.stringify(value));
    } catch {
      // A page without storage only forgets.
    }
  }
}
