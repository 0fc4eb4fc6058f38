/* global byId, shape, showTable */
let shown = { version: -1, draft: 0, errors: [] };
let isDownloading = false;

function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children);
  return node;
}

// Keeps the nodes that stay, so that focus, scrolling and the last good pictures survive an edit.
function reconcile(parent, keys, create) {
  const old = new Map([...parent.children].map((node) => [node.dataset.key, node]));
  const nodes = keys.map((key) => old.get(`${key}`) ?? create(key));
  nodes.forEach((node, index) => { node.dataset.key = keys[index]; });
  if (nodes.length !== old.size || nodes.some((node, index) => parent.children[index] !== node)) parent.replaceChildren(...nodes);
  return nodes;
}

// Only the pictures in view are drawn, so that the one being edited comes first.
const inView = new Set();
const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) inView.add(target); else inView.delete(target);
  }
  refreshPictures();
}, { rootMargin: "200px" });

function refreshPictures() {
  for (const image of inView) {
    const source = `pictures/${image.dataset.name}?draft=${shown.draft}${image.closest("#booklet") && !shown.is_whole ? "-last" : ""}`;
    if (image.isConnected && image.getAttribute("src") !== source) image.src = source;
  }
}

function picture(name, [width, height], alt) {
  const image = element("img", { alt, width: Math.round(width * 4), height: Math.round(height * 4) });
  image.dataset.name = name;
  watcher.observe(image);
  return element("a", { href: `pictures/${name}`, target: "_blank" }, image);
}

function showProblems({ errors, warnings, cards }) {
  const block = (className) => ({ text, source, line }) =>
    element("pre", { className }, text + (source && line ? `\n\n${line} | ${source}` : ""));
  // The warnings are those of the last good files, so they wait until the errors are mended.
  const blocks = errors.length ? errors.map(block("error")) : warnings.map(block("warning"));
  const problems = byId("problems");
  if (problems.textContent !== blocks.map((each) => each.textContent).join("")) {
    problems.replaceChildren(...blocks);
    problems.scrollTop = 0;
  }
  byId("download").disabled = errors.length > 0 || isDownloading;
  const withErrors = cards.length ? "There are errors. The pictures are the last good ones." : "There are errors. The pictures come once they are mended.";
  byId("status").textContent = errors.length ? withErrors : "Up to date. Save a file to see the change.";
}

function gridPicture(rows) {
  const cells = rows.flatMap((row, y) => [...row].map((mark, x) =>
    shape("rect", { x: x + Math.floor(x / rows.length) * 0.5, y, width: 0.8, height: 0.8, fill: mark === "#" ? "#1b2430" : "#e3e0d6" })));
  return shape("svg", { viewBox: `0 0 ${rows[0].length + 2} ${rows.length}`, role: "img", "aria-label": "The codes that pass" }, ...cells);
}

const letterOf = (index) => String.fromCharCode("a".charCodeAt(0) + index);

const percent = (share) => `${Math.round(share)}%`;
const isCounted = (report) => report.options[0].puzzles >= 0;

function optionReport(option, index) {
  const near = option.closest[0];
  const number = option.verification?.[0];
  const lines = [
    `${option.passes} of the 125 codes pass`,
    option.puzzles < 0 ? "Counting puzzles…" : `The answer in ${option.puzzles.toLocaleString("en")} puzzles (${percent(option.share)})`,
    number ? `Verification card ${option.verification.join(", ")}${number === option.existing_verification ? ", which exists already" : ""}` : "No Verification card",
    near ? `Closest rule: card ${near.card}, ${near.rule} (${near.differs ? `${near.differs} codes differ` : "the same"})` : "",
  ];
  return element("div", { className: "option" }, element("code", {}, `${letterOf(index)}. ${option.rule}`), gridPicture(option.grid), ...lines.filter(Boolean).map((line) => element("p", {}, line)));
}

function meaning(option, index) {
  const border = `Just passing: ${option.passing.join(" ")}. Just failing: ${option.failing.join(" ")}.`;
  return element("p", { className: "meaning" }, element("b", {}, `${letterOf(index)}. ${option.formula}`), element("br"), border);
}

function cardReport(report) {
  const overlaps = report.overlaps.map(({ options, codes }) => `${options.map((counted) => letterOf(counted - 1)).join(" and ")} share ${codes}`).join(", ");
  return [
    element("div", { className: "options" }, ...report.options.map(optionReport)),
    element("p", { className: "quiet" }, `Level: ${report.level}. Overlaps: ${overlaps || "none"}. Codes that pass no option: ${report.gaps.length}.`),
    ...report.warnings.map((warning) => element("p", { className: "caution" }, warning)),
  ];
}

function figuresOf(report) {
  if (!isCounted(report)) return "Counting puzzles…";
  const answers = report.options.map((option, index) => `${letterOf(index)} ${percent(option.share)}`).join(", ");
  const partners = report.partners.length ? ` Goes best with ${report.partners.join(", ")}.` : "";
  return `Answers: ${answers}. In ${percent(report.dealt)} of dealt puzzles.${partners}`;
}

