// The browser never searches, and knows no algorithm. It replays the events that the kernel recorded,
// and shows the scores and the sentences that came with them.

/** The events that show a shorter path beside the tree, and move nothing. */
export const ASIDE = ["shorter", "not taken"];

/** The tree, the frontier and the counters after the first `step` events. `nodes` may have gaps. */
export function replay(search, step) {
  const counts = { expanded: 0, generated: 0, reparented: 0 };
  let nodes = [], current = null, ends = [];
  const moved = new Map(); // by the last event: each node, and the place that it came from
  for (let time = 0; time < step; time++) {
    const [kind, id, parent, move, g, h, priority, ...numbers] = search.events[time];
    // An observed search has a second score where a shorter path is known than the one that is drawn.
    const node = nodes[id], [score, best = score] = numbers.map((number) => search.scores[number]);
    const placings = ASIDE.includes(kind) ? [] : search.placings[time];
    if (kind === "restart") nodes = [];
    if (["generate", "restart", "return"].includes(kind) && !nodes[id]) nodes[id] = { id, parent, move, g, h, priority, score, best, time, waiting: true, left: [] };
    else if (kind === "re-parent" || kind === "return") {
      if (placings.length) node.left.push({ place: node.place, score: node.score, parent: node.parent, parentPlace: nodes[node.parent].place });
      if (placings.length) node.shorter = null;
      Object.assign(node, { parent, move, g, priority, score, best, time });
      if (kind === "re-parent") counts.reparented++;
    } else if (ASIDE.includes(kind)) {
      Object.assign(node, { priority, best });
      for (const [, place] of search.placings[time]) node.shorter = { place, score, kind, parent, parentPlace: nodes[parent].place };
    } else if (kind === "reopen") node.waiting = true;
    else if (kind === "expand" || kind === "goal") {
      node.waiting = false;
      current = node;
      if (kind === "goal") ends = search.twin === null ? [node] : [node, nodes[search.twin]];
      else node.turn = ++counts.expanded;
    }
    for (const [placed, place] of placings) {
      if (node && time === step - 1) moved.set(nodes[placed], nodes[placed].place);
      nodes[placed].place = place;
    }
    if (["generate", "duplicate", "re-parent", ...ASIDE].includes(kind)) counts.generated++;
  }
  const [kind, id] = search.events[step - 1];
  return { step, nodes, counts, current, ends, event: { kind, node: nodes[id], moved } };
}

/** The steps that belong with this one: from the taking of a node, up to the taking of the next. */
export function stepsAround(search, step) {
  const begins = (at) => ["expand", "goal", "restart"].includes(search.events[at - 1][0]);
  let [first, last] = [step, step];
  while (first > 1 && !begins(first)) first--;
  while (last < search.events.length && !begins(last + 1)) last++;
  return Array.from({ length: last - first + 1 }, (_, later) => first + later);
}

export function frontierOf(moment) {
  const compare = (a, b) => a.priority - b.priority || a.time - b.time;
  return moment.nodes.filter((node) => node.waiting).sort(compare);
}

export function pathTo(moment, node) {
  const path = [];
  for (; node; node = moment.nodes[node.parent]) path.push(node);
  return path.reverse();
}

export const sentenceAt = (search, step) => search.sentences[search.told[step - 1]];

export const filled = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** Why a learner's pick cannot be expanded next, or null if it can. */
export function objection(search, moment, node) {
  if (!node.waiting) return "That node has been expanded already. Pick one from the frontier: they are dashed.";
  const [best] = frontierOf(moment);
  if (node.score.rank <= best.score.rank) return null;
  const [, temptation] = search.temptations.find(([field]) => node[field] < best[field]) ?? [];
  return `${filled(search.objection, { picked: node.score.text, best: best.score.text })} ${temptation ?? search.rule}`;
}
