// One copy of a map, with the tracks of one search. A cell is its number in reading order.

const WAITING = 1, EXPANDED = 2, TAKEN = 3;
const ARROW_CELL = 11; // pixels, at least
const INK = "#1f2328", PAPER = "#fff", MARKED = "#ffc247", WARNING = "#c62828";

const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** What has become of each cell after so many expansions, and the event that last touched it. */
export function tracksAt(search, size, clock) {
  const status = new Uint8Array(size), latest = new Int32Array(size), times = new Int32Array(size);
  let current = null;
  for (let time = 0, expanded = 0; time < search.cells.length; time++) {
    const mark = search.marks[time], cell = search.cells[time];
    if (mark === "e" && expanded++ === clock) break;
    if (mark === "e") times[(current = cell)]++;
    const staysExpanded = times[cell] && !search.has_frontier;
    status[cell] = mark === "g" ? TAKEN : mark === "e" || staysExpanded ? EXPANDED : WAITING;
    latest[cell] = time;
  }
  return { status, latest, times, current };
}

export function standingOf(search, { status, times }, cell) {
  const expanded = times[cell] > 1 ? `expanded ${times[cell]} times` : "expanded";
  return ["not reached", search.has_frontier ? "in the frontier" : "generated", expanded, "taken as the goal"][status[cell]];
}

export class Terrain {
  constructor({ ground, tints }) {
    this.node = Object.assign(document.createElement("canvas"), { className: "ft-tree", terrain: this });
    this.shades = Object.fromEntries(Object.entries(ground).map(([sign, colour]) => [sign, channels(colour)]));
    this.tints = tints;
    this.watcher = new ResizeObserver(() => this.scene && this.show(this.scene));
    this.watcher.observe(this.node);
  }

  /** Whether the pointer is on the map, and not in the margin beside it. */
  isUnder({ clientX, clientY }) {
    const { left, top, width, height } = this.node.getBoundingClientRect();
    const isWithin = (offset, margin, length) => offset >= margin && offset <= length - margin;
    return isWithin(clientX - left, this.left, width) && isWithin(clientY - top, this.top, height);
  }

