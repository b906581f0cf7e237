// The page's end of the worker: one request at a time, a sign of progress, and a way to stop.
import { button, element } from "../../../fifteen/views/static/common.js";

const WORKER = new URL("worker.js", document.currentScript.src);
const STARTING = "Starting Python. The first time, that is a download of up to 17 MB";
const words = element("span", { role: "status" });
const sign = element("div", { className: "ft-python", hidden: true }, element("progress", { "aria-label": "Python is working" }), words, button("Stop", () => stop("Stopped.")));
document.body.append(sign);

/** It has the event "stopped", after which Python has forgotten everything. */
export const python = new EventTarget();
let worker = null, queue = Promise.resolve(), fail = null, stops = 0;

function stop(why) {
  worker?.terminate();
  worker = null;
  stops += 1;
  fail?.(new Error(why));
  python.dispatchEvent(new Event("stopped"));
}

/** Python's reply. With `patience`, it is stopped after so many seconds with no progress. */
export function call(request, onOutput = null, patience = null) {
  const askedAfter = stops;
  const reply = queue.then(() => (askedAfter === stops ? send(request, onOutput, patience) : Promise.reject(new Error("Stopped."))));
  queue = reply.catch(() => {});
  return reply;
}

/** Start it while the reader is still typing. If that fails, their first request will say so. */
export const warmUp = () => worker || call(null).catch(() => {});

function send(request, onOutput, patience) {
  let watchdog = null;
  const slow = setTimeout(() => (sign.hidden = false), 300);
  return new Promise((resolve, reject) => {
    fail = reject;
    if (!location.protocol.startsWith("http")) throw new Error("Python cannot start in a page that was opened as a file. Serve the book over HTTP.");
    words.textContent = worker ? "Working…" : `${STARTING}…`;
    worker ??= new Worker(WORKER, { type: "module" });
    worker.onerror = () => stop("Python could not be loaded. Check the connection, and try again.");
    worker.onmessage = ({ data }) => {
      clearTimeout(watchdog);
      if (patience) watchdog = setTimeout(stop, 1000 * patience, `Your code was stopped after ${patience} seconds without progress. It may never end.`);
      if ("done" in data) resolve(data.done);
      else if ("failed" in data) stop(`Python broke down (${data.failed}). It will start afresh when you try again.`);
      else if ("progress" in data) words.textContent = `${data.progress}…`;
      else onOutput(data);
    };
    worker.postMessage(request);
  }).finally(() => {
    [slow, watchdog].forEach(clearTimeout);
    sign.hidden = true;
  });
}
