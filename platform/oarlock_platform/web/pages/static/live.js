// Keeps a page current: fetches it again, and swaps the regions marked data-live that have changed.

const INTERVAL_MS = 1500;
const SETTLED_INTERVAL_MS = 10000; // someone may resume the job
const COPYING_MS = 8000;
const served = new Map();
let selectedAt = 0;

class Away extends Error {}

export function unlessAway(error) {
  if (!(error instanceof Away)) reportError(error);
}

export async function get(url, as = "json") {
  const away = () => Promise.reject(new Away());
  const response = await fetch(url).catch(away);
  if (response.status === 401 || response.status === 404) location.reload();
  if (response.status === 422) throw new Error(`${url} was refused.`);
  return response.ok ? response[as]().catch(away) : away();
}

function adopt(region) {
  served.set(region.id, region.innerHTML);
  for (const time of region.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    time.title = new Date(time.dateTime).toLocaleString();
  }
}

// What the reader has ticked, scrolled or focused is found again by its id.
function swap(stale, fresh) {
  const focused = stale.contains(document.activeElement) ? document.activeElement : null;
  const states = [...stale.querySelectorAll("[id]")].map(({ id, checked, scrollLeft, scrollTop }) => ({ id, checked, scrollLeft, scrollTop }));
  adopt(fresh);
  stale.replaceWith(fresh);
  for (const { id, ...state } of states.filter((old) => old.checked || old.scrollLeft || old.scrollTop)) {
    Object.assign(document.getElementById(id) ?? {}, state);
  }
  const twin = focused && (document.getElementById(focused.id) ?? fresh.querySelector(`[href="${CSS.escape(focused.getAttribute("href"))}"]`));
  twin?.focus({ preventScroll: true });
}

async function refreshRegions() {
  const page = new DOMParser().parseFromString(await get(location.href, "text"), "text/html");
  const selection = getSelection();
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const stale = document.getElementById(fresh.id);
    const isBeingCopied = !selection.isCollapsed && performance.now() < selectedAt + COPYING_MS && stale.contains(selection.anchorNode);
    if (served.get(fresh.id) !== fresh.innerHTML && !isBeingCopied) swap(stale, fresh);
  }
}

// Refreshes the page, and then calls `update`, so that what it reads is no older. If that returns true, all is settled.
export async function keepUpdating(update) {
  const connection = document.getElementById("connection");
  for (let isFirst = true, isSettled = false; ; isFirst = false) {
    const began = performance.now();
    try {
      if (!document.hidden && !isFirst) await refreshRegions();
      if (!document.hidden || isFirst) isSettled = await update();
      connection.textContent = "";
    } catch (error) {
      connection.textContent = error instanceof Away ? "Cannot reach the platform. Trying again." : "The page has failed. Reload it.";
      unlessAway(error);
    }
    const pause = Math.max(isSettled ? SETTLED_INTERVAL_MS : INTERVAL_MS, Math.min(4 * (performance.now() - began), SETTLED_INTERVAL_MS));
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

document.querySelectorAll("[data-live]").forEach(adopt);
document.addEventListener("selectionchange", () => (selectedAt = performance.now()));
document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
