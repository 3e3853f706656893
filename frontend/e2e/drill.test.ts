import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { controlsOf } from "./controls";
import { openPage, serveWorkspace, skip } from "./programs";

await test("a quant goes from a date in a chart to a stock, a text and its words", { skip }, async (t) => {
  const workspace = await serveWorkspace();
  t.after(workspace.stop);
  workspace.command("demo", "--data-only", "--stocks", "60", "--days", "340");
  workspace.command("run", "lexicon", "--texts", "synthetic-news");
  workspace.command("run", "ngram", "--texts", "synthetic-news", "--param", "c=1", "--param", "days=0");
  const { page, crashes } = await openPage(t);
  page.setDefaultTimeout(60_000);
  const panel = page.getByRole("dialog", { name: "From chart to sentence" });
  const button = (name: string) => panel.getByRole("button", { name, exact: true });
  const table = (name: string) => panel.getByRole("table", { name, exact: true });
  const settled = page.locator('.sheet[aria-busy="false"]');
  /** Waits for the panel's sheet, and returns its title. */
  const shown = (name: string | RegExp) => panel.locator(settled).getByRole("heading", { level: 1, name }).innerText();
  const clickChart = async (name: string) => (await controlsOf(page).datesOf(name)).click();

  await page.goto(workspace.url);
  await clickChart("Cumulative Rank IC");
  const date = (await shown(/^(lexicon|ngram) on /)).slice(-10);
  await panel.getByLabel("Factor", { exact: true }).selectOption("ngram");
  await shown(`ngram on ${date}`);
  const day = workspace.command("day", "lexicon", "ngram", "--factor", "ngram", "--date", date) as { rank_ic: number; next: string; top: { ticker: string }[] };
  assert.equal(await table("The day").getByRole("cell").first().innerText(), day.rank_ic.toFixed(4));

  const ticker = day.top[0]?.ticker ?? "";
  await table("Top layer").getByRole("button", { name: ticker }).click();
  await shown(`${ticker} on ${date}`);
  await panel.getByRole("figure", { name: `Price and texts of ${ticker}` }).waitFor();
  const { texts } = workspace.command("stock", ticker, "ngram", "--date", date) as { texts: { document: number; title: string }[] };
  await table("Texts behind the value").locator("tbody button").first().click();
  await shown(`Text no. ${texts[0]?.document}`);
  assert.ok((await panel.getByRole("figure", { name: "The whole text" }).locator(".shaded").innerText()).startsWith(texts[0]?.title ?? "?"));
  const reading = panel.getByRole("figure", { name: /^ngram, fold \d+: score/ });
  const word = await reading.locator("mark").first().innerText();
  const [file] = await Promise.all([page.waitForEvent("download"), panel.getByRole("button", { name: /HTML/ }).click()]);
  assert.match(await readFile(await file.path(), "utf8"), new RegExp(`ngram, fold \\d+: score[^]*${word.replaceAll(/\P{L}/gu, ".*")}`));

  await button("Back").click();
  await shown(`${ticker} on ${date}`);
  await panel.getByRole("navigation").getByRole("button", { name: date }).click();
  await shown(`ngram on ${date}`);
  await button("Next day").press("Enter");
  await shown(`ngram on ${day.next}`);
  await page.keyboard.press("Escape");
  await panel.waitFor({ state: "detached" });

  await clickChart("Layers of ngram");
  await shown(/^(Layer \d|Equal-weight universe) on /);
  await panel.getByText("ngram · after costs").waitFor();
  await button("Close").click();

  await page.getByText("Where two factors disagree most").click();
  const disputed = page.getByRole("table", { name: "Widest gaps in rank" }).locator("tbody button").first();
  const { disagreements } = workspace.command("disagree", "lexicon", "ngram") as { disagreements: { ticker: string; date: string }[] };
  await disputed.click();
  await shown(`${disagreements[0]?.ticker} on ${disagreements[0]?.date}`);
  await page.keyboard.press("Escape");
  assert.ok(await disputed.evaluate((row) => row === document.activeElement), "the focus returns");

  await page.getByRole("button", { name: "Backtest", exact: true }).click();
  await page.getByRole("button", { name: "Look into a date" }).press("Enter");
  await shown(/^Top30-Drop1 on /);
  await panel.getByLabel("Date", { exact: true }).fill(date);
  await shown(`Top30-Drop1 on ${date}`);
  const { dates, portfolios } = workspace.command("backtest", "ngram", "--strategy", "topk") as { dates: string[]; portfolios: { net: { value: number[] } }[] };
  const [before = NaN, after = NaN] = portfolios[0]?.net.value.slice(dates.indexOf(date) - 1) ?? [];
  const total = table("Holdings and contributions").getByRole("row", { name: "In all" }).getByRole("cell").last();
  assert.equal(await total.innerText(), (10_000 * (after / before - 1)).toFixed(2));
  await panel.getByLabel("Date", { exact: true }).fill("2001-01-01");
  await panel.getByRole("alert").getByText("choose a date from").waitFor();
  assert.deepEqual(crashes, []);
});
