const opensBlock = /^\W*(if|unless|otherwise|else|for (each|every|all)|repeat|while|until)\b.*:$/i;

/** Has a new line of a task start as far in as the one before, and further under a condition or a loop. */
export function keepIndentation(box: HTMLTextAreaElement): void {
  box.addEventListener("beforeinput", (event) => {
    if (event.inputType !== "insertLineBreak") return;
    const line = box.value.slice(0, box.selectionStart).split("\n").at(-1) ?? "";
    const margin = line.slice(0, line.length - line.trimStart().length) + (opensBlock.test(line.trim()) ? "  " : "");
    if (!margin) return;
    event.preventDefault();
    // No other way to insert text lets the user undo it.
    document.execCommand("insertText", false, `\n${margin}`);
  });
}
