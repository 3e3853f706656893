import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import type { Route } from "playwright-core";

import { controlsOf, stepsOf } from "./controls";
import { openPage, serveWorkspace, skip } from "./programs";

const markupName = `<img src=x class=injected>利好 {a|b}`;

await test("a quant compares, zooms, saves, blends and backtests", { skip }, async (t) => {
  const workspace = await serveWorkspace();
  t.after(workspace.stop);
  workspace.command("demo", "--data-only", "--stocks", "60", "--days", "400");
  workspace.command("run", "lexicon", "--texts", "synthetic-news", "--name", markupName);
  workspace.command("run", "vendor-label", "--texts", "synthetic-news", "--name", "labels");
  const { page, crashes } = await openPage(t);
  page.setDefaultTimeout(60_000);
  const [{ button, field, download, datesOf }, step] = [controlsOf(page), stepsOf(t, crashes)];
  const finished = page.locator('.sheet[aria-busy="false"]').filter({ visible: true });
  const leaderboard = finished.getByRole("table", { name: "Leaderboard" });
  const column = (place: number) => leaderboard.locator(`tbody td:nth-child(${place})`).allInnerTexts();
  const chart = (name: string) => finished.getByRole("figure", { name, exact: true });
  const cumulativeIC = chart("Cumulative Rank IC");
  const colourOf = (name: string, figure = cumulativeIC) => button(name, figure).locator("i").evaluate((mark) => getComputedStyle(mark).color);
  const shows = (days: number, factors: number) =>
    finished.filter({ hasText: `· ${days}-day returns` }).locator(`table[aria-label=Leaderboard] tbody tr:nth-child(${factors}):last-child`).waitFor();
  const tick = (name: string) => page.getByRole("checkbox", { name, exact: true });

  await step("markup in a name stays text in tables, legends and tooltips, and Chinese has its font", async () => {
    await page.goto(workspace.url);
    await page.getByText("Synthetic data", { exact: true }).waitFor();
    await leaderboard.getByRole("cell", { name: markupName, exact: true }).waitFor();
    await (await datesOf("Cumulative Rank IC")).hover();
    await cumulativeIC.locator(".chart-tooltip").getByText(markupName).waitFor();
    assert.equal(await page.locator(".injected").count(), 0);
    await page.waitForFunction(() => [...document.fonts].some((font) => font.family.includes("CJK") && font.status === "loaded"));
  });

  await step("a late answer does not replace a newer one, whose figures are the command line's", async () => {
    const held = new Promise<Route>((hold) => void page.route("**/api/compare/step", hold, { times: 1 }));
    await field("Horizon").fill("10");
    const late = await held;
    await button("Export PDF").and(page.locator(":disabled")).waitFor();
    await field("Horizon").fill("5");
    await shows(5, 2);
    await late.continue();
    await late.request().response();
    const { factors } = workspace.command("compare", markupName, "labels", "--horizon", "5") as { factors: { rank_ic: { mean: number } }[] };
    const falling = factors.map(({ rank_ic }) => rank_ic.mean).toSorted((a, b) => b - a).map((mean) => mean.toFixed(4));
    assert.deepEqual(await column(2), falling);
  });

  await step("the leaderboard sorts both ways", async () => {
    const falling = await column(2);
    for (const [order, expected] of [["descending", falling], ["ascending", falling.toReversed()]] as const) {
      await button("Mean Rank IC", leaderboard).press("Enter");
      await leaderboard.locator(`th[aria-sort=${order}]`).waitFor();
      assert.deepEqual(await column(2), expected);
    }
  });

  await step("zooming one chart, or hiding a factor in it, does so in another and in its export", async () => {
    const axis = await datesOf("Cumulative Rank IC");
    await axis.dragTo(axis, { sourcePosition: { x: 150, y: 100 }, targetPosition: { x: 300, y: 100 } });
    const reset = page.getByRole("button", { name: /zoom out$/ });
    const period = (await reset.innerText()).match(/\d{4}-\d\d-\d\d/g);
    await button("labels", cumulativeIC).click();
    await button("Export", chart("Coverage")).click();
    const csv = (await download(button("CSV", page.getByRole("dialog", { name: "Export" })))).toString();
    const dates = csv.match(/^\d{4}-\d\d-\d\d/gm);
    assert.deepEqual([dates?.[0], dates?.at(-1)], period);
    assert.doesNotMatch(csv, /labels/);
    await button("labels", cumulativeIC).click();
    await reset.click();
  });

  await step("a saved comparison comes back after a reload and a rename, and a factor keeps its colour", async () => {
    const colour = await colourOf("labels");
    assert.notEqual(await colourOf(markupName), colour);
    await tick(markupName).uncheck();
    await shows(5, 1);
    assert.equal(await colourOf("labels"), colour);
    await button("Save…").click();
    await field("Name of the comparison").fill("weekly");
    await button("Save").click();
    await button("Delete…").waitFor();
    workspace.command("runs", "rename", "labels", "vendor");
    await page.reload();
    await shows(20, 2);
    await field("Saved comparison").selectOption("weekly");
    await shows(5, 1);
    assert.deepEqual([await column(1), await colourOf("vendor")], [["vendor"], colour]);
    await button("Backtest").click();
    await field("Factor").selectOption("vendor");
    await finished.getByRole("heading", { name: "Backtest: vendor" }).waitFor();
    assert.equal(await colourOf("After costs", chart("Value of Top30-Drop1")), colour);
    await button("Compare").click();
    await button("Delete…").click();
    await button("Delete").click();
    await button("Save…").waitFor();
  });

  await step("the ticked factors are blended, and the blend joins the verdicts", async () => {
    await tick(markupName).check();
    await page.getByText("Blend the ticked factors").click();
    await button("Blend").click();
    await finished.getByRole("table", { name: "Which is better" }).getByText("vendor, blend").waitFor();
  });

  await step("an import on the command line that changes no count reaches the open comparison", async () => {
    const file = path.join(workspace.home, "own.csv");
    const importAs = (sign: number, ...flags: string[]) => {
      workspace.command("export", "factor", "vendor", "-o", file);
      writeFileSync(file, readFileSync(file, "utf8").replaceAll(/,(-?\d[^,\s]*)$/gm, (_, value: string) => `,${sign * Number(value)}`));
      workspace.command("import", "factor", file, "--name", "own", ...flags);
    };
    const icOfOwn = (pattern: RegExp) => leaderboard.getByRole("row", { name: /^own / }).locator("td:nth-child(2)").filter({ hasText: pattern }).waitFor();
    importAs(1);
    await tick("own").check();
    await icOfOwn(/^0/);
    importAs(-1, "--replace");
    await icOfOwn(/^[-−]/);
  });

  await step("a locked period leaves the screen, and opening it is asked twice", async () => {
    const subtitle = finished.getByText("· 5-day returns");
    await page.getByText("Period and stocks").filter({ visible: true }).click();
    await field("Lock from").fill("2022-06-01");
    await button("Lock").click();
    await subtitle.filter({ hasText: "to 2022-05-31" }).waitFor();
    await button("Open the period from 2022-06-01…").click();
    await button("Open").click();
    await subtitle.filter({ hasNotText: "to 2022-05-31" }).waitFor();
  });

  await step("a backtest gives the command line's trades, and events have their own screen", async () => {
    await button("Backtest").click();
    await field("Stocks held").fill("7");
    await finished.getByText("· Top7-Drop1 ·").waitFor();
    const { portfolios } = workspace.command("backtest", "vendor", "--strategy", "topk", "--top", "7") as { portfolios: { trades: number }[] };
    assert.equal((await download(button("trades.csv"))).toString().trim().split("\n").length - 1, portfolios[0]?.trades);
    await page.getByText("Beside other factors").click();
    await page.getByRole("complementary", { name: "Backtest settings" }).getByRole("checkbox", { name: "size", exact: true }).check();
    await page.getByRole("table", { name: "Return and risk" }).getByRole("row", { name: /^size / }).waitFor();
    await button("Events").click();
    await page.getByRole("table", { name: "Panel regression" }).waitFor();
    await button("Compare").click();
  });

  await step("a refused comparison shows the service's sentence", async () => {
    await field("Horizon").fill("5000");
    await page.getByRole("alert").getByText("between 1 and 1000 trading days").waitFor();
  });
});
