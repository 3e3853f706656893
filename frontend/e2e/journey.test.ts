import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";

import { controlsOf, stepsOf } from "./controls";
import { newHome, openPage, serveWorkspace, skip } from "./programs";

interface Compared {
  factors: { name: string; rank_ic: { mean: number }; interval: { low: number; high: number } }[];
}

await test("a quant goes from two files to a sentence and a report, without the terminal", { skip }, async (t) => {
  const vendor = newHome();
  t.after(vendor.remove);
  const [source, prices, news] = ["source", "prices.csv", "news.csv"].map((name) => path.join(vendor.dir, name)) as [string, string, string];
  vendor.command("demo", "--data-only", "--stocks", "60", "--days", "520", "--news", "0.3", "-w", source);
  vendor.command("export", "prices", "-o", prices, "-w", source);
  vendor.command("export", "texts", "synthetic-news", "-o", news, "-w", source);
  const workspace = await serveWorkspace();
  t.after(workspace.stop);
  const { page, crashes } = await openPage(t);
  page.setDefaultTimeout(60_000);
  const [{ button, field, download, datesOf }, step] = [controlsOf(page), stepsOf(t, crashes)];
  const finished = page.locator('.sheet[aria-busy="false"]');
  const leaderboard = finished.getByRole("table", { name: "Leaderboard" });
  const figures: string[] = [];

  await step("an empty workspace leads to the import of both files", async () => {
    await page.goto(workspace.url);
    await button("Import data").click();
    assert.doesNotMatch(page.url(), /token/);
    await page.locator("input[type=file]").setInputFiles([prices, news]);
    for (const name of ["prices.csv", "news.csv"]) {
      const card = page.getByRole("region", { name });
      await button("Import", card).click();
      await card.getByText(/rows added, .* 0 rejected/).waitFor();
    }
  });

  await step("two runs finish, and join the comparison", async () => {
    await button("Compare").click();
    await button("Set up a run").click();
    for (const plugin of ["lexicon", "ngram"]) {
      await field("Plugin").selectOption(plugin);
      await button("Start run").click();
      await page.getByRole("article", { name: plugin, exact: true }).waitFor();
    }
    await button("Compare").click();
    await leaderboard.getByRole("row", { name: /^ngram/ }).waitFor();
  });

  await step("the leaderboard has the command line's figures", async () => {
    for (const { name, rank_ic, interval } of (workspace.command("compare", "lexicon", "ngram") as Compared).factors) {
      const expected = [rank_ic.mean.toFixed(4), `${interval.low.toFixed(3)} to ${interval.high.toFixed(3)}`];
      assert.deepEqual((await leaderboard.getByRole("row", { name: new RegExp(`^${name}`) }).getByRole("cell").allInnerTexts()).slice(1, 3), expected);
      figures.push(...expected);
    }
  });

  await step("three clicks lead from a curve to a word", async () => {
    const panel = page.getByRole("dialog", { name: "From chart to sentence" });
    await (await datesOf("Cumulative Rank IC")).click();
    for (const name of ["Top layer", "Texts behind the value"]) await panel.getByRole("table", { name, exact: true }).locator("tbody button").first().click();
    await panel.getByRole("figure", { name: /^ngram, fold \d+: score/ }).locator("mark").first().waitFor();
    await button("Close", panel).click();
  });

  await step("the report has the same figures, and names the files", async () => {
    const report = execFileSync("pdftotext", ["-layout", "-", "-"], { input: await download(button("Export PDF")), encoding: "utf8" });
    for (const text of [...figures, "prices.csv", "news.csv"]) assert.ok(report.includes(text), text);
  });
});
