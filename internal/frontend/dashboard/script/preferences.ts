/** A choice that this browser keeps. Where storage is forbidden, it lasts as long as the page. */
export function preference(name: string, initial: string): { get(): string; set(value: string): void } {
  const key = `errand.${name}`;
  let value = initial;
  try {
    value = localStorage.getItem(key) ?? initial;
  } catch {}
  return {
    get: () => value,
    set(next) {
      value = next;
      try {
        localStorage.setItem(key, next);
      } catch {}
    },
  };
}
