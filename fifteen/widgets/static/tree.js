import { element } from "./common.js";
import { pathTo } from "./replay.js";

const CELL = 16, LINE = 19, LABEL = 17; // pixels at a zoom of 1
const CARDS_FROM = 0.42; // below this zoom a tile cannot be read, so nodes become dots
const COLOURS = ["ink", "muted", "paper", "tile", "tray", "tile-ink", "marked", "reparent"];

/** A search tree on a canvas. Nodes never move; only the camera does. */
export class TreeCanvas {
  constructor(onNode = null) {
    this.node = element("canvas", { className: "ft-tree", role: "img", "aria-label": "The search tree" });
    this.node.locate = (id) => this.onScreen(id);
    this.onNode = onNode;
    this.watchers = [new ResizeObserver(() => this.resized()), new MutationObserver(() => this.draw())];
    this.watchers[0].observe(this.node);
    this.watchers[1].observe(document.body, { attributeFilter: ["data-jp-theme-name", "data-jp-theme-light"] });
    if (onNode) this.listen();
  }

  dispose() {
    this.watchers.forEach((watcher) => watcher.disconnect());
  }

  load(search, keepCamera = false) {
    this.search = search;
    const [first] = search.states;
    const most = (things, measure) => things.reduce((best, thing) => Math.max(best, measure(thing)), 0);
    const texts = search.cols ? [] : search.states.map((state) => state.split("\n"));
    const face = search.cols
      ? [search.cols * CELL, (first.length / search.cols) * CELL]
      : [11 * most(texts.flat(), (line) => line.length) + 22, LINE * most(texts, (lines) => lines.length) + 11];
    this.card = [Math.max(face[0], 44, 8 * most(search.scores, (score) => score.card.length)) + 6, face[1] + LABEL + 4];
    this.moment = null;
    if (keepCamera) this.place();
    else this.size = null;
  }

  place() {
    const [w, h] = this.card;
    this.points = this.search.places.map(([x, depth]) => (this.sideways ? [depth * (w + 30), x * (h + 14)] : [x * (w + 16), depth * (h + 28)]));
  }

  resized() {
    const size = [this.node.clientWidth, this.node.clientHeight];
    if (!this.moment || !size[0] || String(size) === String(this.size)) return;
    this.size = size;
    const zooms = [false, true].map((sideways) => {
      this.sideways = sideways;
      this.place();
      return this.frame(this.points);
    });
    this.sideways = Boolean(this.onNode) && zooms[1] > zooms[0];
    this.place();
    const whole = this.frame(this.points, !this.onNode);
    this.enlarged = parseFloat(getComputedStyle(this.node).fontSize) / 14; // on a slide, cards grow with the type
    if (this.onNode && whole < 0.8 * this.enlarged) {
      // Too large to read at once: start at the root, and follow the search.
      const zoom = Math.min(0.85 * this.enlarged, size[1] / (3 * this.card[1])), [x, y] = this.points[0];
      const root = this.sideways ? [this.card[0], size[1] / 2] : [size[0] / 2, this.card[1] * 0.8];
      this.camera = { zoom: [zoom, zoom], shift: [root[0] - x * zoom, root[1] - y * zoom] };
    }
    this.show(this.moment, this.selected);
  }

  /** Aim the camera at some points, and give the zoom that fits them. */
  frame(points, stretch = false) {
    const spans = [0, 1].map((axis) => [Math.min(...points.map((p) => p[axis])), Math.max(...points.map((p) => p[axis]))]);
    let zoom = spans.map(([low, high], axis) => Math.min(stretch ? 0.3 : 1.5, (this.size[axis] - 20) / (high - low + this.card[axis])));
    const fits = Math.min(...zoom);
    if (!stretch && fits >= CARDS_FROM) zoom = [fits, fits];
    this.camera = { zoom, shift: spans.map(([low, high], axis) => this.size[axis] / 2 - (zoom[axis] * (low + high)) / 2) };
    return fits;
  }

  fit() {
    if (!this.size) return;
    this.frame(this.points.filter((_, id) => this.moment.nodes[id]));
    this.draw();
  }

  zoom(factor, around = this.size?.map((side) => side / 2)) {
    if (!this.size) return;
    const { zoom, shift } = this.camera, least = Math.min(...zoom) * factor;
    if (least > 4 || (factor < 1 && least < 0.002)) return;
    // Dots may be stretched to fill the canvas; on the way in, the two scales grow together again.
    const next = zoom.map((z) => (factor > 1 ? Math.max(least, Math.min(z, z * factor)) : z * factor));
    this.camera = { zoom: next, shift: shift.map((s, axis) => around[axis] - ((around[axis] - s) * next[axis]) / zoom[axis]) };
    this.draw();
  }

