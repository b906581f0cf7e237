// Changes to a map. Each gives a new map, and leaves the old one as it was, for Undo.

export const WALL = "#", OPEN = ".", WATER = "~";

const isSame = (a, b) => a[0] === b[0] && a[1] === b[1];

export const signAt = (map, [row, column]) => map.rows[row][column];

/** A row is a text, or a list if a cost has two digits. */
function withSign(map, [row, column], sign) {
  const old = map.rows[row], cells = [...old].with(column, sign);
  return { ...map, rows: map.rows.with(row, Array.isArray(old) ? cells : cells.join("")) };
}

/** Paint every cell from one to another, since a quick pointer skips some. The start and the goal stay clear. */
export function painted(map, from, to, sign) {
  const cell = [...from];
  for (;;) {
    if (!isSame(cell, map.start) && !isSame(cell, map.goal)) map = withSign(map, cell, sign);
    if (isSame(cell, to)) return map;
    const way = Math.abs(to[0] - cell[0]) > Math.abs(to[1] - cell[1]) ? 0 : 1;
    cell[way] += Math.sign(to[way] - cell[way]);
  }
}

/** Put the "start" or the "goal" on a cell. Null if a wall or the other is there. */
export function moved(map, end, cell) {
  if (signAt(map, cell) === WALL || isSame(cell, end === "start" ? map.goal : map.start)) return null;
  return { ...map, [end]: cell };
}

/** Which end, if any, is within so many cells of this one. */
export const endNear = (map, cell, reach) => ["start", "goal"].find((end) => Math.hypot(map[end][0] - cell[0], map[end][1] - cell[1]) <= reach);

/** As `str` writes a Grid. It must work here too, to save a map whose kernel has gone. */
export function asText(map) {
  const settings = [];
  for (const [end, mark] of [["start", "S"], ["goal", "G"]]) {
    if (signAt(map, map[end]) === OPEN) map = withSign(map, map[end], mark);
    else settings.push(`${end}: ${map[end].join(", ")}`);
  }
  const lines = map.rows.map((row) => (Array.isArray(row) ? `${row.join(",")},` : row));
  return [...lines, ...settings, ...(map.diagonal ? ["diagonal"] : [])].join("\n");
}

export function asCode(map) {
  const lines = asText(map).split("\n").map((line) => `    ${line}`);
  return ["from fifteen.grids import Grid", "", 'my_map = Grid.parse("""', ...lines, '""")', ""].join("\n");
}
