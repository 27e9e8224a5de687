// Returns a point at which a click reaches the element that some CSS and some text name, once that stands still there.
async (css, text) => {
  const within = (root) =>
    [...root.querySelectorAll("*")].flatMap((e) => {
      const inner = e.shadowRoot ?? e.contentDocument;
      return [e, ...(inner ? within(inner) : [])];
    });
  const says = (e) => String(e.textContent.trim() || e.value || "").replace(/\s+/g, " ");
  const shown = within(document).filter((e) => e.matches(css || "body *") && e.getClientRects().length > 0);
  const exact = shown.filter((e) => !text || says(e) === text);
  const found = exact.length > 0 ? exact : shown.filter((e) => says(e).includes(text));
  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve) && setTimeout(resolve, 100));
  const boxOf = (e) => {
    const { x, y, width, height } = e.getClientRects()[0] ?? {};
    const outer = e.ownerDocument.defaultView.frameElement?.getBoundingClientRect() ?? { x: 0, y: 0 };
    return { x: x + outer.x, y: y + outer.y, width, height, own: [x + width / 2, y + height / 2] };
  };
  for (const e of found.filter((outer) => !text || !found.some((e) => e !== outer && outer.contains(e)))) {
    const isHit = () => {
      const hit = e.isConnected && e.getClientRects().length > 0 && e.getRootNode().elementFromPoint(...boxOf(e).own);
      return hit && (e.contains(hit) || hit.contains(e)) && boxOf(e).y + boxOf(e).height / 2 < innerHeight;
    };
    if (!isHit()) e.scrollIntoView({ block: "center", behavior: "instant" });
    const before = JSON.stringify(boxOf(e));
    await frame();
    await frame();
    if (isHit() && !e.disabled && JSON.stringify(boxOf(e)) === before) return boxOf(e);
  }
  return null;
};