  pan(dx, dy) {
    if (!this.size) return;
    this.camera.shift = [this.camera.shift[0] + dx, this.camera.shift[1] + dy];
    this.draw();
  }

  onScreen(id) {
    return this.points[id].map((value, axis) => value * this.camera.zoom[axis] + this.camera.shift[axis]);
  }

  show(moment, selected = null) {
    [this.moment, this.selected] = [moment, selected];
    if (!this.size) return this.resized();
    if (this.onNode) {
      const { event, current } = moment;
      const wanted = selected ? [selected.id] : [event.node.oldParents.at(-1), current?.id, event.node.id];
      const ids = wanted.filter((id) => id !== undefined);
      ids.forEach((id) => this.reveal(id));
      // A re-parenting makes sense only when both parents are in the picture.
      if (event.kind === "re-parent" && !selected) this.zoomOutTo(ids);
    }
    this.draw();
  }

  zoomOutTo(ids, least = 0) {
    const before = this.camera, fits = this.frame(ids.map((id) => this.points[id]));
    if (fits >= Math.min(...before.zoom) || fits < least) this.camera = before;
    if (fits >= least) ids.forEach((id) => this.reveal(id));
  }

  /** Bring all the choices into the picture, if they can still be read. */
  showFrontier() {
    const waiting = this.moment.nodes.filter((node) => node.waiting);
    if (this.size && waiting.length) this.zoomOutTo(waiting.map((node) => node.id), 0.6 * this.enlarged);
    this.draw();
  }

  reveal(id) {
    this.onScreen(id).forEach((at, axis) => {
      const margin = Math.min(this.size[axis] / 2, (this.card[axis] * this.camera.zoom[axis]) / 2 + 9);
      this.camera.shift[axis] += Math.max(0, margin - at) - Math.max(0, at - this.size[axis] + margin);
    });
  }

