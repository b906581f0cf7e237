import { Camera } from "./camera.js";
import { element, isCalm } from "./common.js";
import { Painter, cardFor } from "./painter.js";
import { pathTo } from "./replay.js";

const READABLE = 0.7; // the least zoom for cards that the learner must read
const PAUSE = 250, SLIDE = 650; // milliseconds: first the old place is seen, and then the node moves
const FAINT = 0.35;

/** A search tree on a canvas. With `onNode`, it can be explored, and its camera follows the search. */
export class TreeCanvas {
  constructor(onNode = null) {
    this.node = element("canvas", { className: "ft-tree", role: "img", "aria-label": "The search tree" });
    this.node.locate = (id) => this.onScreen(this.moment.nodes[id]);
    this.node.tree = this;
    this.onNode = onNode;
    this.watchers = [new ResizeObserver(() => this.resized()), new MutationObserver(() => this.draw())];
    this.watchers[0].observe(this.node);
    this.watchers[1].observe(document.body, { attributeFilter: ["data-jp-theme-name", "data-jp-theme-light"] });
    if (onNode) this.listen();
  }

  dispose() {
    this.watchers.forEach((watcher) => watcher.disconnect());
    cancelAnimationFrame(this.nextFrame);
  }

  /** Take another search. If it shares a node with the last, that `anchor` stays where it is on the screen. */
  load(search, anchor = null) {
    const at = anchor && this.camera && this.onScreen(anchor);
    [this.search, this.moment] = [search, null];
    if (!at) return void (this.camera = null);
    this.layOut(this.sideways);
    this.camera.folds = [[], []];
    this.camera.pin(this.pointOf(anchor), at);
  }

  /** Turn places into points, and give a camera for them. */
  layOut(sideways) {
    const [w, h] = cardFor(this.search), cell = sideways ? [w + 30, h + 20] : [w + 16, h + 28];
    this.sideways = sideways;
    this.points = this.search.places.map(([x, depth]) => (sideways ? [depth * cell[0], x * cell[1]] : [x * cell[0], depth * cell[1]]));
    return new Camera([this.node.clientWidth, this.node.clientHeight], [w, h], cell);
  }

  resized() {
    const size = [this.node.clientWidth, this.node.clientHeight];
    if (!this.moment || !size[0] || String(size) === String(this.camera?.size)) return;
    const [upright, sideways] = [false, true].map((way) => this.layOut(way).fitOf(this.points));
    const camera = (this.camera = this.layOut(Boolean(this.onNode) && sideways > upright));
    camera.frame(this.points, this.onNode ? 1.5 : 0.3);
    this.enlarged = parseFloat(getComputedStyle(this.node).fontSize) / 14; // on a slide, cards grow with the type
    if (this.onNode && camera.scale < 0.8 * this.enlarged) {
      // Too large to read at once: start at the root, and follow the search.
      camera.zoom = Array(2).fill(Math.min(0.85 * this.enlarged, size[1] / (3 * camera.card[1])));
      camera.pin(this.points[0], this.sideways ? [camera.card[0], size[1] / 2] : [size[0] / 2, camera.card[1] * 0.8]);
    }
    this.show(this.moment, this.selected, this.choices);
  }

  /** Change the camera, if there is one yet. */
  aim(change) {
    if (!this.camera) return;
    change(this.camera);
    this.draw();
  }

  fit() {
    this.aim((camera) => {
      camera.unfold(this.points[0]);
      camera.frame(Object.values(this.moment.nodes).map((node) => this.pointOf(node)));
    });
  }

  zoom(factor, around = null) {
    this.aim((camera) => camera.zoomBy(factor, around ?? camera.size.map((side) => side / 2)));
  }

  pan(dx, dy) {
    this.aim((camera) => camera.pan(dx, dy));
  }

  pointOf(node) {
    return this.points[node.place];
  }

  /** Where a node is on the canvas. It may be on its way there. */
  onScreen(node) {
    const to = this.camera.project(this.pointOf(node)), left = this.moment?.event.moved.get(node);
    if (left === undefined || this.share === 1) return to;
    return this.camera.project(this.points[left]).map((from, axis) => from + this.share * (to[axis] - from));
  }

  /** `choices` are waiting nodes that the learner must be able to see. */
  show(moment, selected = null, choices = []) {
    if (moment !== this.moment) this.began = performance.now();
    Object.assign(this, { moment, selected, choices });
    if (!this.camera) return this.resized();
    if (this.onNode) this.follow();
    this.draw();
  }

  follow() {
    const { camera, selected, choices, moment: { nodes, event, current } } = this, readable = READABLE * this.enlarged;
    const pointsOf = (some) => some.filter(Boolean).map((node) => this.pointOf(node));
    if (selected && camera.shows(this.pointOf(selected))) return;
    camera.unfold(this.pointOf(event.node));
    if (this.moment.tags && !selected) {
      camera.focus(pointsOf([...this.moment.tags.keys()].flatMap((node) => [node, nodes[node.parent]])), readable);
    } else if (choices.length) {
      const frontier = pointsOf(nodes.filter((node) => node.waiting || node === current || node === selected));
      camera.focus(camera.fitOf(frontier) >= readable ? frontier : pointsOf([selected ?? current, ...choices]), readable);
    } else if (selected) {
      camera.reveal(this.pointOf(selected));
    } else if (event.moved.size || event.kind === "reopen") {
      const old = event.node.left.at(-1);
      camera.focus([this.points[old.place], ...pointsOf([nodes[old.parent], nodes[event.node.parent], event.node])], readable);
    } else pointsOf([current, event.node]).forEach((point) => camera.reveal(point));
  }

