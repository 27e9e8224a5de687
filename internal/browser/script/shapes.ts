// Many icons are a bare drawing, with no name or class. The simplest can be told by their shape.

const size = 15;
const middle = (size - 1) / 2;

type Cell = [x: number, y: number];

// A page repeats a few icons many times.
const known = new Map<string, string>();

/** The word for what a small drawing shows, or "". */
export function shapeOf(svg: SVGSVGElement | null): string {
  if (!svg || svg.childElementCount > 6) return "";
  const drawing = svg.innerHTML;
  let shape = known.get(drawing);
  if (shape === undefined && svg.checkVisibility() && known.size < 200) {
    shape = classify(inkOf(svg));
    known.set(drawing, shape);
  }
  return shape ?? "";
}

/** The cells of a square grid over the drawing that have ink. */
function inkOf(svg: SVGSVGElement): Cell[] {
  const box = svg.getBBox();
  const side = Math.max(box.width, box.height);
  const parts = [...svg.querySelectorAll("*")].filter((part) => part instanceof SVGGeometryElement);
  const paints = parts.map((part) => {
    const { fill, stroke } = getComputedStyle(part);
    return { part, filled: fill !== "none", stroked: stroke !== "none" };
  });
  const point = svg.createSVGPoint();
  const ink: Cell[] = [];
  for (let y = 0; y < size && side > 0; y++) {
    for (let x = 0; x < size; x++) {
      point.x = box.x + box.width / 2 + ((x - middle) * side) / size;
      point.y = box.y + box.height / 2 + ((y - middle) * side) / size;
      const covers = paints.some(
        ({ part, filled, stroked }) =>
          (filled && part.isPointInFill(point)) || (stroked && part.isPointInStroke(point)),
      );
      if (covers) ink.push([x - middle, y - middle]);
    }
  }
  return ink;
}

function classify(ink: Cell[]): string {
  const has = (x: number, y: number) => ink.some((cell) => cell[0] === x && cell[1] === y);
  const only = (test: (x: number, y: number) => boolean) => ink.every(([x, y]) => test(Math.abs(x), Math.abs(y)));
  // The number of separate bands of ink, going across or down.
  const bands = (axis: 0 | 1) => {
    const inked = new Set(ink.map((cell) => cell[axis]));
    return [...inked].filter((at) => !inked.has(at - 1)).length;
  };
  const reaches = (dx: number, dy: number) => [-5, -3, 0, 3, 5].every((at) => has(at * dx, at * dy));
  if (ink.length === 0) return "";
  if (only((x, y) => x <= 1 || y <= 1) && reaches(1, 0) && reaches(0, 1)) return "plus";
  if (only((x, y) => Math.abs(x - y) <= 3) && reaches(1, 1) && reaches(1, -1) && !has(0, 5)) return "xmark";
  if ((only((x) => x <= 2) && bands(1) === 3) || (only((_, y) => y <= 2) && bands(0) === 3)) return "ellipsis";
  if (bands(1) === 3 && ink.every(([, y]) => has(-5, y) && has(5, y))) return "bars";
  return "";
}
