// Times the interface in Chromium, on the large workspace that make bench-window generates.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { controlsOf } from "../e2e/controls";
import { newHome, openPage } from "../e2e/programs";
import { longestFreeze, type Sight, timeUntil, Timings } from "./stopwatch";

const dir = process.env.TIDINGS_WORKSPACE ?? "";
const timings = new Timings();
const current = ".sheet:not(.outdated)";
const rows = (count: number, sheet = current): Sight => [`${sheet} table[aria-label=Leaderboard] tbody tr:nth-child(${count})`];
const finished = (page: Page) => page.locator('.sheet[aria-busy="false"]').filter({ visible: true }).first().waitFor();

async function changeSettings(page: Page, factors: number, horizons: number[], suffix = "") {
  const { field } = controlsOf(page);
  const changes = [
    ...horizons.map((days) => () => field("Horizon").fill(String(days))),
    () => field("Neutralise on").selectOption("size"),
    () => field("Universe").selectOption({ index: 1 }),
  ];
  for (const change of changes) {
    const [, ...times] = await timeUntil(page, change, [".sheet.outdated"], rows(1), rows(5), rows(factors), ['.sheet[aria-busy="false"]']);
    const names = ["the first factor", "five factors", ...(factors > 5 ? ["all the factors"] : []), "every table and chart"];
    timings.add(names.map((name) => `A changed setting, ${factors} ticked${suffix}: ${name}`), factors > 5 ? times : times.toSpliced(2, 1));
  }
}

async function drill(page: Page, chart: string, stocks: string, label: string) {
  const panel = page.getByRole("dialog", { name: "From chart to sentence" });
  const axis = await controlsOf(page).datesOf(chart);
  const open = (table: string, row: number) => () => panel.getByRole("table", { name: table, exact: true }).locator("tbody button").nth(row).click();
  for (let click = 0; click < 6; click++) {
    const named = (step: string) => [`${label}: ${step}${click === 0 ? ", the first time" : ""}`];
    timings.add(named("a date"), await timeUntil(page, () => axis.click({ position: { x: 120 + 55 * click, y: 100 } }), [`.drill ${current} table[aria-label="${stocks}"]`]));
    timings.add(named("a stock"), await timeUntil(page, open(stocks, click), [`.drill ${current} figure[aria-label^="Price and texts"] svg path`]));
    const text = await timeUntil(page, open("Texts behind the value", 0), ['.drill figure[aria-label="The whole text"]'], ['.drill .sheet[aria-busy="false"] figure[aria-label="The whole text"]']);
    timings.add([...named("a text"), ...named("its words")], text);
    await page.keyboard.press("Escape");
  }
}

async function search(page: Page, words: string[], label: string) {
  const { button, field } = controlsOf(page);
  await button("Data").click();
  await button("Search texts").click();
  for (const word of words) {
    await page.locator('[aria-label="Texts found"][aria-busy="false"]').waitFor();
    const ask = async () => {
      await field("Words").fill(word);
      await page.keyboard.press("Enter");
    };
    timings.add([label], await timeUntil(page, ask, ['[aria-label="Texts found"][aria-busy="false"] mark', word.split(" ")[0] ?? ""]));
  }
  await button("Compare").click();
}

await test("the window's speed", async (t) => {
  assert.ok(dir, "name the workspace in TIDINGS_WORKSPACE");
  const home = newHome();
  t.after(home.remove);
  t.after(() => timings.print());
  const names = (home.command("status", "-w", dir) as { factors: { name: string }[] }).factors.map(({ name }) => name);
  home.command("comparisons", "save", "five", ...names.slice(0, 5), "-w", dir);
  home.command("comparisons", "save", "all", ...names, "-w", dir);
  rmSync(path.join(dir, "cache", "comparisons"), { recursive: true, force: true });
  const { page } = await openPage(t, { viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(600_000);
  const { button, field } = controlsOf(page);
  const saved = (name: string) => () => field("Saved comparison").selectOption(name);
  const reopen = () => timeUntil(page, saved("five"), ['.sheet[aria-busy="false"]', "20-day returns · universe: all"]);
  let server: Awaited<ReturnType<typeof home.serve>> | undefined;
  t.after(() => server?.stop());
  const start = async (label: string) => {
    await page.goto("about:blank");
    await server?.stop();
    const began = performance.now();
    server = await home.serve(["-w", dir]);
    await page.goto(server.url, { waitUntil: "commit" });
    for (const [what, selector] of [["the settings", "aside select"], ["the leaderboard", rows(1)[0]]] as const) {
      await page.waitForFunction((sought) => document.querySelector(sought), selector);
      timings.add([`${label}: ${what}`], [performance.now() - began]);
    }
    await finished(page);
  };

  await start("A start with nothing stored");
  for (const name of ["five", "all"]) await timeUntil(page, saved(name), [".sheet.outdated"], ['.sheet[aria-busy="false"]']);
  for (let again = 0; again < 5; again++) {
    await start("A start");
    await page.waitForTimeout(5000); // the user reads, while the data loads
    for (const [name, count] of [["five", 5], ["all", names.length]] as const) {
      const last = `${rows(count)[0]}:last-child`;
      const times = await timeUntil(page, saved(name), [last], [`.sheet[aria-busy="false"]:has(tr:nth-child(${count}):last-child)`]);
      timings.add([`A stored comparison of ${count}: the leaderboard`, `A stored comparison of ${count}: every table and chart`], times);
    }
  }
  await changeSettings(page, names.length, [10]);
  await reopen();
  await changeSettings(page, 5, [5, 10, 40]);
  await drill(page, "Cumulative Rank IC", "Top layer", "From Compare");
  await search(page, ["增长", "减持", "亏", "净利润 同比", "示例松", "停产", "合同"], "A search");
  timings.add(["A backtest with its sensitivities"], await timeUntil(page, () => button("Backtest").click(), ['figure[aria-label^="Value of"] svg path']));
  await drill(page, "Value of Top30-Drop1", "Holdings and contributions", "From Backtest");

  await button("Runs").click();
  await field("Plugin").selectOption("bert");
  await field("Preset").selectOption("scratch");
  await field("epochs").fill(String(1000 + (Date.now() % 1000))); // a fit that no earlier benchmark stored
  await button("Start run").click();
  const job = page.getByRole("article", { name: "bert", exact: true }).last();
  await job.getByText(/Fold 1 of \d/).waitFor();
  await page.waitForTimeout(20_000);
  const freeze = await longestFreeze(page, async () => {
    await search(page, ["下滑", "增持", "中标"], "While BERT trains: a search");
    await drill(page, "Cumulative Rank IC", "Top layer", "While BERT trains");
    await reopen();
    await changeSettings(page, 5, [15], ", while BERT trains");
  });
  timings.add(["While BERT trains: the longest gap between frames"], [freeze]);
  await button("Runs").click();
  await button("Cancel", job).click();
});
