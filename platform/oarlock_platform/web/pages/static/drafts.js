// What is typed into a job's forms and not yet sent. The tab keeps it, so a link and Back do not lose it.
// It is kept under the user's name, so whoever signs in next gets none.

const user = document.getElementById("signed-in")?.textContent;
const job = document.getElementById("heading").dataset.url;
const fields = (within) => within.querySelectorAll("input[data-draft]");

function read() {
  const stored = JSON.parse(sessionStorage.getItem("drafts"));
  return stored && stored.user === user ? stored.texts : {};
}

// A text that is undefined is dropped.
function store(field, text) {
  sessionStorage.setItem("drafts", JSON.stringify({ user, texts: { ...read(), [`${job} ${field.id}`]: text } }));
}

// A refusal brings back what was sent. The form must be served as it is in a refresh, so the text stands beside it.
for (const field of fields(document)) {
  const text = document.querySelector(`[data-fills="${field.id}"]`)?.textContent ?? read()[`${job} ${field.id}`];
  if (text !== undefined) field.value = text;
  store(field, text);
}
document.addEventListener("input", ({ target }) => target.matches("[data-draft]") && store(target, target.value));
document.addEventListener("submit", ({ target }) => fields(target).forEach((field) => store(field, undefined)));
