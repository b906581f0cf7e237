import { Camera } from "./camera.js";
import { element, isCalm, isOnSlide } from "./common.js";
import { Painter, TYPE, cardFor } from "./painter.js";
import { pathTo } from "./replay.js";

const READABLE = 0.7; // the least zoom for cards that the learner must read
const SMALL_TYPE = 0.87; // on a slide, a card's text is at least this share of the view's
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
    this.showWholeTree();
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
    return new Camera([this.node.clientWidth, this.node.clientHeight], [w, h], cell, this.onSlide ? this.readable : undefined);
  }

  resized() {
    const size = [this.node.clientWidth, this.node.clientHeight];
    if (!this.moment || !size[0] || String(size) === String(this.camera?.size)) return;
    this.showWholeTree();
    const type = parseFloat(getComputedStyle(this.node).fontSize);
    this.onSlide = isOnSlide(this.node);
    this.readable = this.onSlide ? (SMALL_TYPE * type) / TYPE : READABLE;
    const [upright, sideways] = [false, true].map((way) => this.layOut(way).fitOf(this.points));
    const camera = (this.camera = this.layOut(Boolean(this.onNode) && sideways > upright));
    const [largest, comfortable] = this.onSlide ? [2.2 * this.readable, 1.02 * this.readable] : [1.5, 0.85];
    camera.frame(this.points, this.onNode || this.onSlide ? largest : 0.3);
    if (this.onNode && camera.scale < Math.max(0.8, this.readable)) {
      // Too large to read at once: start at the root, and follow the search.
      camera.zoom = Array(2).fill(Math.min(comfortable, size[1] / (3 * camera.card[1])));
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
    this.showWholeTree();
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
    if (!this.points[left] || this.share === 1) return to;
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
    this.showWholeTree();
    const { camera, selected, choices, readable, moment: { nodes, event, current } } = this;
    const pointsOf = (some) => some.filter(Boolean).map((node) => this.pointOf(node));
    if (selected && camera.shows(this.pointOf(selected))) return;
    camera.unfold(this.pointOf(event.node));
    const isMoved = event.moved.size || event.kind === "reopen";
    const isCramped = this.onSlide && !selected && camera.fitOf(this.points) < readable;
    if (isCramped) {
      if (isMoved && !choices.length && !this.moment.tags) return this.showRivalPaths(event.node.left.at(-1));
      // While the tree is young, it fills the screen.
      if (camera.fitOf(pointsOf(nodes)) >= readable) return camera.frame(pointsOf(nodes), 1.7 * readable);
      if (camera.scale > 1.1 * readable || camera.scale < readable) camera.zoomBy((1.02 * readable) / camera.scale, this.onScreen(event.node));
    }
    if (this.moment.tags && !selected) {
      camera.focus(pointsOf([...this.moment.tags.keys()].flatMap((node) => [node, nodes[node.parent]])), readable);
    } else if (choices.length) {
      const frontier = pointsOf(nodes.filter((node) => node.waiting || node === current || node === selected));
      // On a slide, cards must not shrink. A few that include a right one will do, as the list has them all.
      const few = pointsOf([...choices, selected ?? current].toSpliced(1, 0, selected));
      while (this.onSlide && few.length > 1 && !camera.canShow(few, readable)) few.pop();
      camera.focus(camera.fitOf(frontier) >= readable ? frontier : few, readable);
    } else if (selected) {
      camera.reveal(this.pointOf(selected));
    } else if (isMoved) {
      const old = event.node.left.at(-1);
      camera.focus([this.points[old.place], ...pointsOf([nodes[old.parent], nodes[event.node.parent], event.node])], readable);
    } else pointsOf([current, event.node]).forEach((point) => camera.reveal(point));
    if (isCramped && !camera.isFolded) camera.fill(pointsOf(nodes));
  }

  /** Show only the old way to a re-parented node and the new, side by side, as far back as there is room. */
  showRivalPaths(old) {
    const { camera, points, sideways, readable, moment } = this, [w, h] = camera.card, cell = [w + 18, h + 50];
    const placesTo = (node) => pathTo(moment, node).map((each) => each.place);
    const ways = [[...placesTo(moment.nodes[old.parent]), old.place], placesTo(moment.event.node)];
    const shared = ways[0].filter((place) => ways[1].includes(place)).length;
    const room = 1 + Math.floor((camera.size[0] / readable - w - 40) / cell[0]);
    this.wholeTree = { camera, points, sideways };
    Object.assign(this, { camera: new Camera(camera.size, camera.card, cell, camera.cardsFrom), points: [], sideways: true });
    const depths = Math.max(...ways.map((way) => way.length)) - shared + 1, fits = depths <= room;
    ways.forEach((way, lane) => {
      const from = fits ? shared - 1 : Math.max(shared, way.length - room);
      way.slice(from).forEach((place, column) => (this.points[place] = [column * cell[0], (fits && !column ? 0.5 : lane) * cell[1]]));
    });
    this.camera.frame(Object.values(this.points), 2 * readable);
  }

  showWholeTree() {
    Object.assign(this, this.wholeTree, { wholeTree: null });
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
    return nodes.filter((node) => this.pointOf(node) && !this.camera.hides(this.pointOf(node)));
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
    const painter = new Painter(this.node, camera, search, this.sideways, this.onSlide), { muted, reparent, marked, panel, warning } = painter.colours;
    const shown = this.unfolded(nodes), moved = shown.filter((node) => node.left.length);
    const path = new Set((selected ? [selected] : ends).flatMap((end) => pathTo(this.moment, end)));
    const between = (...pair) => pair.map((node) => this.onScreen(node));
    const edgesTo = (some) => some.filter((node) => node.parent !== null && this.pointOf(nodes[node.parent])).map((node) => between(nodes[node.parent], node));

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
    if (this.onNode && event.moved.size && this.pointOf(nodes[event.node.parent])) {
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
      for (const old of node.left.filter((old) => points[old.place] && points[old.parentPlace] && !camera.hides(points[old.place]))) {
        const isFresh = (event.moved.size || event.kind === "reopen") && old === event.node.left.at(-1), at = camera.project(points[old.place]);
        painter.faded(isFresh ? 1 - FAINT * this.share : FAINT, () => {
          painter.edges([[camera.project(points[old.parentPlace]), at]], painter.colours.reparent, 2, [4, 4]);
          painter.vacancy(at, old.score);
        });
      }
    }
  }
}
