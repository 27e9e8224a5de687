import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";

/** errand serve, which keeps its address and its home when it is started again. */
export class Server {
  url = "";
  private process: ChildProcess | undefined;

  async start(settings: Record<string, string> = {}): Promise<void> {
    const address = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const child = spawn(process.env.TEST_BINARY as string, ["serve", "--addr", address], {
      cwd: process.env.TEST_FOLDER,
      env: { ...process.env, ...settings },
    });
    this.process = child;
    this.url = await new Promise((resolve, reject) => {
      let said = "";
      const hear = (chunk: Buffer): void => {
        said += chunk;
        const found = /(http:\/\/127\.0\.0\.1:\d+)\D/.exec(said);
        if (found) resolve(found[1]);
      };
      child.stdout.on("data", hear);
      child.stderr.on("data", hear);
      child.on("exit", () => reject(new Error(`errand serve ended: ${said}`)));
    });
  }

  async stop(signal: "SIGTERM" | "SIGKILL" = "SIGTERM"): Promise<void> {
    if (this.process?.kill(signal)) await once(this.process, "exit");
    this.process = undefined;
  }
}