  listen() {
    let travelled = null;
    this.node.onpointerdown = (event) => {
      travelled = 0;
      this.node.setPointerCapture(event.pointerId);
    };
    this.node.onpointermove = (event) => {
      if (travelled === null) return;
      travelled += Math.hypot(event.movementX, event.movementY);
      this.pan(event.movementX, event.movementY);
    };
    this.node.onpointercancel = () => (travelled = null);
    this.node.onpointerup = (event) => {
      if (travelled !== null && travelled < 5 && this.size) this.onNode(this.nodeAt(event.offsetX, event.offsetY));
      travelled = null;
    };
    this.node.addEventListener("wheel", (event) => {
      // Until the view has been clicked, the wheel scrolls the page.
      if (!this.node.closest(".ft-view").contains(document.activeElement)) return;
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 500), [event.offsetX, event.offsetY]);
    }, { passive: false });
  }

  nodeAt(x, y) {
    const reach = this.card.map((side) => Math.max(8, (side * Math.min(...this.camera.zoom)) / 2));
    const away = (node) => Math.max(...this.onScreen(node.id).map((at, axis) => Math.abs(at - [x, y][axis]) / reach[axis]));
    const nearest = this.moment.nodes.reduce((a, b) => (away(b) < away(a) ? b : a));
    return away(nearest) <= 1 ? nearest : null;
  }

  draw() {
    if (!this.size || !this.moment) return;
    const ratio = window.devicePixelRatio, style = getComputedStyle(this.node);
    [this.node.width, this.node.height] = this.size.map((side) => side * ratio);
    const pen = (this.pen = this.node.getContext("2d"));
    this.colours = Object.fromEntries(COLOURS.map((name) => [name, style.getPropertyValue(`--ft-${name}`)]));
    pen.scale(ratio, ratio);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
    this.scale = Math.min(...this.camera.zoom);
    this.cards = this.scale >= CARDS_FROM;

    const { nodes, event, ends, current } = this.moment, { muted, reparent } = this.colours;
    const edgeTo = (node) => [node.parent, node.id], moved = nodes.filter((node) => node.oldParents.length);
    const path = (this.selected ? [this.selected] : ends).flatMap((end) => pathTo(this.moment, end)), thin = this.cards ? 1 : 0.5;
    const edgesOf = (some) => some.filter((node) => node.parent !== null).map(edgeTo);
    this.edges(edgesOf(nodes), muted, thin);
    this.edges(edgesOf(path), this.search.colour, 6 * thin);
    if (ends.length === 2) this.edges([ends.map((end) => end.id)], this.search.colour, 4 * thin, [4, 4]);
    this.edges(moved.flatMap((node) => node.oldParents.map((old) => [old, node.id])), reparent, 2 * thin, [4, 4]);
    this.edges(moved.map(edgeTo), reparent, 3 * thin);
    if (event.kind === "duplicate") this.edges([[current.id, event.node.id]], this.colours.marked, 4, [2, 3]);
    if (this.onNode) this.ring((this.selected ?? event.node).id);
    if (this.cards) nodes.forEach((node) => this.paintCard(node, path.includes(node)));
    else this.paintDots(nodes);
    if (event.kind === "re-parent") this.edges([edgeTo(event.node)], reparent, 3.5);
  }

  edges(pairs, colour, width, dashes = []) {
    const { pen } = this, along = this.sideways ? 0 : 1;
    pen.beginPath();
    for (const pair of pairs) {
      const [a, b] = pair.map((id) => this.onScreen(id));
      const axis = a[along] === b[along] ? 1 - along : along; // a new parent may be in the same layer
      const inset = this.cards ? (Math.sign(b[axis] - a[axis]) * this.card[axis] * this.scale) / 2 : 0;
      a[axis] += inset;
      b[axis] -= inset;
      pen.moveTo(...a);
      pen.lineTo(...b);
    }
    this.stroke(colour, width, dashes);
  }

  stroke(strokeStyle, lineWidth, dashes = []) {
    Object.assign(this.pen, { strokeStyle, lineWidth }).setLineDash(dashes);
    this.pen.stroke();
  }

  paintDots(nodes) {
    const { pen } = this, radius = Math.max(1.3, Math.min(5, this.scale * 16));
    for (const waiting of [true, false]) {
      pen.fillStyle = waiting ? this.colours.muted : this.colours.ink;
      const side = waiting ? radius : 2 * radius; // nodes that only wait are smaller
      for (const node of nodes.filter((node) => node.waiting === waiting)) {
        const [x, y] = this.onScreen(node.id);
        pen.fillRect(x - side / 2, y - side / 2, side, side);
      }
    }
  }

  paintCard(node, onPath) {
    const { pen, colours, search } = this, [x, y] = this.onScreen(node.id), [w, h] = this.card;
    if (x < -w * this.scale || y < -h * this.scale || x > this.size[0] + w * this.scale || y > this.size[1] + h * this.scale) return;
    const text = (words, at, size, colour, family = "sans-serif") => Object.assign(pen, { font: `600 ${size}px ${family}`, fillStyle: colour }).fillText(words, ...at);
    const block = (colour, ...rectangle) => Object.assign(pen, { fillStyle: colour }).fillRect(...rectangle);
    pen.save();
    pen.translate(x, y);
    pen.scale(this.scale, this.scale);
    block(colours.paper, -w / 2, -h / 2, w, h);
    pen.beginPath();
    pen.rect(-w / 2, -h / 2, w, h);
    const rim = node.oldParents.length ? colours.reparent : onPath ? search.colour : null;
    this.stroke(rim ?? colours.muted, rim ? 2.5 : 1, node.waiting ? [4, 3] : []);
    const state = search.states[node.id], top = -h / 2 + 3;
    if (search.cols) {
      const left = (-search.cols * CELL) / 2;
      state.forEach((tile, cell) => {
        const at = [left + (cell % search.cols) * CELL, top + Math.floor(cell / search.cols) * CELL];
        if (!tile || !node.waiting) block(tile ? colours.tile : colours.tray, at[0] + 0.5, at[1] + 0.5, CELL - 1, CELL - 1);
        if (tile) text(tile, [at[0] + CELL / 2, at[1] + CELL / 2 + 1], state.length > 10 ? 10 : 13, node.waiting ? colours.ink : colours["tile-ink"]);
      });
    } else {
      const lines = state.split("\n"), width = Math.max(...lines.map((line) => line.length));
      lines.forEach((line, row) => text(line.padEnd(width), [0, top + 16 + row * LINE], 18, colours.ink, lines.length > 1 ? "monospace" : undefined));
    }
    text(node.score.card, [0, h / 2 - 9], 13, colours.ink);
    if (node.turn) {
      const width = 10 + 6 * String(node.turn).length;
      pen.beginPath();
      pen.roundRect(-w / 2 - width + 5, -h / 2 - 10, width, 15, 8);
      Object.assign(pen, { fillStyle: colours.ink }).fill();
      text(node.turn, [-w / 2 - width / 2 + 5, -h / 2 - 2], 10, colours.paper);
    }
    pen.restore();
  }

  ring(id) {
    const [x, y] = this.onScreen(id), [w, h] = this.card.map((side) => (this.cards ? side * this.scale + 9 : 12));
    this.pen.beginPath();
    this.pen.roundRect(x - w / 2, y - h / 2, w, h, 6);
    this.stroke(this.colours.marked, 3.5);
  }
}
