// The URL table. A site's text only ever becomes text nodes, and only an http(s) address becomes a link.

const PAGE_SIZE = 25;
const STATE_TONES = { indexable: "pass", error: "error" };

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function withoutOrigin(address, origin) {
  const text = origin && address.startsWith(`${origin}/`) ? address.slice(origin.length) : address;
  return text.length > 200 ? `${text.slice(0, 150)}…${text.slice(-49)}` : text;
}

function addressNode(address, origin) {
  const text = withoutOrigin(address, origin);
  if (!/^https?:\/\/[^\s/\\"<>][^\s\\"<>]*$/i.test(address)) return element("span", "address", text);
  return Object.assign(element("a", "address", text), { href: address, rel: "noreferrer nofollow" });
}

function urlCell(column, value, origin) {
  if (column === "url") return element("td", "wide", addressNode(value ?? "", origin));
  if (column === "state") {
    const tone = value ? (STATE_TONES[value] ?? "warning") : "quiet";
    return element("td", "", element("span", `badge ${tone}`, value ?? "unknown"));
  }
  if (column === "sitemap") return element("td", "muted nowrap", withoutOrigin(value ?? "–", origin));
  if (column === "lastmod") return element("td", "nowrap", value?.replace(/T(\d\d:\d\d):\d\dZ$/, " $1") ?? "–");
  if (column === "changefreq") return element("td", "muted", value ?? "–");
  const text = column === "priority" && Number.isInteger(value) ? value.toFixed(1) : value;
  return element("td", value ? "number" : "number muted", text ?? "–");
}

// What is missing sorts last in both directions.
function byColumn(place, direction) {
  return ({ [place]: a }, { [place]: b }) => {
    if (a === null || b === null) return (a === null) - (b === null);
    return direction * (a < b ? -1 : a > b ? 1 : 0);
  };
}

// A spreadsheet runs a cell that starts with one of these, even in quotes. Some split at semicolons and tabs too.
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  return `"${value.replace(/(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'").replaceAll('"', '""')}"`;
}

function download(name, text) {
  const link = Object.assign(document.createElement("a"), { download: name });
  // Without the byte order mark, Excel reads the file in the system's old encoding.
  link.href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// Lets "café" find "caf%C3%A9".
function searchText(row) {
  const text = row.join(" ");
  try {
    return (text.includes("%") ? `${text} ${decodeURI(row[0])}` : text).toLowerCase();
  } catch {
    return text.toLowerCase();
  }
}

function setUpUrls(table) {
  const [search, range, previous, next, exportButton, data] = ["search", "range", "previous", "next", "export", "url-data"].map(
    (id) => document.getElementById(id),
  );
  const { columns, files, rows } = JSON.parse(data.textContent);
  const filePlace = columns.indexOf("sitemap");
  for (const row of rows) row[filePlace] = files[row[filePlace]];
  const headers = [...table.tHead.rows[0].cells];
  const placeOf = (header) => columns.indexOf(header.dataset.column);
  let matches = rows;
  let first = 0;

  function draw() {
    const shown = matches.slice(first, first + PAGE_SIZE);
    const cells = (row) => headers.map((header) => urlCell(header.dataset.column, row[placeOf(header)], table.dataset.origin));
    table.tBodies[0].replaceChildren(...shown.map((row) => element("tr", "", ...cells(row))));
    const [from, to, total] = [first + 1, first + shown.length, matches.length].map((n) => n.toLocaleString("en"));
    range.textContent = shown.length ? `${from}–${to} of ${total}` : "No URL matches";
    // Not `disabled`, which would drop the keyboard's focus.
    previous.setAttribute("aria-disabled", first === 0);
    next.setAttribute("aria-disabled", first + PAGE_SIZE >= matches.length);
  }

  function filter() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    matches = rows.filter((row) => words.every((word) => (row.text ??= searchText(row)).includes(word)));
    first = 0;
    draw();
  }

  function sort(header) {
    const descending = header.getAttribute("aria-sort") === "ascending";
    for (const other of headers) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", descending ? "descending" : "ascending");
    rows.sort(byColumn(placeOf(header), descending ? -1 : 1));
    filter();
  }

  function turn(by) {
    if (first + by >= 0 && first + by < matches.length) first += by;
    draw();
  }

  search.addEventListener("input", filter);
  for (const header of headers) header.firstElementChild.addEventListener("click", () => sort(header));
  previous.addEventListener("click", () => turn(-PAGE_SIZE));
  next.addEventListener("click", () => turn(PAGE_SIZE));
  exportButton.addEventListener("click", () => {
    download("urls.csv", [columns, ...matches].map((row) => `${row.map(csvCell).join(",")}\r\n`).join(""));
  });
  draw();
}

document.querySelectorAll("#url-table").forEach(setUpUrls);
