import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";

const TIMEOUT_MS = 90_000;

/** A screen of a test file's own, under Xvfb, for what only a real window, keyboard or clipboard can show. */
export class Desktop {
  /** For a program that is to show itself on this screen, and not on the user's. */
  readonly env: NodeJS.ProcessEnv = { PATH: process.env.PATH, HOME: process.env.HOME, LANG: "C.UTF-8" };
  private server: ChildProcess | undefined;

  async start(): Promise<void> {
    const options = ["-displayfd", "1", "-screen", "0", "1200x800x24", "-nolisten", "tcp", "-noreset"];
    const server = (this.server = spawn("Xvfb", options, { stdio: ["ignore", "pipe", "ignore"] }));
    const [display] = await once(server.stdout, "data", { signal: AbortSignal.timeout(TIMEOUT_MS) });
    this.env.DISPLAY = `:${String(display).trim()}`;
  }

  stop(): void {
    this.server?.kill();
  }

  /** Presses keys, moves the mouse and finds windows, as the X server's own input. */
  xdotool(...command: (string | number)[]): Promise<string> {
    return this.run("xdotool", command.map(String));
  }

  /** Waits for a window, and gives it the keyboard, as a window manager would. */
  async focusWindow(title: string): Promise<void> {
    await this.xdotool("search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync");
  }

  readClipboard(): Promise<string> {
    return this.run("xclip", ["-out", "-selection", "clipboard"]);
  }

  private async run(program: string, options: string[]): Promise<string> {
    return (await promisify(execFile)(program, options, { env: this.env, timeout: TIMEOUT_MS })).stdout;
  }
}
