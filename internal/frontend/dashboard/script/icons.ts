const ring = "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17z";

const outlines = {
  again: "M5.5 13a6.7 6.7 0 1 0 1.9-5.5L5 10m0-5v5h5",
  arrow: "M5 12h14m-6-6 6 6-6 6",
  book: "M12 7c-2-1.7-4.7-2-8-2v13c3.3 0 6 .3 8 2 2-1.7 4.7-2 8-2V5c-3.3 0-6 .3-8 2v13",
  calendar: "M4 6h16v14H4zm0 5h16M8.5 3.5V7m7-3.5V7",
  check: "m5 12.5 4.5 4.5L19 7.5",
  cross: "m6.5 6.5 11 11m0-11-11 11",
  disk: "M4 13h16v6H4zm0 0 2.5-8h11l2.5 8m-3.5 3h.01",
  dot: "M12 11.5v1",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  edit: "m4 20 1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  file: "M14 3H6v18h12V7zm-1 0v5h5",
  flow: "M4 4h7v6H4zm9 10h7v6h-7zm-5.5-4v7H13",
  history: `${ring}M12 7.5V12l3 2`,
  keyboard: "M3 6h18v12H3zm4 4h.01M12 10h.01M17 10h.01M8 14.5h8",
  leave: "M10 4H5v16h5m5-12 4 4-4 4m4-4H9",
  left: "m14.5 6-6 6 6 6",
  list: "M9 6h11M9 12h11M9 18h11M4.5 6h.01m-.01 6h.01m-.01 6h.01",
  lock: "M5 11h14v9H5zm3 0V8a4 4 0 0 1 8 0v3",
  more: "M5 11.7v.6m7-.6v.6m7-.6v.6",
  open: "M14 4h6v6m0-6-9 9m7 1v6H4V6h6",
  options: "M4 8h9m4 0h3M4 16h3m4 0h9M15 5.5v5m-6 3v5",
  pictures: "M4 5h16v14H4zm0 11 5-5 5 5 2-2 4 4M15.5 9h.01",
  play: "M8 5.5v13L18.5 12z",
  plus: "M12 5v14m-7-7h14",
  right: "m9.5 6 6 6-6 6",
  search: "M11 4.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zm5 11.5 4 4",
  site: `${ring}M3.5 12h17M12 3.5c-4.5 4.5-4.5 12.5 0 17 4.5-4.5 4.5-12.5 0-17`,
  stop: "M5.5 5.5h13v13h-13z",
  theme: `${ring}m0 0v17m0-12.5h7m-7 4h8.5M12 16h7`,
  trash: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  warning: "M12 4 2.5 20h19zm0 6v4.5m0 2.7v.01",

  queued: ring,
  running: "M12 3.5a8.5 8.5 0 1 1-8.5 8.5",
  succeeded: `${ring}m-3.5 8.8 2.5 2.5 4.5-5`,
  rehearsed: `${ring}M10 9v6m4-6v6`,
  failed: `${ring}M9.2 9.2l5.6 5.6m0-5.6-5.6 5.6`,
  cancelled: `${ring}M8.5 12h7`,
  attention: `${ring}M12 8v4.5m0 3.3v.01`,
};

export type Icon = keyof typeof outlines;

export function icon(name: Icon): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const [svg, path] = [document.createElementNS(namespace, "svg"), document.createElementNS(namespace, "path")];
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.setAttribute("data-icon", name);
  path.setAttribute("d", outlines[name]);
  svg.append(path);
  return svg;
}
