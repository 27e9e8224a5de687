// Tells whether the page takes what is dragged over it.

let latest: Event | undefined;

for (const type of ["dragenter", "dragover"]) {
  addEventListener(
    type,
    (event) => {
      latest = event;
    },
    true,
  );
}

/** Whether the page accepted the latest drag, which is then forgotten. A file that it does not accept would be opened in its place. */
export function acceptsDrop(): boolean {
  const accepted = latest?.type === "dragover" && latest.defaultPrevented;
  latest = undefined;
  return accepted;
}
