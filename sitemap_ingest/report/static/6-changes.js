// The table of the last day's changes.

function eventText(event, address) {
  return element("div", "", event.code && element("div", "", event.title), element("div", event.code ? "note" : "", spelledOut(event.detail, address)));
}

function changeOptions({ changes, isCut }) {
  const kindOrder = (event) => Object.keys(CHANGES).indexOf(event.change);
  return {
    rows: sorted(sorted(sorted(changes, (event) => event.url, 1), kindOrder, 1), (event) => event.changed_at, -1),
    isCut,
    pageSize: 10,
    fileName: "changes.csv",
    columns: {
      url: { cell: (event) => opener(event.url), key: (event) => event.url },
      change: { cell: (event) => labelled(CHANGES[event.change]), key: kindOrder },
      detail: { cell: (event) => event.detail && eventText(event, shortAddress(event.url)), key: (event) => event.title ?? event.detail },
      changed_at: { cell: (event) => shownTime(event.changed_at), key: (event) => event.changed_at },
    },
    filters: { change: (event, change) => event.change === change },
    textOf: (event) => [CHANGES[event.change][0], event.code, event.title, event.detail],
    exported: {
      url: (event) => event.url,
      change: (event) => event.change,
      changed_at: (event) => event.changed_at,
      code: (event) => event.code,
      detail: (event) => spelledOut(event.detail, event.url),
    },
  };
}
