const CELL = 16, LINE = 19, LABEL = 17; // pixels at a zoom of 1
export const TYPE = 13; // of a score, and on a slide the smallest
export const GAPS = [[30, 21], [16, 24]]; // between cards, across and down: in a tree on its side, and in an upright one
const COLOURS = ["ink", "muted", "paper", "panel", "tile", "tray", "tile-ink", "marked", "reparent", "warning", "shorter"];

/** The width and the height of a card that any node of this search fits on. */
export function cardFor({ cols, states, scores }) {
  const most = (things, measure) => things.reduce((best, thing) => Math.max(best, measure(thing)), 0);
  const texts = cols ? [] : states.map((state) => state.split("\n"));
  const face = cols
    ? [cols * CELL, (states[0].length / cols) * CELL]
    : [11 * most(texts.flat(), (line) => line.length) + 22, LINE * most(texts, (lines) => lines.length) + 11];
  return [Math.max(face[0], 44, 8 * most(scores, (score) => score.card.length)) + 6, face[1] + LABEL + 4];
}

/** Wipes a canvas, and paints the parts of one frame on it. All points are the canvas's. */
export class Painter {
  constructor(canvas, { size, card, scale, cardsFrom }, search, sideways, onSlide) {
    const ratio = window.devicePixelRatio, style = getComputedStyle(canvas);
    [canvas.width, canvas.height] = size.map((side) => side * ratio);
    this.pen = Object.assign(canvas.getContext("2d"), { textAlign: "center", textBaseline: "middle" });
    this.pen.scale(ratio, ratio);
    this.colours = Object.fromEntries(COLOURS.map((name) => [name, style.getPropertyValue(`--ft-${name}`)]));
    Object.assign(this, { size, card, scale, search, along: sideways ? 0 : 1, cards: scale >= cardsFrom, smallest: onSlide ? TYPE : 0 });
  }

  stroke(strokeStyle, lineWidth, dashes = []) {
    Object.assign(this.pen, { strokeStyle, lineWidth }).setLineDash(dashes);
    this.pen.stroke();
  }

  text(words, at, size, colour, family = "sans-serif", widest = undefined) {
    Object.assign(this.pen, { font: `600 ${Math.max(size, this.smallest)}px ${family}`, fillStyle: colour }).fillText(words, ...at, widest);
  }

  block(colour, ...rectangle) {
    Object.assign(this.pen, { fillStyle: colour }).fillRect(...rectangle);
  }

  edges(pairs, colour, width, dashes = []) {
    const { pen, along } = this;
    pen.beginPath();
    for (const [[...a], [...b]] of pairs) {
      const axis = a[along] === b[along] ? 1 - along : along; // a duplicate may be in the same layer
      const inset = this.cards ? (Math.sign(b[axis] - a[axis]) * this.card[axis] * this.scale) / 2 : 0;
      a[axis] += inset;
      b[axis] -= inset;
      pen.moveTo(...a);
      pen.lineTo(...b);
    }
    this.stroke(colour, this.cards ? width : width / 2, dashes);
  }

  /** Nodes that only wait are smaller. */
  dot(node, [x, y]) {
    const side = Math.max(this.smallest ? 2 : 1.3, Math.min(this.smallest ? 7 : 5, this.scale * (this.smallest ? 28 : 16))) * (node.waiting ? 1 : 2);
    this.block(node.waiting ? this.colours.muted : this.colours.ink, x - side / 2, y - side / 2, side, side);
  }

  /** Paint in a card's own units, from its centre, unless it is out of sight. */
  onCard(at, paint) {
    const reach = this.card.map((side) => side * this.scale);
    if (!this.cards || at.some((value, axis) => value < -reach[axis] || value > this.size[axis] + reach[axis])) return;
    this.pen.save();
    this.pen.translate(...at);
    this.pen.scale(this.scale, this.scale);
    paint(...this.card);
    this.pen.restore();
  }

