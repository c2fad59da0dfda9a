// Follows a running run in place, so that the focus and an open dialog stay.
import { localiseTimes } from "./app.js";
import { morph, remember } from "./morph.js";

const PAUSE_MS = 1000;
const run = remember(document.querySelector("#run"));
const progress = (root) => root.querySelector("#run-progress");
const isRunning = () => progress(run).dataset.state === "running";

/** Null while the server is away. If the run or the session is gone, a reload says so. */
async function read(address) {
  const answer = await fetch(address, { redirect: "manual" }).catch(() => null);
  if (answer?.ok) return new DOMParser().parseFromString(await answer.text(), "text/html");
  if (answer && answer.status < 500 && answer.status !== 429) location.reload();
  return null;
}

/** The tally is cheap to ask for, so the cases are read only when it has changed. */
async function refresh() {
  const tally = await read(`${location.pathname}/progress`);
  if (!tally || progress(tally).isEqualNode(progress(run))) return;
  const page = await read(location.href);
  if (!page) return;
  localiseTimes(page);
  morph(run, page.querySelector("#run"));
}

/** A run that takes long to read is read less often. */
async function follow() {
  const began = performance.now();
  if (!document.hidden) await refresh().catch(() => {});
  if (isRunning()) setTimeout(follow, Math.max(PAUSE_MS, 5 * (performance.now() - began)));
}

if (isRunning()) setTimeout(follow, PAUSE_MS);
