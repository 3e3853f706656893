import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { TestContext } from "node:test";

import { type BrowserContextOptions, chromium } from "playwright-core";

const tidings = path.resolve(process.env.TIDINGS_BIN ?? path.join(import.meta.dirname, "../../bin"), "tidings");

/** Returns the browser named by TIDINGS_CHROMIUM, or the first on PATH. */
function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env.TIDINGS_CHROMIUM || candidates.find((candidate) => existsSync(candidate));
}

const missing = "no Chromium was found; install it, or name it in TIDINGS_CHROMIUM";
export const skip = !findChromium() && process.env.CI !== "true" && missing;

/** Opens a page for the length of a test, and collects its uncaught errors. The locale "zh-CN" gives Chinese. */
export async function openPage(t: TestContext, options: BrowserContextOptions = {}) {
  const executablePath = findChromium();
  assert.ok(executablePath, missing);
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run", "--disable-quic"];
  const browser = await chromium.launch({ executablePath, args });
  t.after(() => browser.close());
  const page = await browser.newPage({ locale: "en-US", viewport: { width: 1280, height: 720 }, ...options });
  const crashes: Error[] = [];
  page.on("pageerror", (error) => crashes.push(error));
  return { page, crashes };
}

/** Starts tidings serve on a new, empty workspace. */
export async function serveWorkspace() {
  const home = newHome();
  const dir = path.join(home.dir, "journey");
  const server = await home.serve(["-w", dir]);
  return {
    url: server.url,
    /** A folder for the test's own files. */
    home: home.dir,
    /** Runs a command on the same workspace and returns its JSON. */
    command: (...args: string[]) => home.command(...args, "-w", dir),
    stop: async () => {
      await server.stop();
      home.remove();
    },
  };
}

/** Makes a home folder, so that no test touches the user's own preferences or workspaces. */
export function newHome() {
  const dir = mkdtempSync(path.join(tmpdir(), "tidings-journey-"));
  const env = { ...process.env, HOME: dir, XDG_CONFIG_HOME: path.join(dir, ".config"), TIDINGS_WORKSPACE: "", TIDINGS_LANG: "" };
  return {
    dir,
    command: (...args: string[]): unknown => JSON.parse(execFileSync(tidings, [...args, "--json"], { env, encoding: "utf8", stdio: "pipe" })),
    serve: (args: string[] = [], variables: NodeJS.ProcessEnv = {}) => serve(args, { ...env, ...variables }),
    remove: () => rmSync(dir, { recursive: true }),
  };
}

async function serve(args: string[], env: NodeJS.ProcessEnv) {
  const server = spawn(tidings, ["serve", "--json", ...args], { env, stdio: ["ignore", "pipe", "inherit"] });
  await once(server, "spawn");
  const exited = once(server, "exit");
  let printed = "";
  for await (const chunk of server.stdout.iterator({ destroyOnReturn: false })) {
    printed += String(chunk);
    if (printed.includes("}")) break;
  }
  return {
    url: (JSON.parse(printed) as { url: string }).url,
    stop: async () => {
      server.kill();
      await exited;
    },
  };
}
