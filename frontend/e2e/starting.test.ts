import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { controlsOf } from "./controls";
import { newHome, openPage, skip } from "./programs";

await test("a newcomer opens the demo, makes a workspace, and finds both and the settings again", { skip }, async (t) => {
  const home = newHome();
  const plugins = path.join(home.dir, "plugins");
  const addPlugin = (name: string, script: string) => writeFileSync(path.join(plugins, `tidings-plugin-${name}`), `#!/bin/sh\n${script}`, { mode: 0o755 });
  mkdirSync(plugins);
  for (const slow of ["ngram", "bert"]) addPlugin(slow, "exit 1"); // so the demo leaves them out
  let server = await home.serve([], { TIDINGS_PLUGINS: plugins });
  t.after(async () => {
    await server.stop();
    home.remove();
  });
  const { page, crashes } = await openPage(t, { colorScheme: "dark" });
  page.setDefaultTimeout(90_000);
  const { button } = controlsOf(page);
  const dialog = (name: string) => page.getByRole("dialog", { name, exact: true });
  const titled = (title: string) => page.waitForFunction((wanted) => document.title === wanted, title);
  const marked = (attribute: string) => page.locator(`html[${attribute}]`).waitFor();
  const demo = path.join(home.dir, "Tidings", "demo");
  const name = "<b>我的 & 研究";

  // A first start creates nothing, not even in a folder opened by mistake.
  await page.goto(server.url);
  await titled("Welcome — Tidings");
  await marked("data-theme=dark");
  await page.keyboard.press("Control+o");
  await page.getByLabel("Folder").fill(plugins);
  await page.keyboard.press("Enter");
  await dialog("Open a workspace").getByRole("alert").getByText("is not a workspace").waitFor();
  assert.equal(readdirSync(plugins).length, 2);
  assert.ok(!existsSync(path.dirname(demo)));
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Open the demo" }).click();
  await titled("Compare — demo — Tidings");
  await page.getByRole("figure", { name: "Cumulative Rank IC" }).getByText("demo-labels").first().waitFor();

  // The keyboard reaches the content, the screens and its own list.
  await page.keyboard.press("Tab");
  await page.locator(":focus").getByText("Skip to the content").waitFor();
  await page.keyboard.press("Enter");
  await page.locator("main:focus").waitFor();
  await page.keyboard.press("?");
  await dialog("Keyboard shortcuts").getByText("Ctrl+2").waitFor();
  await page.keyboard.press("Escape");
  await dialog("Keyboard shortcuts").waitFor({ state: "detached" });
  await page.keyboard.press("Control+2");
  await titled("Backtest — demo — Tidings");

  // A change on the command line shows by itself, and the fullest top bar fits the narrowest window.
  home.command("lock", "2023-07-01", "-w", demo);
  await page.getByRole("banner").getByText("Locked").waitFor();
  addPlugin("stuck", "exec sleep 600");
  assert.ok((await page.request.post(new URL("/api/jobs", server.url).href, { data: { plugin: "stuck", texts: "synthetic-news" } })).ok());
  await page.keyboard.press("Control+r");
  await page.getByText("1 in progress").waitFor();
  for (const width of [960, 1240, 1280]) {
    await page.setViewportSize({ width, height: 720 });
    assert.equal(await page.locator(".top-bar").evaluate((bar) => bar.scrollWidth), width);
  }

  // Leaving a run asks first.
  await button("Switch workspace").click();
  await page.getByRole("button", { name: "New workspace" }).click();
  await dialog("New workspace").getByLabel("Name").fill(name);
  await button("Create").click();
  await dialog("A run is in progress").getByRole("button", { name: "Cancel" }).click();
  assert.deepEqual(readdirSync(path.dirname(demo)), ["demo"]);
  await button("Create").click();
  await button("Stop and switch").click();
  await titled(`Data — ${name} — Tidings`);
  await page.keyboard.press("Control+1");
  await button("Import data").click();
  await titled(`Data — ${name} — Tidings`);

  // A US market turns gains green, until the user says otherwise.
  const mine = path.join(path.dirname(demo), name);
  const prices = path.join(home.dir, "prices.csv");
  writeFileSync(prices, "date,ticker,close\n2024-01-02,AAPL,185\n2024-01-02,MSFT,370\n");
  home.command("import", "prices", prices, "--market", "us", "-w", mine);
  await marked("data-rising=green");
  await button("Settings…").click();
  await dialog("Settings").getByLabel("Gains and losses").selectOption("red");
  await marked("data-rising=red");
  await dialog("Settings").getByLabel("Theme").selectOption("light");
  await marked("data-theme=light");
  await dialog("Settings").getByLabel("Language").selectOption("zh");
  await titled(`数据 — ${name} — Tidings`);

  // The next start, on another port, has the settings, and copes with a workspace that has gone.
  await page.goto("about:blank");
  await server.stop();
  renameSync(mine, `${mine} moved`);
  server = await home.serve();
  await page.goto(server.url);
  await page.getByRole("alert").getByText("找不到文件夹").waitFor();
  await marked("data-theme=light");
  await page.getByTitle(demo, { exact: true }).click();
  await titled("对比 — demo — Tidings");
  assert.ok(!existsSync(mine));
  assert.deepEqual(crashes, []);

  // A screen that crashes leaves the others working.
  await page.route("**/assets/TodayScreen-*.js", (route) => route.fulfill({ contentType: "text/javascript", body: "export function TodayScreen() { throw new Error('planted') }" }));
  await page.keyboard.press("Control+5");
  await page.getByRole("alert").getByText("planted").waitFor();
  await page.keyboard.press("Control+1");
  await page.getByRole("figure").first().waitFor();
});
