import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { openPage, serveWorkspace, skip } from "./programs";

/** Encodes text of ASCII and common Chinese characters, by inverting the decoder's table. */
function gbk(text: string): number[] {
  const decoder = new TextDecoder("gbk");
  const codes = new Map<string, number[]>();
  for (let first = 0xa1; first <= 0xf7; first++) {
    for (let second = 0xa1; second <= 0xfe; second++) codes.set(decoder.decode(Uint8Array.of(first, second)), [first, second]);
  }
  return Array.from(text).flatMap((character) => codes.get(character) ?? [character.charCodeAt(0)]);
}

async function drop(page: Page, files: Record<string, number[]>) {
  const dataTransfer = await page.evaluateHandle((contents) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of Object.entries(contents)) transfer.items.add(new File([Uint8Array.from(bytes)], name));
    return transfer;
  }, files);
  await page.getByRole("heading", { name: /^Drop / }).dispatchEvent("drop", { dataTransfer });
}

const markup = "<img src=x onerror=document.title=1><b>利好</b>";

const prices = [
  "date,ticker,close",
  ...[2, 3, 4, 5].flatMap((day) => [`2024-01-0${day},600519,${1700 + day}`, `2024-01-0${day},000001,${day < 4 ? 20 : 10}`]),
].join("\n");

const news = [
  "见报时刻,股票代码,标题,正文",
  "2024-01-02 09:30,600519,业绩预增构成利好,公司发布公告称，全年的净利润有望大幅增长，市场对此反应积极。",
  "2024-01-03 10:00,000001,股东计划减持,公司的一位股东表示，将在未来三个月内减持不超过百分之二的股份。",
  "昨天,600519,时间有误的利好,这一行的时间无法读取，所以它会被拒绝，而其他的行照常导入。",
  `2024-01-04 16:00,000001,${markup},标题中的标记只是文字，不会成为页面的一部分。`,
].join("\r\n");

await test("files are dropped, corrected, imported, searched and checked", { skip }, async (t) => {
  const server = await serveWorkspace();
  t.after(server.stop);
  const { page, crashes } = await openPage(t);
  await page.goto(server.url);
  await page.getByRole("button", { name: "Data", exact: true }).click();
  await page.getByRole("heading", { name: "Drop your prices and texts here" }).waitFor();
  await drop(page, { "行情.csv": [...Buffer.from(prices)], "新闻.csv": gbk(news) });
  const { dir } = server.command("status") as { dir: string };
  const uploads = () => readdirSync(path.join(dir, "cache", "uploads"));

  await t.test("prices need no correction", async () => {
    const card = page.getByRole("region", { name: "行情.csv" });
    await card.getByRole("table", { name: "As it will be stored" }).getByRole("cell", { name: "600519.SH" }).first().waitFor();
    assert.equal(await card.getByLabel("Kind").inputValue(), "prices");
    assert.equal(uploads().length, 2);
    await card.getByRole("button", { name: "Import", exact: true }).click();
    await card.getByText("8 rows added, 0 duplicates, 0 rejected").waitFor();
  });

  await t.test("an unrecognised column is corrected, and a bad row is explained", async () => {
    const card = page.getByRole("region", { name: "新闻.csv" });
    await card.getByText("there are no times").waitFor();
    await card.getByRole("table", { name: "As written" }).getByRole("cell", { name: "业绩预增构成利好" }).waitFor();
    await card.getByLabel("Read 见报时刻 as").selectOption("time");
    await card.getByLabel("Name").fill("news");
    await card.getByText("1 of the first 4 rows would be rejected").waitFor();
    await card.getByRole("button", { name: "Import", exact: true }).click();
    await card.getByText("3 rows added, 0 duplicates, 1 rejected").waitFor();
    assert.match(await card.getByRole("table", { name: "Rejected rows" }).innerText(), /4\s+见报时刻\s+.*昨天/);
    assert.deepEqual(uploads(), []);
  });

  await t.test("a past import keeps its rejected rows, for export", async () => {
    await page.getByRole("table", { name: "Past imports" }).getByRole("cell", { name: "新闻.csv" }).click();
    const dialog = page.getByRole("dialog");
    const [download] = await Promise.all([page.waitForEvent("download"), dialog.getByRole("button", { name: "Export rejected rows" }).click()]);
    assert.equal(readFileSync(await download.path()).subarray(0, 2).toString(), "PK");
    await dialog.getByRole("button", { name: "Close" }).click();
  });

  await t.test("a two-character word is found, and markup stays text", async () => {
    await page.getByRole("button", { name: "Search texts" }).click();
    await page.getByLabel("Words").fill("利好");
    const found = page.getByRole("region", { name: "Texts found" });
    await found.getByText("1–2 of 2,").waitFor();
    assert.deepEqual(await found.locator(".heading").allInnerTexts(), [markup, "业绩预增构成利好"]);
    assert.deepEqual(await found.locator("mark").allInnerTexts(), ["利好", "利好"]);
    assert.equal(await found.locator("img, b").count(), 0);
    assert.equal((server.command("search", "利好", "--texts", "news") as { total: number }).total, 2);
    await page.getByRole("search").getByLabel("Stock").fill("600519");
    await found.getByText("1–1 of 1,").waitFor();
    await found.getByRole("button", { name: "业绩预增构成利好" }).click();
    const panel = page.getByRole("dialog", { name: "From chart to sentence" });
    await panel.getByText("全年的净利润有望大幅增长").first().waitFor();
    await panel.getByRole("button", { name: "Close" }).click();
  });

  await t.test("the halved price is taken for a split", async () => {
    await page.getByRole("button", { name: "Coverage and checks" }).click();
    assert.match(await page.getByRole("table", { name: "Likely unadjusted splits" }).innerText(), /000001\.SZ\s+2024-01-04\s+20\.00\s+10\.00/);
    const { findings } = (server.command("health") as { prices: { findings: { kind: string; count: number }[] } }).prices;
    assert.deepEqual(findings.filter(({ count }) => count > 0).map(({ kind, count }) => [kind, count]), [["split", 1]]);
  });
  assert.deepEqual(crashes, []);
});
