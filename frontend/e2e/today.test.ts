import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";

import { openPage, serveWorkspace, skip } from "./programs";

/** Four weekdays far enough ahead for every list to be live. */
const days = ["2088-03-01", "2088-03-02", "2088-03-03", "2088-03-04"] as const;
const tickers = ["600001.SH", "600002.SH", "600003.SH", "600004.SH"] as const;
const [first, second, third, fourth] = tickers;
const hostile = "=1+1 <b>业绩预增</b>";

const prices = (day: string, ...closes: number[]) => ["date,ticker,close", ...closes.map((close, i) => `${day},${tickers[i]},${close}`)].join("\n");
const news = (day: string, ...rows: string[]) => ["time,ticker,title,label", ...rows.map((row) => `${day} 09:00,${row}`)].join("\n");

await test("a quant issues a list, imports the next day, and sets the results beside the backtest", { skip }, async (t) => {
  const workspace = await serveWorkspace();
  t.after(workspace.stop);
  const folder = mkdtempSync(path.join(tmpdir(), "tidings-days-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = (name: string, content: string) => {
    writeFileSync(path.join(folder, name), content);
    return path.join(folder, name);
  };
  const known = ["--label-known", "at-publication"];
  workspace.command("import", "prices", file("prices.csv", prices(days[0], 10, 20, 25, 40)));
  workspace.command("import", "texts", file("news.csv", news(days[0], `${first},up,1`, `${first},up again,1`, `${second},up,1`, `${third},flat,0`, `${fourth},down,-1`)), ...known);
  workspace.command("run", "vendor-label", "--texts", "news", "--name", "labels");

  const { page, crashes } = await openPage(t);
  await page.goto(workspace.url);
  await page.getByRole("button", { name: "Today", exact: true }).click();
  const form = page.getByRole("complementary", { name: "Today's list" });
  const issue = async (outcome: string) => {
    await page.getByRole("button", { name: "Update and issue" }).click();
    await page.getByRole("status").filter({ hasText: outcome }).waitFor();
  };
  const shown = (day: string) => page.locator("article[aria-busy=false]").getByRole("heading", { name: `List of ${day}: labels` }).waitFor();
  /** The action, ticker and shares of each order. */
  const orders = async () => {
    const rows = await page.getByRole("table", { name: "Orders", exact: true }).locator("tbody tr").all();
    return Promise.all(rows.map(async (row) => (await row.locator("td").allTextContents()).filter((_, column) => [0, 1, 7].includes(column)).join(" ")));
  };

  await t.test("the first list buys the best two in board lots", async () => {
    await form.getByLabel("Stocks held").fill("2");
    await form.getByLabel("Capital").fill("100000");
    await form.getByText("More terms").click();
    await form.getByLabel("Neutralise on").selectOption("raw");
    await form.getByLabel("All-in cost a side").fill("0");
    await issue(`Issued version 1 of the list of ${days[0]}`);
    await shown(days[0]);
    assert.deepEqual(await orders(), [`buy ${first} 5,000`, `buy ${second} 2,500`]);
    await issue("Nothing has changed");
  });

  await t.test("the next day's files go to the factor's corpus, and change the orders", async () => {
    const files = [file("day.csv", prices(days[1], 10, 20, 25, 40)), file("evening.csv", news(days[1], `${third},${hostile},1`, `${second},down,-1`))];
    await form.locator("input[type=file]").setInputFiles(files);
    await page.getByRole("region", { name: "evening.csv" }).getByLabel("Labels known").fill("at-publication");
    assert.equal(await page.getByRole("region", { name: "evening.csv" }).getByLabel("Name", { exact: true }).inputValue(), "news");
    for (const name of ["day.csv", "evening.csv"]) {
      const card = page.getByRole("region", { name });
      await card.getByRole("button", { name: "Import", exact: true }).click();
      await card.getByRole("button", { name: "Dismiss" }).click();
    }
    await issue(`Issued version 1 of the list of ${days[1]}`);
    await shown(days[1]);
    assert.deepEqual(await orders(), [`sell ${second} 2,500`, `buy ${third} 2,000`]);
    await page.getByRole("table", { name: "The texts behind the orders" }).getByText(hostile).waitFor();
  });

  await t.test("the orders export with a formula kept as text", async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "orders.csv" }).click()]);
    assert.equal(download.suggestedFilename(), `orders-${days[1]}-v1.csv`);
    assert.ok(readFileSync(await download.path(), "utf8").includes(`,'${hostile},`));
  });

  await t.test("a list that cron issued shows, and its result is the backtest's", async () => {
    workspace.command("today", "labels", "--prices", file("third.csv", prices(days[2], 10.5, 20, 25, 40)));
    await shown(days[2]);
    await page.getByText(`labels has no text that first counts on ${days[2]}`).waitFor();
    await page.getByLabel("List issued").selectOption({ label: days[0] });
    await shown(days[0]);
    await page.getByRole("button", { name: "Live results" }).click();
    await page.getByRole("table", { name: "Returns after costs" }).getByRole("row", { name: "Total return 2.50% 2.50%" }).waitFor();
    await page.getByRole("table", { name: "Lists issued" }).getByText(days[1], { exact: true }).click();
    await shown(days[1]);
  });

  await t.test("a refusal says why", async () => {
    workspace.command("import", "prices", file("fourth.csv", prices(days[3], 10.5)));
    await form.getByText("Training and checks").click();
    await form.getByLabel("Refuse stale or partial data").check();
    await page.getByRole("button", { name: "Update and issue" }).click();
    await page.getByRole("alert").filter({ hasText: `Only 1 stocks have a price on ${days[3]}` }).waitFor();
  });
  assert.deepEqual(crashes, []);
});
