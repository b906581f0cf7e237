// Sphinx would drop the star of A*, and then the A. It uses this function if there is one.
var splitQuery = (query) => query.replace(/\ba\*/gi, "astar").match(/[\p{Letter}\p{Number}_]+/gu) ?? [];
