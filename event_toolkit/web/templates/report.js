// The view (filters, page and sorting) lives in the address. Each control changes the address, and `show` draws it.
const PAGE_SIZE = 50;
const settings = JSON.parse(byId("settings").textContent);
const subjects = new Map(settings.subjects);
const { fold, highlight } = searcher(settings.plainForms);
const fields = byId("filters").elements;

const string = (part) => (typeof part === "number" ? settings.strings[part] : part);
const sentences = JSON.parse(byId("data").textContent).map(([source, text, html, outcomes]) => ({
  source,
  text,
  html,
  outcomes: outcomes.map(([subject, kind, ...items]) => ({
    subject: string(subject),
    kind: string(kind),
    items: items.map((item) => item.map(string)).map(([text, side, label, type, novelty]) => ({ text, side, label, type, novelty })),
  })),
}));

const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
const number = (count) => count.toLocaleString("en");
const counted = (count, one, many) => `${number(count)} ${count === 1 ? one : many}`;
const address = () => new URLSearchParams(location.hash.slice(1));

function go(changes, { replace = false, scroll = false } = {}) {
  const view = Object.entries({ ...Object.fromEntries(address()), ...changes });
  const hash = `#${new URLSearchParams(view.filter(([name, value]) => value && `${name}=${value}` !== "subject=trigger"))}`;
  if (hash !== (location.hash || "#")) history[replace ? "replaceState" : "pushState"](null, "", hash);
  show();
  if (scroll) byId("sentences").scrollIntoView();
}

// Fills the form from the address, and returns what the form then holds. A value that is no choice is dropped.
function showFilters(view) {
  function choose(name, choices, first = [["", "Any"]]) {
    const all = [...first, ...choices];
    fields[name].replaceChildren(...all.map(([value, text]) => new Option(text, value, false, value === view.get(name))));
    fields[name].parentElement.hidden = all.length < 2;
    return fields[name].value;
  }
  const plain = (names) => names.map((name) => [name, name]);
  const subject = choose("subject", [...subjects].map(([name, { many }]) => [name, capitalised(many)]), []);
  const { kinds, labels, label } = subjects.get(subject);
  fields.label.previousElementSibling.textContent = capitalised(label);
  const search = view.get("search") ?? "";
  if (fields.search.value !== search) fields.search.value = search;
  return {
    subject,
    kind: choose("kind", [["error", "Any error"], ...settings.kinds.filter((kind) => kinds[kind]).map((kind) => [kind, kinds[kind]])]),
    type: choose("type", plain(subjects.get("trigger").labels)),
    label: choose("label", plain(subject === "trigger" ? [] : labels)),
    taken: choose("taken", plain(labels)),
    novelty: choose("novelty", plain(subject === "trigger" ? settings.novelties : [])),
    search: fold(search),
  };
}

// The gold and predicted items of an outcome that fit the filters.
function fitting({ subject, kind, items }, wanted) {
  const kindFits = !wanted.kind || wanted.kind === kind || (wanted.kind === "error" && kind !== "correct");
  if (subject !== wanted.subject || !kindFits) return [];
  const fits = (item) => ["type", "label", "novelty"].every((name) => !wanted[name] || item[name] === wanted[name]);
  if (!wanted.taken) return items.filter(fits);
  return kind === "wrong-label" && fits(items[0]) && items[1].label === wanted.taken ? items : [];
}

function badge({ subject, kind }, items) {
  const texts = new Set(items.map(({ text, novelty }) => text + (novelty === "Unseen" ? " (unseen)" : "")));
  const node = element("span", { className: "badge" }, `${subjects.get(subject).kinds[kind]}: ${[...texts].join(" → ")}`);
  node.dataset.kind = kind;
  return node;
}

function article({ source, html, outcomes }, wanted) {
  const node = element("article", { innerHTML: html.map(string).join("") });
  const fits = outcomes.map((outcome) => fitting(outcome, wanted));
  const badges = outcomes.flatMap((outcome, index) => (fits[index].length ? [badge(outcome, fits[index])] : []));
  const name = element("span", { className: "source faint" }, source);
  const items = outcomes.flatMap((outcome) => outcome.items);
  const picked = new Set(fits.flat());
  for (const bar of node.querySelectorAll(`.bar.${wanted.subject}`)) {
    bar.classList.toggle("unpicked", !picked.has(items[bar.dataset.group]));
  }
  if (wanted.search) for (const part of [name, node.firstChild]) highlight(part, wanted.search);
  node.prepend(element("div", { className: "row" }, name, ...badges));
  return node;
}

