// Keeps a page current: fetches it again, and swaps the regions marked data-live that have changed.

const INTERVAL_MS = 1500;
const served = new Map();

export async function get(url) {
  const response = await fetch(url);
  if (response.status === 401 || response.status === 404) location.reload();
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

function adopt(region) {
  served.set(region.id, region.innerHTML);
  for (const time of region.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  }
}

export async function refreshRegions() {
  const page = new DOMParser().parseFromString(await (await get(location.href)).text(), "text/html");
  for (const fresh of page.querySelectorAll("[data-live]")) {
    if (served.get(fresh.id) === fresh.innerHTML) continue;
    const stale = document.getElementById(fresh.id);
    const focused = stale.contains(document.activeElement) ? document.activeElement.getAttribute("href") : null;
    const scrolled = stale.querySelector(".scrolls")?.scrollLeft ?? 0;
    adopt(fresh);
    stale.replaceWith(fresh);
    fresh.querySelector(".scrolls")?.scrollTo({ left: scrolled });
    if (focused) fresh.querySelector(`[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }
}

// Calls `update` until it returns true.
export async function keepUpdating(update) {
  const connection = document.getElementById("connection");
  for (;;) {
    try {
      const isDone = !document.hidden && (await update());
      connection.textContent = "";
      if (isDone) return;
    } catch {
      connection.textContent = "Cannot reach the platform. Trying again.";
    }
    await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
  }
}

document.querySelectorAll("[data-live]").forEach(adopt);
document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
