import { Camera } from "./camera.js";
import { element, isCalm, isOnSlide } from "./common.js";
import { GAPS, Painter, TYPE, cardFor } from "./painter.js";
import { ASIDE, pathTo, replay, stepsAround } from "./replay.js";

const READABLE = 0.7; // the least zoom for cards that the learner must read
const SMALL_TYPE = 0.87; // on a slide, a card's text is at least this share of the view's
const PAUSE = 250, SLIDE = 650; // milliseconds: first the old place is seen, and then the node moves
const SMALL_TREE = 30; // places; to be seen whole, such a tree may have smaller cards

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

  /** Take another search. If the tree is too large to be shown whole, an `anchor` in both stays where it is. */
  load(search, anchor = null) {
    this.anchorSpot = anchor && this.camera && this.onScreen(anchor);
    Object.assign(this, { search, moment: null, camera: null, stage: null, fitted: null, wholeTree: null });
  }

  /** Some places as points, with a camera for them. They serve `until` a step. */
  layOut({ places, until = Infinity }, sideways) {
    const card = cardFor(this.search), cell = card.map((side, axis) => side + GAPS[+!sideways][axis]);
    const points = places.map(([x, depth]) => (sideways ? [depth * cell[0], x * cell[1]] : [x * cell[0], depth * cell[1]]));
    const camera = new Camera([this.node.clientWidth, this.node.clientHeight], card, cell);
    return { until, points, sideways, camera, fit: camera.fitOf(points) };
  }

  /** The layouts in which the growing tree is seen whole, for as long as it can be read: in large cards at first. */
  wholeStages(sideways) {
    const zooms = this.onSlide ? [1, 0.83, 0.66].map((share) => share * this.readable) : [0.95, 0.62];
    const all = [...this.search.young, this.search].map((tree) => this.layOut(tree, sideways));
    const stages = zooms.map((zoom) => all.findLast(({ fit, points }) => fit >= zoom && (fit >= this.readable || points.length <= SMALL_TREE)));
    return stages.filter(Boolean).map((stage) => ({ ...stage, isWhole: true }));
  }

  resized() {
    const size = [this.node.clientWidth, this.node.clientHeight];
    if (!this.moment || !size[0] || String(size) === String(this.camera?.size)) return;
    const type = parseFloat(getComputedStyle(this.node).fontSize);
    this.onSlide = isOnSlide(this.node);
    this.readable = this.onSlide ? (SMALL_TYPE * type) / TYPE : READABLE;
    const [upright, sideways] = [false, true].map((way) => (this.onNode ? this.wholeStages(way) : []));
    const [last, lastSideways] = [upright, sideways].map((stages) => stages.at(-1) ?? { points: [], until: 0 });
    // The pictures in the chapters are upright, so a tree lies on its side only for a clear gain.
    const isSideways = lastSideways.until === Infinity ? !(last.until === Infinity && last.fit >= lastSideways.fit) : lastSideways.points.length > 1.5 * last.points.length;
    this.stages = [...(isSideways ? sideways : upright), this.layOut(this.search, isSideways)];
    Object.assign(this, { stage: null, fitted: null, wholeTree: null });
    this.enterStage();
    this.show(this.moment, this.selected, this.choices);
  }

  /** Take the layout that suits this step. Within one, no card ever changes its place by itself. */
  enterStage() {
    const { step, current, nodes } = this.moment;
    if (step > this.fitted?.until) this.fitted = null;
    const stage = this.fitted ?? this.stages.find(({ until }) => step <= until), { camera, points, sideways } = stage;
    if (stage === this.stage) return;
    Object.assign(this, { stage, camera, points, sideways });
    camera.folds = [[], []];
    if (stage.isWhole) return camera.frame(points, this.onSlide ? 2.2 * this.readable : 1.5);
    if (this.onSlide) camera.cardsFrom = this.readable;
    if (!this.onNode) return camera.frame(points, this.onSlide ? 2.2 * this.readable : 0.3);
    camera.zoom = Array(2).fill(Math.min(this.onSlide ? 1.02 * this.readable : 0.85, camera.size[1] / (3 * camera.card[1])));
    camera.pin(this.pointOf(current ?? nodes[0]), this.anchorSpot || camera.size.map((side) => side / 2));
    if (!this.anchorSpot) camera.fill(Object.values(nodes).map((node) => this.pointOf(node)));
    this.anchorSpot = null;
  }

  /** Change the camera, if there is one yet. */
  aim(change) {
    if (!this.camera) return;
    change(this.camera);
    this.draw();
  }

  fit() {
    if (!this.camera) return;
    const { step } = this.moment, tree = this.search.young.find(({ until }) => step <= until) ?? { places: this.search.places, until: step };
    this.showWholeTree();
    this.fitted = { ...this.layOut(tree, this.sideways), isWhole: true };
    this.enterStage();
    this.aim((camera) => camera.frame(Object.values(this.moment.nodes).map((node) => this.pointOf(node)), 2.2 * this.readable));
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
    this.showWholeTree();
    this.enterStage();
    if (this.onNode) this.follow();
    this.draw();
  }

  /** Bring into sight what this step is about. All the steps of one expansion share one picture. */
  follow() {
    const { camera, selected, choices, readable, search, moment } = this, { nodes, event, current, tags } = moment;
    const pointsOf = (some) => some.filter(Boolean).map((node) => this.pointOf(node));
    const reveal = (points) => {
      camera.unfold(points.at(-1));
      points.forEach((point) => camera.reveal(point));
    };
    if (selected || this.stage.isWhole) return camera.shows(this.pointOf(selected ?? event.node)) || reveal(pointsOf([selected ?? event.node]));
    const rivals = this.withTwoPaths();
    if (tags || rivals.length) {
      const named = [...(tags?.keys() ?? []), ...rivals], cards = named.flatMap((node) => [node, nodes[node.parent]]);
      if (named.every((node) => node === rivals[0])) return this.showRivalPaths(moment, rivals[0], rivals[0].shorter);
      const copies = rivals.flatMap(({ shorter }) => [this.points[shorter.place], this.points[shorter.parentPlace]]);
      return camera.focus([...pointsOf(cards), ...copies], readable);
    }
    if (choices.length) {
      const frontier = pointsOf(nodes.filter((node) => node.waiting || node === current));
      // On a slide, cards must not shrink. A few that include a right one will do, as the list has them all.
      const few = pointsOf([...choices, current]);
      while (this.onSlide && few.length > 1 && !camera.canShow(few, readable)) few.pop();
      return camera.focus(new Camera(camera.size, camera.card, camera.cell).fitOf(frontier) >= readable ? frontier : few, readable);
    }
    const steps = stepsAround(search, moment.step), kindAt = (step) => search.events[step - 1][0];
    const children = steps.filter((step) => kindAt(step) === "generate").map((step) => this.points[search.placings[step - 1][0][1]]);
    const moves = steps.filter((step) => kindAt(step) === "re-parent");
    const moveAt = moves.find((step) => step >= moment.step - (event.kind === "reopen")) ?? moves.at(-1);
    const after = event.moved.size ? moment : moveAt && replay(search, moveAt);
    if (after && this.onSlide) return this.showRivalPaths(after, after.event.node, after.event.node.left.at(-1));
    if (after) {
      const { node } = after.event, old = node.left.at(-1);
      const ends = [...pointsOf([after.nodes[node.parent], node, after.nodes[old.parent]]), this.points[old.place]];
      return camera.focus(camera.canShow([...ends, ...children], readable) ? [...ends, ...children] : ends, readable);
    }
    const needed = pointsOf([current, event.kind !== "duplicate" && event.node]), wanted = event.kind === "expand" ? [...children, ...needed] : needed;
    if (!camera.showsAll(wanted)) reveal([...children, ...needed]);
  }

  /** Whether the copy of a node, at the end of a shorter path, is part of the picture. */
  hasCopy({ shorter }) {
    return shorter && this.points[shorter.place] && this.moment.nodes[shorter.parent].place === shorter.parentPlace;
  }

  /** The nodes of which this step says that a shorter path leads to them. */
  withTwoPaths() {
    const { event, tags } = this.moment, named = tags ? [...tags.keys()] : ASIDE.includes(event.kind) ? [event.node] : [];
    return this.onNode ? named.filter((node) => this.hasCopy(node)) : [];
  }

  /** Show only the way to a node and the way to its `other` place, side by side, as far back as there is room. */
  showRivalPaths(moment, node, other) {
    const { camera, points, sideways, readable } = this, [w, h] = camera.card, cell = [w + 18, h + 50];
    const placesTo = (end) => pathTo(moment, end).map((each) => each.place);
    const ways = [[...placesTo(moment.nodes[other.parent]), other.place], placesTo(node)];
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
    this.paintShorterPaths(painter, edgesTo);
    painter.edges(edgesTo(moved), reparent, 3);
    if (event.kind === "duplicate" && this.pointOf(event.node)) painter.edges([between(current, event.node)], marked, 4, [2, 3]);
    if (this.onNode && this.pointOf(selected ?? event.node)) painter.ring(this.onScreen(selected ?? event.node));
    // What slides is painted last, so that it passes over the rest.
    const layers = [shown.filter((node) => !event.moved.has(node)), shown.filter((node) => event.moved.has(node))];
    layers.flat().forEach((node) => painter.node(node, this.onScreen(node), path.has(node)));
    if (this.onNode && event.moved.size && this.pointOf(nodes[event.node.parent])) {
      painter.tag("old parent", this.onScreen(nodes[event.node.left.at(-1).parent]), reparent, true);
      painter.tag("new parent", this.onScreen(nodes[event.node.parent]), reparent, true);
    }
    for (const node of this.withTwoPaths()) {
      const isRefused = node.shorter.kind === "not taken";
      painter.tag(isRefused ? "not taken" : "shorter", camera.project(this.points[node.shorter.place]), painter.colours.shorter);
      if (isRefused && !this.moment.tags) painter.tag("kept", this.onScreen(node), warning);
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

  /** Each shorter edge, with a copy of its node. Where a step is about one, both paths are traced from the root. */
  paintShorterPaths(painter, edgesTo) {
    const { camera, points, moment } = this, { shorter, warning } = painter.colours;
    for (const node of this.withTwoPaths()) {
      const [long, short] = [node, moment.nodes[node.shorter.parent]].map((end) => this.unfolded(pathTo(moment, end)));
      painter.edges(edgesTo(long.filter((each) => !short.includes(each))), warning, 4);
      painter.edges(edgesTo(short.filter((each) => !long.includes(each))), shorter, 4);
    }
    for (const node of moment.nodes.filter((node) => this.hasCopy(node) && !camera.hides(points[node.shorter.place]))) {
      const [from, at] = [node.shorter.parentPlace, node.shorter.place].map((place) => camera.project(points[place]));
      painter.edges([[from, at]], shorter, 4, [5, 4]);
      painter.copy(node, at, shorter);
    }
  }

  /** The old edges, and the places that they led to. */
  paintVacancies(painter) {
    const { camera, points, moment: { nodes } } = this;
    for (const node of nodes.filter((node) => node.left.length)) {
      for (const old of node.left.filter((old) => points[old.place] && points[old.parentPlace] && !camera.hides(points[old.place]))) {
        const at = camera.project(points[old.place]);
        painter.edges([[camera.project(points[old.parentPlace]), at]], painter.colours.reparent, 2, [4, 4]);
        painter.vacancy(at, old.score);
      }
    }
  }
}
