import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import type { TestContext } from "node:test";

import type { Locator, Page } from "playwright-core";

/** Finds a page's controls as a user does, by their words. */
export function controlsOf(page: Page) {
  return {
    button: (name: string, within: Page | Locator = page) => within.getByRole("button", { name, exact: true }),
    field: (label: string) => page.getByLabel(label, { exact: true }).filter({ visible: true }),
    /** Returns the dates of a finished chart, once it is drawn. That happens only on screen. */
    datesOf: async (title: string) => {
      const dates = page.locator('.sheet[aria-busy="false"]').getByRole("figure", { name: title }).getByRole("application");
      await dates.scrollIntoViewIfNeeded();
      await dates.locator("svg text").first().waitFor();
      return dates;
    },
    download: async (control: Locator) => {
      const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
      return readFile(await file.path());
    },
  };
}

/** Returns a function that runs one step of a journey. Each builds on the last, so the first failure ends it. */
export function stepsOf(t: TestContext, crashes: Error[]) {
  let passed = true;
  return async (fact: string, prove: () => Promise<void>) => {
    if (!passed) return;
    passed = false;
    await t.test(fact, async () => {
      await prove();
      assert.deepEqual(crashes, []);
      passed = true;
    });
  };
}
