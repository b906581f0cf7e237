// A view's line to its kernel, and its memory of where the learner was.

const MEMORY = "fifteen-views", MOST_REMEMBERED = 60;
const LOST = "This view has lost its kernel. Run its cell again.";

/** A widget whose `render` is given the line in place of anywidget's model. */
export const connected = (render) => ({
  async render({ model, el }) {
    const widget = await model.widget_manager.get_model(model.get("line_id")).catch(() => null);
    if (!widget) return void el.append(LOST);
    const line = new Line(widget), dispose = render(el, line);
    return () => {
      widget.off(null, null, line);
      dispose?.();
    };
  },
  /** In exported slides. They remember only until the tab is closed, so a rehearsal leaves no trace. */
  withoutKernel(el, model_id, showing) {
    render(el, new Line({ model_id, get: () => showing, on() {} }, "sessionStorage"));
  },
});

class Line {
  constructor(widget, storage = "localStorage") {
    Object.assign(this, { widget, storage, waiting: new Map(), hasKernel: Boolean(widget.send) });
    widget.on("msg:custom", (reply) => this.waiting.get(reply.id)?.(reply), this);
  }

  get showing() {
    return this.widget.get("showing");
  }

  /** Call `show` with the state now, and whenever the kernel changes it. It is also given what was remembered. */
  follow(show) {
    this.widget.on("change:showing", () => show(this.showing, null), this);
    const remembered = readMemory(this.storage)[this.widget.model_id];
    show(this.showing, remembered?.serial === this.showing.serial ? remembered : null);
  }

  /** The kernel's reply. Any change that it made has been shown by then. */
  async call(name, args) {
    const id = Math.random().toString(36).slice(2);
    const reply = await new Promise((resolve) => {
      this.waiting.set(id, resolve);
      try {
        this.widget.send({ id, name, arguments: args });
      } catch {
        resolve({ error: LOST });
      }
    });
    this.waiting.delete(id);
    await this.widget.state_change;
    return reply;
  }

  /** Keep what only the browser knows, such as the step, for after a reload. It needs no kernel. */
  remember(place) {
    const id = this.widget.model_id, others = Object.entries(readMemory(this.storage)).filter(([other]) => other !== id);
    const entries = [...others, [id, { ...place, serial: this.showing.serial }]].slice(-MOST_REMEMBERED);
    try {
      window[this.storage].setItem(MEMORY, JSON.stringify(Object.fromEntries(entries)));
    } catch {
      // A page without storage only forgets.
    }
  }
}

function readMemory(storage) {
  try {
    return JSON.parse(window[storage].getItem(MEMORY)) ?? {};
  } catch {
    return {};
  }
}
