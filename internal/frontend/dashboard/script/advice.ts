// errand's messages advise the command's flags, or the members of a request. Here they get the names of the form's fields.

import { sentence } from "../../../export/player/script/dom";

const terms: [RegExp, string][] = [
  [/add (?:--allow (\S+)|"(\S+)" to "allow")/g, "add $1$2 to Other hosts to allow"],
  [/with --allow\b/g, "under Other hosts to allow"],
  [/^(?:--allow|"allow"): /g, ""],
  [/give (?:--url|"url")/g, "give a start address"],
  [/; keep "errand serve" running/g, "; keep it running, and its computer awake"],
  [/; \/api\/schedules lists them/g, "; it may have been deleted"],
  [/raise --max-retries/g, "raise Retries"],
  [/raise --max-steps/g, "raise Most turns of the model"],
  [/leave out (?:--respect-robots|"respectRobots")/g, "untick Respect robots.txt"],
  [/use (?:--force|"force": true)/g, "untick Once"],
  [/; --force executes it anyway/g, "; untick Once to do it anyway"],
];

/** A quotation, or a step between backticks, which is as the user wrote it. */
const quotation = /`[^`]*`|"((?:[^"\\]|\\["\\nt])*)"/g;

/** Takes out the backslashes that Go puts into a quotation. */
export const unescaped = (text: string): string =>
  text.replace(quotation, (whole, inside?: string) =>
    inside?.includes("\\") ? `“${inside.replace(/\\(.)/g, (_, sign) => ("nt".includes(sign) ? " " : sign))}”` : whole,
  );

export const reworded = (text: string): string =>
  unescaped(terms.reduce((said, [pattern, words]) => said.replace(pattern, words), text));

export const message = (text: string): string => sentence(reworded(text));
