// A coding agent on the official MCP client. It has errand file three issues on a Gitea: as a whole task, by driving, and by replaying that.
// Arguments: the Gitea's address, and then errand's MCP address or the command that starts it.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";

const [gitea, server, ...args] = process.argv.slice(2);
const client = new Client({ name: "e2e", version: "1" });
const faults: Error[] = [];
const progress: string[] = [];
// Anything but the protocol on standard output would end up here.
client.onerror = (fault) => faults.push(fault);
await client.connect(
  server.startsWith("http")
    ? new StreamableHTTPClientTransport(new URL(server))
    : new StdioClientTransport({ command: server, args, env: process.env as Record<string, string> }),
);

async function call(name: string, values: Record<string, unknown>): Promise<string> {
  const options = { timeout: 180_000, onprogress: (note: { message?: string }) => progress.push(note.message ?? "") };
  const result = CallToolResultSchema.parse(await client.callTool({ name, arguments: values }, undefined, options));
  const text = result.content.map((part) => (part.type === "text" ? part.text : "")).join("");
  console.log(`${name} ${JSON.stringify(values)}\n${text}\n`);
  if (text.startsWith("running:")) return call("result", {});
  assert.ok(!result.isError, text);
  assert.ok(!text.includes(process.env.ERRAND_SECRET_GITEA ?? ""), "the reply has the password");
  return text;
}

function numberOf(element: string, reply: string): number {
  const found = reply.match(new RegExp(`\\[(\\d+)\\] ${element}`));
  assert.ok(found, `the reply has no ${element}`);
  return Number(found[1]);
}

const { tools } = await client.listTools();
assert.equal(
  tools.map((tool) => tool.name).join(" "),
  "act finish inspect open resize result run_flow run_task save_test screenshot snapshot",
);

await call("run_task", {
  url: `${gitea}/user/login?redirect_to=/ada/storefront/issues/new`,
  task: `Sign in as ada with password {{secret.gitea}}. Type "Handed over" into Title. Click Create Issue`,
});
assert.match(progress.join("\n"), /click button "Create Issue"/);

const list = await call("open", { url: `${gitea}/ada/storefront/issues`, goal: "Create an issue" });
const form = await call("act", { actions: [{ do: "click", element: numberOf('(?:link|button) "New Issue"', list) }] });
await call("act", {
  actions: [
    { do: "set", element: numberOf('textbox "Title"', form), value: "Driven" },
    { do: "click", element: numberOf('button "Create Issue"', form) },
  ],
});
await call("finish", { proof: "Driven", flow: "issue.yaml", vars: { title: "Driven" } });
assert.match(await call("run_flow", { flow: "issue.yaml", vars: { title: "Replayed" } }), /^succeeded.* 0 model calls/);

// The client goes with a run still open.
await call("open", { url: gitea });
assert.deepEqual(faults, []);
await client.close();