  /** The [row, column] under the pointer, or the nearest one if it is just outside. */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.node.getBoundingClientRect();
    const within = (offset, count) => Math.max(0, Math.min(count - 1, Math.floor(offset / this.size)));
    return [within(clientY - top - this.top, this.height), within(clientX - left - this.left, this.width)];
  }

  centre(cell) {
    return [this.left + ((cell % this.width) + 0.5) * this.size, this.top + (Math.floor(cell / this.width) + 0.5) * this.size];
  }

  /** A scene is a map, and may have a search with its tracks, a route, and cells to outline. */
  show(scene) {
    const { map } = (this.scene = scene), { clientWidth, clientHeight } = this.node;
    if (!clientWidth || !clientHeight) return;
    [this.height, this.width] = [map.rows.length, map.rows[0].length];
    this.letter = parseFloat(getComputedStyle(this.node).fontSize);
    const fitting = (margin) => Math.min((clientWidth - margin) / this.width, (clientHeight - margin) / this.height);
    this.size = fitting(Math.max(2, 1.3 * this.letter - fitting(0))); // S and G may overhang their cells
    [this.left, this.top] = [(clientWidth - this.size * this.width) / 2, (clientHeight - this.size * this.height) / 2];
    Object.assign(this.node, { width: clientWidth * devicePixelRatio, height: clientHeight * devicePixelRatio });
    this.pen = Object.assign(this.node.getContext("2d"), { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineCap: "round" });
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.paintGround(scene);
    if (this.size >= ARROW_CELL) this.paintCells(scene);
    if (scene.route?.length) this.paintRoute(scene.route, scene.search.colour);
    this.paintEnd("S", map.start);
    this.paintEnd("G", map.goal);
    if (!scene.route) this.outline(scene.tracks?.current, MARKED);
    scene.wrong?.forEach((cell) => this.outline(cell, WARNING));
    this.outline(scene.cursor, INK);
  }

  tintOf({ status, times }, cell) {
    return status[cell] === WAITING ? this.tints.frontier : this.tints.expanded + this.tints.doubled * Math.log2(times[cell] || 1);
  }

  paintGround({ map, search, tracks }) {
    const { pen, width, height, size } = this, image = new ImageData(width, height), colour = channels(search?.colour ?? INK);
    for (let cell = 0; cell < width * height; cell++) {
      const shade = this.shades[map.rows[Math.floor(cell / width)][cell % width]], tint = tracks?.status[cell] ? this.tintOf(tracks, cell) : 0;
      for (let part = 0; part < 3; part++) image.data[4 * cell + part] = shade[part] * (1 - tint) + colour[part] * tint;
      image.data[4 * cell + 3] = 255;
    }
    const sheet = new OffscreenCanvas(width, height);
    sheet.getContext("2d").putImageData(image, 0, 0);
    pen.imageSmoothingEnabled = size < 1; // or thin walls would vanish
    pen.drawImage(sheet, this.left, this.top, width * size, height * size);
    pen.strokeStyle = "#8c959f";
    pen.strokeRect(this.left, this.top, width * size, height * size);
  }

  /** Stripes on costly ground, a box round each waiting cell, and an arrow to each parent. */
  paintCells({ map, search, tracks, route }) {
    const onRoute = new Set(route || []);
    const { pen, size, width } = this, [borders, stripes, boxes, arrows] = Array.from({ length: 4 }, () => new Path2D()), digits = [];
    for (let cell = 0; cell < width * this.height; cell++) {
      const [x, y] = this.centre(cell), sign = map.rows[Math.floor(cell / width)][cell % width];
      const parent = tracks?.status[cell] ? (search.parents?.[tracks.latest[cell]] ?? cell) : cell;
      borders.rect(x - size / 2, y - size / 2, size, size);
      if (tracks?.status[cell] === WAITING) boxes.rect(x - 0.43 * size, y - 0.43 * size, 0.86 * size, 0.86 * size);
      for (const shift of sign > 1 ? [-2 / 3, -1 / 3, 0, 1 / 3, 2 / 3] : []) {
        const [near, far] = [size * (Math.max(0, shift) - 0.5), size * (Math.min(0, shift) + 0.5)];
        stripes.moveTo(x + near, y + far);
        stripes.lineTo(x + far, y + near);
      }
      if (onRoute.has(cell)) continue;
      if (parent !== cell) {
        const [toX, toY] = this.centre(parent), angle = Math.atan2(toY - y, toX - x);
        const at = (turn, reach) => [x + reach * size * Math.cos(angle + turn), y + reach * size * Math.sin(angle + turn)];
        for (const from of [at(Math.PI, 0.3), at(1.1, 0.19), at(-1.1, 0.19)]) {
          arrows.moveTo(...from);
          arrows.lineTo(...at(0, 0.3));
        }
      } else if (sign > 1 && size >= this.letter) digits.push([sign, x, y + 1, 0.9 * size]);
    }
    Object.assign(pen, { strokeStyle: `${INK}20`, lineWidth: 0.5 }).stroke(borders);
    Object.assign(pen, { strokeStyle: `${INK}60`, lineWidth: 0.8 }).stroke(stripes);
    Object.assign(pen, { strokeStyle: INK, lineWidth: 1 }).stroke(boxes);
    Object.assign(pen, { fillStyle: INK, font: `${this.letter}px sans-serif` });
    digits.forEach((digit) => pen.fillText(...digit));
    Object.assign(pen, { strokeStyle: `${INK}c0`, lineWidth: Math.max(1, size / 18) }).stroke(arrows);
  }

  paintRoute(cells, colour) {
    const route = new Path2D(), lineWidth = Math.max(2.5, this.size / 5);
    cells.forEach((cell) => route.lineTo(...this.centre(cell)));
    Object.assign(this.pen, { strokeStyle: PAPER, lineWidth: lineWidth + 2.5 }).stroke(route);
    Object.assign(this.pen, { strokeStyle: colour, lineWidth }).stroke(route);
  }

  get endRadius() {
    return Math.max(0.62 * this.letter, 0.42 * this.size);
  }

  paintEnd(letter, [row, column]) {
    const [x, y] = this.centre(row * this.width + column), { pen, endRadius } = this;
    pen.beginPath();
    pen.roundRect(x - endRadius, y - endRadius, 2 * endRadius, 2 * endRadius, letter === "S" ? endRadius : 2);
    Object.assign(pen, { fillStyle: MARKED, strokeStyle: INK, lineWidth: 1 }).fill();
    pen.stroke();
    Object.assign(pen, { fillStyle: INK, font: `bold ${Math.max(this.letter, 1.3 * endRadius)}px sans-serif` }).fillText(letter, x, y + 1);
  }

  outline(cell, strokeStyle) {
    if ((cell ?? null) === null) return;
    const [x, y] = this.centre(cell), side = Math.max(7, this.size);
    Object.assign(this.pen, { strokeStyle, lineWidth: Math.max(2, side / 9) }).strokeRect(x - side / 2, y - side / 2, side, side);
  }

  dispose() {
    this.watcher.disconnect();
  }
}
