import { box, element } from "./common.js";

/** A board whose tiles slide to wherever `show` puts them. */
export class Tiles {
  constructor(className, onTile = null) {
    this.node = element("div", { className: `ft-board ${className}`, role: "img" });
    this.onTile = onTile;
    this.pieces = [];
  }

  show(tiles, cols, marked = [], crossed = []) {
    const rows = tiles.length / cols;
    if (this.pieces.length !== tiles.length || this.cols !== cols) this.build(tiles.length, cols);
    tiles.forEach((tile, cell) => {
      const piece = this.pieces[tile];
      piece.style.transform = `translate(${100 * (cell % cols)}%, ${100 * Math.floor(cell / cols)}%)`;
      piece.classList.toggle("ft-marked", marked.includes(tile));
      piece.classList.toggle("ft-crossed", crossed.includes(tile));
    });
    this.node.style.setProperty("--rows", rows);
    this.node.setAttribute("aria-label", boardText(tiles, cols));
  }

  /** The second half of a double click finds the tile on its way, and would send it back. */
  clicked(tile, { detail }) {
    if (detail < 2 || tile !== this.lastClicked) this.onTile?.(tile);
    this.lastClicked = tile;
  }

  build(size, cols) {
    this.cols = cols;
    this.pieces = Array.from({ length: size }, (_, tile) => box("ft-tile", String(tile)));
    this.pieces.forEach((piece, tile) => (piece.onclick = (click) => this.clicked(tile, click)));
    this.node.style.setProperty("--cols", cols);
    this.node.replaceChildren(...this.pieces.slice(1));
  }
}

export function boardRows(tiles, cols) {
  return Array.from({ length: tiles.length / cols }, (_, row) => tiles.slice(row * cols, (row + 1) * cols));
}

export function boardText(tiles, cols) {
  return boardRows(tiles, cols).map((row) => row.join(" ")).join("/");
}