function showSentences(wanted, askedPage) {
  const totals = { outcomes: 0, correct: 0, gold: 0, predicted: 0 };
  const matches = sentences.filter((sentence) => {
    if (wanted.search) {
      sentence.folded ??= `${fold(sentence.source)} ${fold(sentence.text)}`;
      if (!sentence.folded.includes(wanted.search)) return false;
    }
    const fits = sentence.outcomes.map((outcome) => fitting(outcome, wanted)).filter((items) => items.length);
    totals.outcomes += fits.length;
    for (const items of fits) for (const { side } of items) totals[side]++;
    return fits.length;
  });
  const { one, many } = subjects.get(wanted.subject);
  const { correct, gold, predicted } = totals;
  byId("count").textContent = matches.length
    ? `${counted(totals.outcomes, one, many)} in ${counted(matches.length, "sentence", "sentences")}`
    : "No sentence fits these filters.";
  byId("sides").textContent = `${number(correct)} correct, ${number(correct + predicted)} predicted, ${number(correct + gold)} gold`;

  const pages = Math.ceil(matches.length / PAGE_SIZE);
  const page = Math.max(1, Math.min(pages, askedPage));
  const start = (page - 1) * PAGE_SIZE;
  const shown = matches.slice(start, start + PAGE_SIZE);
  byId("list").replaceChildren(...shown.map((sentence) => article(sentence, wanted)));
  byId("position").textContent = `Sentences ${number(start + 1)}–${number(start + shown.length)} of ${number(matches.length)}`;
  byId("position").parentElement.hidden = byId("sides").hidden = !matches.length;
  for (const [button, target] of [[byId("previous"), page - 1], [byId("next"), page + 1]]) {
    button.disabled = target < 1 || target > pages;
    button.onclick = () => go({ page: target > 1 && target }, { scroll: true });
  }
}

// `order` is a column's name, with a minus sign before it for descending order.
function showSorted(table, order) {
  const buttons = [...table.tHead.querySelectorAll("button")];
  const column = buttons.findIndex(({ dataset }) => dataset.column === order.replace(/^-/, ""));
  if (column < 0) return showSorted(table, "-gold");
  const sign = order.startsWith("-") ? -1 : 1;
  const name = (row) => row.cells[0].textContent;
  const figure = (row) => Number(row.cells[column].textContent.replaceAll(",", ""));
  const byName = (a, b) => name(a).localeCompare(name(b), "en");
  const compare = (a, b) => (column ? sign * (figure(a) - figure(b)) || byName(a, b) : sign * byName(a, b));
  table.tBodies[0].append(...[...table.tBodies[0].rows].sort(compare));
  buttons.forEach((button, place) => {
    button.parentElement.ariaSort = place !== column ? null : sign > 0 ? "ascending" : "descending";
    button.onclick = () => go({ [table.dataset.sort]: (place === column && sign > 0 ? "-" : "") + button.dataset.column });
  });
}

function show() {
  const view = address();
  showSentences(showFilters(view), parseInt(view.get("page")) || 1);
  for (const table of document.querySelectorAll("[data-sort]")) showSorted(table, view.get(table.dataset.sort) ?? "");
  byId("clear").disabled = !location.hash;
}

const filterNames = [...fields].map(({ name }) => name).filter(Boolean);
byId("filters").oninput = ({ target: { name, value } }) => {
  const others = name === "subject" ? { kind: "", label: "", taken: "", novelty: "" } : {};
  // The keystrokes of one search are one step in the history.
  go({ ...others, [name]: value, page: "" }, { replace: name === "search" && address().has("search") });
};
byId("filters").onsubmit = (event) => event.preventDefault();
byId("clear").onclick = () => go(Object.fromEntries([...address().keys()].map((name) => [name, ""])));
// A count or a name in the tables carries the filters that give its sentences.
for (const button of document.querySelectorAll("button[data-subject]")) {
  const filters = Object.fromEntries(filterNames.map((name) => [name, button.dataset[name]]));
  button.onclick = () => go({ ...filters, page: "" }, { scroll: true });
}
onpopstate = show;
show();
if ([...filterNames, "page"].some((name) => address().has(name))) byId("sentences").scrollIntoView();