function verdictRow(report) {
  const isFlagged = report.findings.length > 0;
  const link = element("a", { href: `#card-${report.number}` }, `${report.number} · ${report.title}`);
  const verdict = element("b", {}, isFlagged || isCounted(report) ? report.verdict : "…");
  return element("tr", { className: isFlagged ? "flagged" : "" }, ...[link, verdict, figuresOf(report)].map((each) => element("td", {}, each)));
}

function showVerdict(cards, state) {
  const reports = cards.map((card) => state.reports[card.number]).sort((one, other) => other.severity - one.severity);
  const table = byId("verdict");
  const stamp = JSON.stringify(reports);
  if (table.dataset.stamp !== stamp) table.replaceChildren(...reports.map(verdictRow));
  table.dataset.stamp = stamp;
}

function cardRow(number) {
  const details = element("details", {}, element("summary", {}, "Details"), element("div"));
  const face = picture(`card-${number}.png`, [88, 63], `Criteria card ${number}`);
  return element("article", { className: "card", id: `card-${number}` }, face, element("div", {}, element("h3"), element("div"), details));
}

// The cards stay in their order, so that the one being edited doesn't move when its verdict changes.
function showCards(parent, cards, state) {
  reconcile(parent, cards.map((card) => card.number), cardRow).forEach((row, index) => {
    const [heading, verdict, details] = row.lastChild.children;
    const report = state.reports[cards[index].number];
    const stamp = JSON.stringify(report);
    heading.textContent = `${cards[index].number} · ${cards[index].title}`;
    if (row.dataset.stamp === stamp) return;
    const findings = report.findings.map((finding) => element("p", { className: "caution" }, finding.message));
    verdict.replaceChildren(element("p", {}, figuresOf(report)), ...findings, ...report.options.map(meaning));
    details.lastChild.replaceChildren(...cardReport(report));
    row.dataset.stamp = stamp;
  });
}

function showParts(sections) {
  const jobs = Object.keys(sections).filter((job) => sections[job].pictures.length);
  const nodes = reconcile(byId("parts"), jobs, (job) =>
    element("section", { id: job }, element("h2", {}, sections[job].title), element("div", { className: "figures" })));
  nodes.forEach((node, index) => {
    const sizes = new Map(sections[jobs[index]].pictures.map(({ name, size }) => [name, size]));
    reconcile(node.lastChild, [...sizes.keys()], (name) =>
      element("figure", {}, picture(name, sizes.get(name), name), element("figcaption", {}, name.replace(/\.\w+$/, "").replaceAll("-", " "))));
  });
}

async function fetchTable() {
  const response = await fetch("table");
  if (response.ok) showTable(await response.json());
  else byId("table").hidden = true;
}

async function show(state) {
  const isNew = state.draft !== shown.draft;
  if ((isNew || state.errors.length) && !isDownloading) byId("download-status").textContent = "";
  shown = state;
  showProblems(state);
  showVerdict(state.cards.filter((card) => card.own), state);
  showCards(byId("own-cards"), state.cards.filter((card) => card.own), state);
  showCards(byId("standard-cards"), state.cards.filter((card) => !card.own), state);
  byId("standard").hidden = state.cards.every((card) => card.own);
  showParts(state.sections);
  refreshPictures();
  if (isNew) await fetchTable();
  returnToThePlace(state);
}

// A browser gives up on its own scroll position after a reload, since the page is still empty then.
let place = Number(sessionStorage.getItem("place"));
window.onpagehide = () => sessionStorage.setItem("place", place || scrollY);
for (const event of ["wheel", "keydown", "pointerdown"]) addEventListener(event, () => { place = 0; });

function returnToThePlace({ is_whole: isWhole }) {
  if (place) scrollTo(0, place);
  if (isWhole) place = 0;
}

async function follow() {
  for (;;) {
    try {
      await show(await (await fetch(`state?since=${shown.version}`)).json());
    } catch {
      byId("status").textContent = "The preview has stopped. Run printkit preview again.";
      shown = { ...shown, version: -1 };
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
}

byId("download").onclick = async () => {
  const { draft } = shown;
  const say = (text) => { byId("download-status").textContent = text; };
  isDownloading = byId("download").disabled = true;
  say("Building and proving…");
  try {
    const response = await fetch("kit.zip");
    if (!response.ok) throw new Error(await response.text());
    element("a", { href: URL.createObjectURL(await response.blob()), download: "kit.zip" }).click();
    say(draft === shown.draft ? "Proven and downloaded." : "Downloaded, but without your last edit.");
  } catch (error) {
    say(`The download failed: ${error instanceof TypeError ? "the preview has stopped." : error.message}`);
  }
  isDownloading = false;
  byId("download").disabled = shown.errors.length > 0;
};

follow();
