// A window on the log. It loads more at whichever end is scrolled to, and drops as much at the other.

import { get, unlessAway } from "./live.js";

const PAGE = 200;
const MOST_LINES = 1000;
const NEAR_PIXELS = 400;
const url = `${document.getElementById("heading").dataset.url}/logs`;
const view = document.getElementById("log");
const form = document.getElementById("log-filters");
const { search, rank, follow } = form.elements;
const clock = new Intl.DateTimeFormat([], { timeStyle: "medium", hourCycle: "h23" });
let filters = {};
let readUpTo = 0;
let hasEarlier = false;
let hasLater = false;
let queue = Promise.resolve();

const read = (query) => get(`${url}?${new URLSearchParams(query)}`);
const toEnd = () => view.scrollHeight - view.scrollTop - view.clientHeight;
const idOf = (row) => Number(row.dataset.id);

function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

// Control characters are spelled out, as the command does.
function row(line) {
  const element = document.createElement("div");
  const origin = element.appendChild(document.createElement("span"));
  const spell = (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  element.dataset.id = line.id;
  origin.className = "faint";
  origin.textContent = `${clock.format(new Date(line.time))} [${line.rank === null ? `pod ${line.pod}` : `rank ${line.rank}`}] `;
  element.append(line.text.replace(/[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, spell));
  return element;
}

function keepingPlace(anchor, change) {
  const top = anchor?.getBoundingClientRect().top;
  change();
  if (anchor?.isConnected) view.scrollTop += anchor.getBoundingClientRect().top - top;
}

// Reading only up to the newest line's id lets the next search begin there, even if this one found nothing.
async function loadLater({ skips }) {
  const newest = (await read({ tail: 1 })).items[0]?.id ?? 0;
  if (newest <= readUpTo) return;
  const { items, next } = await read({ ...filters, cursor: readUpTo, before: newest + 1, [skips ? "tail" : "limit"]: PAGE });
  if (skips && !follow.checked) return; // the reader has scrolled up meanwhile
  if (skips && items.length === PAGE) {
    view.replaceChildren();
    hasEarlier = true;
  }
  hasLater = next !== null;
  readUpTo = hasLater ? items.at(-1).id : newest;
  keepingPlace(view.lastChild, () => {
    view.append(...items.map(row));
    for (; view.childNodes.length > MOST_LINES; hasEarlier = true) view.firstChild.remove();
  });
  if (skips) view.scrollTop = view.scrollHeight;
}

async function loadEarlier() {
  const { items } = await read({ ...filters, before: idOf(view.firstChild), tail: PAGE });
  hasEarlier = items.length === PAGE;
  keepingPlace(view.firstChild, () => view.prepend(...items.map(row)));
  while (view.childNodes.length > MOST_LINES) {
    view.lastChild.remove();
    [hasLater, readUpTo] = [true, idOf(view.lastChild)];
  }
}

async function fill() {
  if (follow.checked) return loadLater({ skips: true });
  if (hasEarlier && view.scrollTop < NEAR_PIXELS) return loadEarlier();
  if (toEnd() < NEAR_PIXELS) return loadLater({ skips: false });
}

function startOver() {
  return inTurn(async () => {
    filters = { ...(search.value && { search: search.value }), ...(rank.value && rank.validity.valid && { rank: Number(rank.value) }) };
    [readUpTo, hasEarlier, hasLater, follow.checked] = [0, false, false, true];
    view.replaceChildren();
    view.dataset.empty = "Searching.";
    await fill().finally(() => (view.dataset.empty = Object.keys(filters).length ? "No line matches." : "No lines."));
  });
}

export const updateLog = () => inTurn(fill);

let isFilling = false;
view.addEventListener("scroll", () => {
  if (toEnd() > 8) follow.checked = false;
  if (isFilling || follow.checked) return;
  isFilling = true;
  updateLog().catch(unlessAway).finally(() => (isFilling = false));
});
let typing;
form.addEventListener("input", (event) => {
  if (event.target === follow) {
    if (follow.checked) view.scrollTop = view.scrollHeight;
    return void updateLog().catch(unlessAway);
  }
  clearTimeout(typing);
  typing = setTimeout(() => startOver().catch(unlessAway), 250);
});
form.addEventListener("submit", (event) => event.preventDefault());
view.dataset.empty = "No lines.";
