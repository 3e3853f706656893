import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import type { Locator, Page, Route } from "playwright-core";

import { openPage, serveWorkspace, skip } from "./programs";

const markupName = `<img src=x class=injected>利好 {a|b}`;

await test("a quant starts runs, compares and exports", { skip }, async (t) => {
  const workspace = await serveWorkspace();
  t.after(workspace.stop);
  const { page, crashes } = await openPage(t);
  page.setDefaultTimeout(60_000);

  const button = (name: string, within: Page | Locator = page) => within.getByRole("button", { name, exact: true });
  const field = (label: string) => page.getByLabel(label, { exact: true }).filter({ visible: true });
  const job = (name: string) => page.getByRole("article", { name, exact: true });
  const reaches = (name: string, state: string) => job(name).getByText(state, { exact: true }).waitFor();
  const summary = page.getByRole("table", { name: "Rank IC", exact: true });
  const cumulativeIC = page.getByRole("figure", { name: "Cumulative Rank IC" });
  const showsHorizon = (days: number) => page.getByText(`· ${days}-day returns`).waitFor();
  const download = async (control: Locator) => {
    const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
    return readFile(await file.path());
  };

  // Each step builds on the last, so the first failure ends the journey.
  let passed = true;
  const step = async (fact: string, prove: () => Promise<void>) => {
    if (!passed) return;
    passed = false;
    await t.test(fact, async () => {
      await prove();
      assert.deepEqual(crashes, []);
      passed = true;
    });
  };

  await step("an empty workspace says how to fill it, and a generated one is marked", async () => {
    await page.goto(workspace.url);
    await button("Import data").waitFor();
    assert.equal(await page.getByText("Synthetic data").count(), 0);
    assert.doesNotMatch(page.url(), /token/);
    workspace.command("demo", "--data-only", "--stocks", "60", "--days", "400");
    await button("Refresh").click();
    await page.getByText("Synthetic data", { exact: true }).waitFor();
    await button("Set up a run").click();
  });

  await step("a run finishes, and shows its record", async () => {
    await field("Plugin").selectOption("lexicon");
    await field("Name").fill(markupName);
    await field("negation_reach").fill("2");
    await button("Start run").click();
    await reaches(markupName, "done");
    const finished = page.getByRole("region", { name: "Finished runs" });
    await finished.getByText(markupName, { exact: true }).click();
    await finished.getByText(`"negation_reach":2`).waitFor();
  });

  await step("a run that finishes joins the comparison on screen", async () => {
    await field("Plugin").selectOption("ngram");
    await button("Start run").click();
    await job("ngram").waitFor();
    await button("Compare").click();
    await summary.getByRole("columnheader", { name: "ngram" }).waitFor();
    assert.deepEqual((await summary.getByRole("columnheader").allTextContents()).toSorted(), ["", markupName, "ngram"]);
  });

  await step("markup in a name stays text in legends and tooltips, and Chinese has its font", async () => {
    await button(markupName, cumulativeIC).waitFor();
    await cumulativeIC.locator("svg").hover();
    await cumulativeIC.locator(".chart-tooltip").getByText(markupName).waitFor();
    assert.equal(await page.locator(".injected").count(), 0);
    await page.waitForFunction(() => [...document.fonts].some((font) => font.family.includes("CJK") && font.status === "loaded"));
  });

  await step("a late answer does not replace a newer one, whose figures are the command line's", async () => {
    const held = new Promise<Route>((hold) => void page.route("**/api/compare", hold, { times: 1 }));
    await field("Horizon").fill("10");
    const late = await held;
    assert.ok(await button("Export PDF").isDisabled());
    await field("Horizon").fill("5");
    await showsHorizon(5);
    await late.continue();
    await late.request().response();

    const { factors } = workspace.command("compare", markupName, "ngram", "--horizon", "5") as { factors: { rank_ic: { mean: number } }[] };
    const shown = await summary.getByRole("row", { name: "Mean Rank IC" }).getByRole("cell").allTextContents();
    assert.deepEqual(shown.slice(1).toSorted(), factors.map(({ rank_ic }) => rank_ic.mean.toFixed(4)).toSorted());
  });

  await step("exports are of what is on screen", async () => {
    assert.equal((await download(button("PNG", cumulativeIC))).toString("latin1", 1, 4), "PNG");
    assert.equal((await download(button("Export PDF"))).toString("latin1", 0, 5), "%PDF-");
    const svg = (await download(button("SVG", cumulativeIC))).toString();
    assert.match(svg, /5-day return/);
    assert.match(svg, /&lt;img src=x class=injected&gt;利好/);
    assert.match((await download(button("Export HTML"))).toString(), /· 5-day returns/);
  });

  await step("the ticked factors are blended, and the blend joins the verdicts", async () => {
    await page.getByText("Blend the ticked factors").click();
    await button("Blend").click();
    await page.getByRole("table", { name: "Which is better" }).getByText("ngram, blend").waitFor();
  });

  await step("a locked period leaves the screen, and opening it is asked twice", async () => {
    const subtitle = page.getByText("· 5-day returns");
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
    await field("Factor").selectOption("ngram");
    await field("Stocks held").fill("7");
    await page.getByText("· Top7-Drop1 ·").waitFor();
    const { portfolios } = workspace.command("backtest", "ngram", "--strategy", "topk", "--top", "7") as { portfolios: { trades: number }[] };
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