  rim(colour, width, dashes) {
    const [w, h] = this.card;
    this.block(this.colours.paper, -w / 2, -h / 2, w, h);
    this.pen.beginPath();
    this.pen.rect(-w / 2, -h / 2, w, h);
    this.stroke(colour, width, dashes);
  }

  node(node, at, onPath) {
    if (!this.cards) return this.dot(node, at);
    const { colours, search } = this, rim = node.left.length ? colours.reparent : onPath ? search.colour : null;
    this.onCard(at, (w, h) => {
      this.rim(rim ?? colours.muted, rim ? 2.5 : 1, node.waiting ? [4, 3] : []);
      this.face(node, h, node.waiting);
      this.text(node.score.card, [0, h / 2 - 9], 13, colours.ink);
      if (!node.turn) return;
      const size = Math.max(10, this.smallest), width = size * (1 + 0.6 * String(node.turn).length);
      this.pill(node.turn, [-w / 2 - width / 2 + 5, -h / 2 - 2], width, size, colours.ink);
    });
  }

  face(node, height, pale) {
    const state = this.search.states[node.id];
    if (this.search.cols) this.board(state, -height / 2 + 3, pale);
    else this.lines(state.split("\n"), -height / 2 + 19);
  }

  board(tiles, top, pale) {
    const { colours, search: { cols } } = this;
    tiles.forEach((tile, cell) => {
      const [x, y] = [((cell % cols) - cols / 2) * CELL, top + Math.floor(cell / cols) * CELL];
      if (!tile || !pale) this.block(tile ? colours.tile : colours.tray, x + 0.5, y + 0.5, CELL - 1, CELL - 1);
      if (tile) this.text(tile, [x + CELL / 2, y + CELL / 2 + 1], tiles.length > 10 ? 10 : 13, pale ? colours.ink : colours["tile-ink"], undefined, CELL - 3);
    });
  }

  lines(lines, top) {
    const width = Math.max(...lines.map((line) => line.length)), family = lines.length > 1 ? "monospace" : undefined;
    lines.forEach((line, row) => this.text(line.padEnd(width), [0, top + row * LINE], 18, this.colours.ink, family));
  }

  pill(words, [x, y], width, size, colour) {
    this.pen.beginPath();
    this.pen.roundRect(x - width / 2, y - size / 2 - 3, width, size + 5, 8);
    Object.assign(this.pen, { fillStyle: colour }).fill();
    this.text(words, [x, y], size, this.colours.paper, undefined, width - 4);
  }

  /** The empty place that a re-parented node has left, with the score that it had there. */
  vacancy(at, score) {
    this.onCard(at, (_, h) => {
      this.rim(this.colours.reparent, 1.5, [2, 3]);
      ["was", "here"].forEach((word, row) => this.text(word, [0, 13 * row - 14], 13, this.colours.reparent));
      this.text(score.card, [0, h / 2 - 9], 13, this.colours.reparent);
    });
  }

  /** A node once more, where a shorter path would have put it. */
  copy(node, at, colour) {
    this.onCard(at, (_, h) => {
      this.rim(colour, 2, [2, 3]);
      this.face(node, h, true);
      this.text(node.shorter.score.card, [0, h / 2 - 9], 13, colour);
    });
  }

  /** No wider than a card's share of its row. It is under the card, unless it would cover the edge to a child. */
  tag(words, at, colour, isParent = false) {
    const size = Math.max(12, this.smallest), side = isParent && this.along ? -1 : 1;
    this.onCard(at, (w, h) => this.pill(words, [side < 0 ? 14 : 0, side * (h / 2 + 11)], Math.min(w + GAPS[this.along][0] - 2, size * (1 + 0.56 * words.length)), size, colour));
  }

  ring([x, y]) {
    const [w, h] = this.card.map((side) => (this.cards ? side * this.scale + 9 : 12));
    this.pen.beginPath();
    this.pen.roundRect(x - w / 2, y - h / 2, w, h, 6);
    this.stroke(this.colours.marked, 3.5);
  }
}
