let shown; // the result on show, with the `input` that gave it
const pending = new Map();

const currentInput = () => ({ text: byId("text").value, date: byId("date").value, merge: byId("merge").checked });
const bodyOf = ({ text, date }) => (date ? { text, date } : { text });
const counted = (count, word) => `${count ? count.toLocaleString("en") : "No"} ${word}${count === 1 ? "" : "s"}`;

// A request ends the one before it to the same path, so that a slow answer never lands on a newer text or trigger.
async function ask(path, query, body, use) {
  pending.get(path)?.abort();
  const request = new AbortController();
  pending.set(path, request);
  byId("problem").textContent = "";
  byId("busy").hidden = false;
  try {
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, signal: request.signal };
    const response = await fetch(`${path}?${new URLSearchParams(query)}`, { ...options, body: JSON.stringify(body) });
    if (!response.ok) showProblem((await response.json()).detail);
    else use(await (path === "table" ? response.blob() : response.json()));
  } catch (error) {
    if (!request.signal.aborted) showProblem(`The server gave no answer (${error.message}).`);
  } finally {
    if (pending.get(path) === request) pending.delete(path);
    byId("busy").hidden = !pending.size;
  }
}

function showProblem(message) {
  byId("problem").textContent = message;
  byId("problem").scrollIntoView({ block: "nearest" });
}

function filledRole({ role, text, value, score }, withScore) {
  const notes = [value, withScore && score?.toFixed(2)].filter(Boolean).join(", ");
  const faint = (words) => element("span", { className: "faint" }, words);
  return element("span", { className: "filled" }, faint(`${role}: `), text, notes && faint(` (${notes})`), " ");
}

function eventRow({ main, mentions, score, arguments: roles }) {
  const { trigger, type, status } = shown.document.events[main];
  const cells = [
    [element("button", { className: "link" }, trigger.text)],
    [type],
    [status ?? ""],
    [score?.toFixed(2) ?? ""],
    [mentions.length > 1 ? `${mentions.length} mentions` : ""],
    roles.map((role) => filledRole(role, false)),
  ];
  return element("tr", { onclick: () => pick(main) }, ...cells.map((parts) => element("td", {}, ...parts)));
}

function showResult(result) {
  shown = result;
  const { rows, document: { events } } = shown;
  const merged = rows.length < events.length ? `, from ${counted(events.length, "mention")}` : "";
  byId("count").textContent = counted(rows.length, "event") + merged;
  byId("marked").innerHTML = shown.html;
  for (const bar of byId("marked").querySelectorAll(".trigger")) {
    const { status } = events[bar.dataset.group];
    if (status && status !== "actual") bar.dataset.status = status;
  }
  byId("events").replaceChildren();
  for (const row of rows) byId("events").append(eventRow(row));
  byId("result").hidden = false;
  byId("table").hidden = !rows.length;
  byId("marked").scrollTop = byId("table").scrollTop = 0;
  pick(null);
  noteInput();
}

function showAttention(tokens) {
  // Attention is often nearly even, so the shades run from the sentence's least weight to its greatest.
  const weights = tokens.map(({ weight }) => weight);
  const least = Math.min(...weights);
  const shade = (weight) => (weight - least) / (Math.max(...weights) - least || 1);
  const tile = ({ text, weight }) =>
    element("span", { style: `--share: ${shade(weight)}` }, text, element("small", {}, `${Math.round(100 * weight)}%`));
  byId("tokens").replaceChildren(...tokens.map(tile));
}

// Picks the mention with this index, and with it the other mentions of its event. Null picks none.
function pick(index) {
  const row = shown.rows.findIndex(({ mentions }) => mentions.includes(index));
  const mentions = new Set(shown.rows[row]?.mentions);
  for (const bar of byId("marked").querySelectorAll("[data-group]")) {
    const own = mentions.has(Number(bar.dataset.group));
    bar.classList.toggle("picked", own);
    bar.classList.toggle("unpicked", !own && row >= 0);
  }
  byId("events").querySelector("[aria-current]")?.removeAttribute("aria-current");
  byId("picked").hidden = row < 0;
  pending.get("attention")?.abort();
  if (row < 0) return;

  const { trigger: { start, end, text }, type, status, event_id: id, arguments: roles } = shown.document.events[index];
  byId("chosen").textContent = text;
  byId("about").textContent = [type, status, id && `event ${id}`, `at ${start}–${end}`].filter(Boolean).join(" · ");
  byId("roles").replaceChildren(...roles.map((role) => filledRole(role, true)));
  byId("events").rows[row].ariaCurrent = "true";
  byId("events").rows[row].scrollIntoView({ block: "nearest" });
  byId("marked").querySelector(`.trigger[data-group="${index}"]`).parentElement.scrollIntoView({ block: "nearest" });
  if (!byId("tokens")) return;
  byId("tokens").replaceChildren();
  ask("attention", {}, { text: shown.document.text, start, end }, showAttention);
}

// The input is kept for this tab only, so that a reload brings it back.
function noteInput() {
  const input = currentInput();
  const answered = JSON.stringify(input) === JSON.stringify(shown?.input);
  byId("earlier").hidden = answered;
  byId("example").hidden = input.text !== "";
  try {
    sessionStorage.setItem("input", JSON.stringify({ ...input, answered }));
  } catch {} // storage may be full or turned off
}

function restoreInput() {
  try {
    const { text, date, merge, answered } = JSON.parse(sessionStorage.getItem("input"));
    [byId("text").value, byId("date").value, byId("merge").checked] = [text, date, merge];
    byId("example").hidden = text !== "";
    if (answered) find();
  } catch {} // nothing is stored
}

function find() {
  const input = currentInput();
  ask("marked", { merge: input.merge }, bodyOf(input), (result) => showResult({ ...result, input }));
}

function download(blob, name) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

byId("form").onsubmit = (event) => {
  event.preventDefault();
  find();
};
byId("form").oninput = noteInput;
byId("merge").onchange = () => shown && find();
byId("example").onclick = () => {
  byId("text").value = byId("example").value;
  noteInput();
  find();
};
byId("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) find();
};
byId("marked").onclick = ({ target }) => {
  const bar = target.closest("[data-group]") ?? target.closest(".piece")?.querySelector("[data-group]");
  if (bar) pick(Number(bar.dataset.group));
};
byId("unpick").onclick = () => pick(null);
document.onkeydown = ({ key }) => {
  if (key === "Escape" && shown) pick(null);
};
// navigator.clipboard is missing on a page that another machine serves over plain HTTP.
byId("copy").onclick = () => {
  document.oncopy = (event) => {
    event.clipboardData.setData("text/plain", shown.copy);
    event.preventDefault();
  };
  byId("copy").textContent = document.execCommand("copy") ? "Copied" : "Not copied";
  document.oncopy = null;
  setTimeout(() => (byId("copy").textContent = "Copy"), 2000);
};
byId("json").onclick = () => download(new Blob([`${JSON.stringify(shown.document)}\n`], { type: "application/json" }), "events.json");
for (const button of document.querySelectorAll("[data-format]")) {
  const { format } = button.dataset;
  button.onclick = () =>
    ask("table", { format, merge: shown.input.merge }, bodyOf(shown.input), (file) => download(file, `events.${format}`));
}
restoreInput();
byId("text").focus(); // `autofocus` waits for the first frame, and a paste can come before it
