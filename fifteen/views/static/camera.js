const CARDS_FROM = 0.42; // below this zoom a tile cannot be read, so nodes become dots
const FOLD = 22, MARGIN = 20; // pixels: what is left of a folded stretch, and the room for a card's tag
const AXES = [0, 1];

/** From the tree's plane to the canvas. To show nodes that lie far apart, it folds away what is between them. */
export class Camera {
  constructor(size, card, cell, cardsFrom = CARDS_FROM) {
    Object.assign(this, { size, card, cell, cardsFrom, zoom: [1, 1], shift: [0, 0], folds: [[], []] });
  }

  get scale() {
    return Math.min(...this.zoom);
  }

  get isFolded() {
    return this.folds.flat().length > 0;
  }

  project(point) {
    return this.folded(point).map((value, axis) => value * this.zoom[axis] + this.shift[axis]);
  }

  folded(point) {
    return point.map((value, axis) => {
      let lost = 0;
      for (const [low, high] of this.folds[axis]) {
        const from = low + this.cell[axis] / 2, length = high - low - this.cell[axis];
        lost += Math.max(0, Math.min(1, (value - from) / length)) * (length - FOLD);
      }
      return value - lost;
    });
  }

  hides(point) {
    return AXES.some((axis) => this.folds[axis].some(([low, high]) => low < point[axis] && point[axis] < high));
  }

  shows(point, margin = 0) {
    const isInside = (at, axis) => Math.min(at, this.size[axis] - at) >= (this.card[axis] / 2 + margin) * this.zoom[axis];
    return !this.hides(point) && this.project(point).every(isInside);
  }

  showsAll(points) {
    return points.every((point) => this.shows(point, MARGIN - 1));
  }

  /** Each fold, as a rectangle on the canvas. */
  creases() {
    return AXES.flatMap((axis) => this.folds[axis].map(([low]) => {
      const edge = low + this.cell[axis] / 2, at = this.project([edge, edge])[axis], width = FOLD * this.zoom[axis];
      return axis ? [0, at, this.size[0], width] : [at, 0, width, this.size[1]];
    }));
  }

  fold(points) {
    this.folds = AXES.map((axis) => {
      const values = points.map((point) => point[axis]).sort((a, b) => a - b);
      return values.slice(1).map((high, i) => [values[i], high]).filter(([low, high]) => high - low > this.cell[axis] + FOLD);
    });
  }

  /** Open all folds, while one point stays where it is. */
  unfold(point) {
    const at = this.project(point);
    this.folds = [[], []];
    this.pin(point, at);
  }

  pin(point, at) {
    this.pan(...this.project(point).map((now, axis) => at[axis] - now));
  }

  pan(dx, dy) {
    this.shift = [this.shift[0] + dx, this.shift[1] + dy];
  }

  zoomBy(factor, around) {
    const { zoom, shift } = this, least = this.scale * factor;
    if (least > 4 || (factor < 1 && least < 0.002)) return;
    // Dots may be stretched to fill the canvas; on the way in, the two scales grow together again.
    this.zoom = zoom.map((z) => (factor > 1 ? Math.max(least, Math.min(z, z * factor)) : z * factor));
    this.shift = shift.map((s, axis) => around[axis] - ((around[axis] - s) * this.zoom[axis]) / zoom[axis]);
  }

  spans(points) {
    const folded = points.map((point) => this.folded(point));
    return AXES.map((axis) => [Math.min(...folded.map((p) => p[axis])), Math.max(...folded.map((p) => p[axis]))]);
  }

  /** The zoom along each axis at which these points just fit. */
  zoomsFor(points) {
    return this.spans(points).map(([low, high], axis) => {
      const length = high - low + this.card[axis]; // tags stick out of a card, and grow with it
      return Math.min((this.size[axis] - MARGIN) / length, this.size[axis] / (length + 2 * MARGIN));
    });
  }

  fitOf(points) {
    return Math.min(...this.zoomsFor(points));
  }

  /** Put some points in the middle, as large as they fit. Dots are stretched to fill the canvas. */
  frame(points, largest = 1.5) {
    const zooms = this.zoomsFor(points).map((zoom) => Math.min(largest, zoom)), fits = Math.min(...zooms);
    this.zoom = fits >= this.cardsFrom ? [fits, fits] : zooms;
    this.shift = this.spans(points).map(([low, high], axis) => this.size[axis] / 2 - (this.zoom[axis] * (low + high)) / 2);
  }

  /** Pan as little as will bring a card into the picture. */
  reveal(point) {
    this.pan(...this.project(point).map((at, axis) => {
      const margin = Math.min(this.size[axis] / 2, (this.card[axis] * this.zoom[axis]) / 2 + MARGIN * Math.max(1, this.scale));
      return Math.max(0, margin - at) - Math.max(0, at - this.size[axis] + margin);
    }));
  }

  /** Pan so that no side of the canvas is empty while the opposite side cuts off some of these cards. */
  fill(points) {
    this.pan(...this.spans(points).map((ends, axis) => {
      const [low, high] = ends.map((end) => end * this.zoom[axis] + this.shift[axis]), margin = (this.card[axis] / 2 + MARGIN) * this.zoom[axis];
      const [before, after] = [low - margin, this.size[axis] - high - margin];
      return before + after > 0 ? (after - before) / 2 : Math.max(0, after) - Math.max(0, before);
    }));
  }

  /** Whether these cards can be seen together at a zoom, with folds if need be. */
  canShow(points, zoom) {
    const trial = new Camera(this.size, this.card, this.cell);
    trial.fold(points);
    return trial.fitOf(points) >= zoom;
  }

  /** Show all these cards, and at a `readable` zoom if any folding can do it. If they are in sight, hold still. */
  focus(points, readable) {
    if (this.scale >= readable && this.showsAll(points)) return;
    this.unfold(points[0]);
    if (this.fitOf(points) < readable) this.fold(points);
    this.cardsFrom = Math.min(this.cardsFrom, Math.max(CARDS_FROM, this.fitOf(points))); // small cards say more than dots
    if (this.isFolded || this.scale < readable || this.scale > this.fitOf(points)) this.frame(points, Math.max(this.scale, 1.3 * readable));
    else points.forEach((point) => this.reveal(point));
  }
}
