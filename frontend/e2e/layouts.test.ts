import assert from "node:assert/strict";
import { test } from "node:test";
import { crc32 } from "node:zlib";

import { openPage, serveWorkspace, skip } from "./programs";

/** Little-endian 32-bit words. */
const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);

/** Makes a zip archive of ASCII files, without compression. */
function zip(files: Record<string, string>): Buffer {
  let members = Buffer.alloc(0);
  let directory = Buffer.alloc(0);
  for (const [name, text] of Object.entries(files)) {
    const facts = Buffer.concat([Buffer.of(10, 0), words(0, 0, crc32(text), text.length, text.length, name.length)]);
    directory = Buffer.concat([directory, words(0x02014b50), Buffer.of(10, 0), facts, Buffer.alloc(10), words(members.length), Buffer.from(name)]);
    members = Buffer.concat([members, words(0x04034b50), facts, Buffer.from(name + text)]);
  }
  return Buffer.concat([members, directory, words(0x06054b50, 0, Object.keys(files).length * 0x10001, directory.length, members.length), Buffer.alloc(2)]);
}

const daily = (close: number) => `date,close\n2024-01-02,${close}\n2024-01-03,${close}\n`;

await test("an archive with a file per stock, and a wide table, are imported", { skip }, async (t) => {
  const server = await serveWorkspace();
  t.after(server.stop);
  const { page, crashes } = await openPage(t);
  await page.goto(server.url);
  await page.getByRole("button", { name: "Data", exact: true }).click();
  await page.locator("input[type=file]").setInputFiles([
    { name: "daily.zip", mimeType: "application/zip", buffer: zip({ "sh.000001.csv": daily(3000), "sh.600519.csv": daily(1700), "sz.000001.csv": daily(10) }) },
    { name: "momentum.csv", mimeType: "text/csv", buffer: Buffer.from("date,600519,000001\n2024-01-02,0.5,-1\n2024-01-03,,2\n") },
  ]);

  await t.test("the index among the stocks is left out", async () => {
    const card = page.getByRole("region", { name: "daily.zip" });
    await card.getByText("this is one of the 3 tables in daily.zip").waitFor();
    await card.getByRole("button", { name: "Import", exact: true }).click();
    await card.getByText("4 rows added, 0 duplicates, 0 rejected").waitFor();
    await card.getByText('"sh.000001" is an index').waitFor();
  });

  await t.test("the user says what the wide table holds", async () => {
    const card = page.getByRole("region", { name: "momentum.csv" });
    await card.getByText("name the kind").waitFor();
    await card.getByLabel("Kind").selectOption("factor");
    await card.getByText("the table has a column for each of 2 tickers").waitFor();
    await card.getByRole("button", { name: "Import", exact: true }).click();
    await card.getByText("3 rows added, 0 duplicates, 0 rejected").waitFor();
  });
  assert.deepEqual(crashes, []);
});