  listen() {
    let travelled = 0;
    this.node.onpointerdown = (event) => {
      travelled = 0;
      this.node.setPointerCapture(event.pointerId);
    };
    this.node.onpointermove = (event) => {
      if (!this.node.hasPointerCapture(event.pointerId)) return;
      travelled += Math.hypot(event.movementX, event.movementY);
      this.pan(event.movementX, event.movementY);
    };
    this.node.onclick = (event) => {
      if (travelled < 5 && event.detail < 2 && this.camera) this.onNode(this.nodeAt([event.offsetX, event.offsetY]));
    };
    this.node.addEventListener("wheel", (event) => {
      // Until the view has been clicked, the wheel scrolls the page.
      if (!this.node.closest(".ft-view").contains(document.activeElement)) return;
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 500), [event.offsetX, event.offsetY]);
    }, { passive: false });
  }

  unfolded(nodes) {
    return nodes.filter((node) => !this.camera.hides(this.pointOf(node)));
  }

  nodeAt(spot) {
    const reach = this.camera.card.map((side) => Math.max(8, (side * this.camera.scale) / 2));
    const away = (node) => Math.max(...this.onScreen(node).map((at, axis) => Math.abs(at - spot[axis]) / reach[axis]));
    const nearest = this.unfolded(this.moment.nodes).reduce((a, b) => (away(b) < away(a) ? b : a));
    return away(nearest) <= 1 ? nearest : null;
  }

  draw() {
    if (!this.camera || !this.moment) return;
    const { camera, search, selected, moment: { nodes, event, ends, current } } = this;
    this.advanceSlide();
    this.node.classList.toggle("ft-folded", camera.isFolded);
    const painter = new Painter(this.node, camera, search, this.sideways), { muted, reparent, marked, panel, warning } = painter.colours;
    const shown = this.unfolded(nodes), moved = shown.filter((node) => node.left.length);
    const path = new Set((selected ? [selected] : ends).flatMap((end) => pathTo(this.moment, end)));
    const between = (...pair) => pair.map((node) => this.onScreen(node));
    const edgesTo = (some) => some.filter((node) => node.parent !== null).map((node) => between(nodes[node.parent], node));

    camera.creases().forEach((crease) => painter.block(panel, ...crease));
    painter.edges(edgesTo(shown), muted, 1);
    painter.edges(edgesTo(shown.filter((node) => path.has(node))), search.colour, 6);
    if (ends.length === 2) painter.edges([between(...ends)], search.colour, 4, [4, 4]);
    this.paintVacancies(painter);
    painter.edges(edgesTo(moved), reparent, 3);
    if (event.kind === "duplicate") painter.edges([between(current, event.node)], marked, 4, [2, 3]);
    if (this.onNode) painter.ring(this.onScreen(selected ?? event.node));
    // What slides is painted last, so that it passes over the rest.
    const layers = [shown.filter((node) => !event.moved.has(node)), shown.filter((node) => event.moved.has(node))];
    layers.flat().forEach((node) => painter.node(node, this.onScreen(node), path.has(node)));
    if (this.onNode && event.moved.size) {
      painter.tag("old parent", this.onScreen(nodes[event.node.left.at(-1).parent]));
      painter.tag("new parent", this.onScreen(nodes[event.node.parent]));
    }
    this.moment.tags?.forEach((words, node) => painter.tag(words, this.onScreen(node), warning));
  }

  /** Work out how far a re-parented node has come, from 0 to 1, and keep it moving. */
  advanceSlide() {
    const slides = this.onNode && this.moment.event.moved.size && !isCalm();
    const time = slides ? Math.max(0, Math.min(1, (performance.now() - this.began - PAUSE) / SLIDE)) : 1;
    this.share = time * time * (3 - 2 * time);
    cancelAnimationFrame(this.nextFrame);
    if (time < 1) this.nextFrame = requestAnimationFrame(() => this.draw());
  }

  /** The old edges, and the places that they led to. */
  paintVacancies(painter) {
    const { camera, points, moment: { nodes, event } } = this;
    for (const node of nodes.filter((node) => node.left.length)) {
      for (const old of node.left.filter((old) => !camera.hides(points[old.place]))) {
        const isFresh = event.moved.size && old === event.node.left.at(-1), at = camera.project(points[old.place]);
        painter.faded(isFresh ? 1 - FAINT * this.share : FAINT, () => {
          painter.edges([[camera.project(points[old.parentPlace]), at]], painter.colours.reparent, 2, [4, 4]);
          painter.vacancy(at, old.score);
        });
      }
    }
  }
}
