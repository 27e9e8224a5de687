// The Playwright script and the tokenizer, behind JSON-RPC on standard input and output.
// Each is loaded when it is first called, so neither weighs on the other.

import type { Browser, Page } from "playwright";

declare function require(name: "playwright"): typeof import("playwright");
declare function require(name: "gpt-tokenizer/encoding/o200k_base"): { countTokens(text: string): number };
declare function require(name: "node:readline"): {
  createInterface(options: { input: unknown }): AsyncIterable<string>;
};
declare const process: { stdin: unknown; stdout: { write(text: string): void } };

interface Action {
  verb: "click" | "check" | "fill" | "select";
  ref: string;
  value: string;
  awaits: string;
}

type Call = { id: number } & (
  | { method: "launch"; params: { browser: string; width: number; height: number } }
  | { method: "open"; params: { url: string } }
  | { method: "snapshot" }
  | { method: "step"; params: { actions: Action[]; screenshot: string } }
  | { method: "tokens"; params: { text: string } }
);

let browser: Browser | undefined;
let page: Page;

async function act({ verb, ref, value, awaits }: Action): Promise<void> {
  const target = page.locator(`aria-ref=${ref}`);
  if (verb === "fill") await target.fill(value);
  else if (verb === "select") await target.selectOption({ label: value });
  else await target.click();
  if (awaits) await page.getByText(awaits).waitFor();
}

async function answer(call: Call): Promise<string | number> {
  switch (call.method) {
    case "tokens":
      return require("gpt-tokenizer/encoding/o200k_base").countTokens(call.params.text);
    case "launch": {
      const { browser: executablePath, width, height } = call.params;
      browser = await require("playwright").chromium.launch({ executablePath });
      page = await browser.newPage({ viewport: { width, height } });
      page.setDefaultTimeout(0); // the harness has one limit for all
      return "";
    }
    case "open":
      await page.goto(call.params.url);
      break;
    case "step":
      for (const action of call.params.actions) await act(action);
      if (call.params.screenshot) await page.screenshot({ path: call.params.screenshot });
      break;
  }
  return page.ariaSnapshot({ mode: "ai" });
}

async function serve(): Promise<void> {
  for await (const line of require("node:readline").createInterface({ input: process.stdin })) {
    const call: Call = JSON.parse(line);
    const reply = await answer(call).then(
      (result) => ({ id: call.id, result }),
      (error) => ({ id: call.id, error: { message: String(error) } }),
    );
    process.stdout.write(`${JSON.stringify(reply)}\n`);
  }
  await browser?.close();
}

void serve();
