import type { Page } from "playwright-core";

/** Something on screen: the first visible match of a selector that holds the text. */
export type Sight = [selector: string, text?: string];

/** Acts, and returns the milliseconds from the last input to the frame after each sight appeared, by the page's clock. */
export async function timeUntil(page: Page, act: () => Promise<unknown>, ...sights: Sight[]): Promise<number[]> {
  const watch = await page.evaluateHandle((awaited) => {
    let began = performance.now();
    const listening = new AbortController();
    for (const type of ["input", "pointerup", "keydown"]) addEventListener(type, (event) => (began = event.timeStamp), { capture: true, signal: listening.signal });
    const times = (async () => {
      const seen = [];
      for (const [selector, text = ""] of awaited) {
        while (![...document.querySelectorAll(selector)].some((element) => element.textContent.includes(text) && element.checkVisibility())) {
          if (performance.now() - began > 300_000) throw new Error(`${selector} did not appear`);
          await new Promise(requestAnimationFrame);
        }
        await new Promise((painted) => setTimeout(painted));
        seen.push(performance.now() - began);
      }
      listening.abort();
      return seen;
    })();
    return { times };
  }, sights);
  await act();
  return watch.evaluate(({ times }) => times);
}

/** Returns the longest gap between two frames while something is done, in milliseconds. */
export async function longestFreeze(page: Page, during: () => Promise<void>): Promise<number> {
  const watch = await page.evaluateHandle(() => {
    const state = { longest: 0, watching: true };
    void (async () => {
      for (let last = performance.now(); state.watching; last = performance.now()) {
        await new Promise(requestAnimationFrame);
        state.longest = Math.max(state.longest, performance.now() - last);
      }
    })();
    return state;
  });
  await during();
  return watch.evaluate((state) => {
    state.watching = false;
    return state.longest;
  });
}

/** Collects timings by name, and prints them as a Markdown table. */
export class Timings {
  private readonly byName = new Map<string, number[]>();

  add(names: string[], milliseconds: number[]) {
    console.error(names[0], milliseconds.map(Math.round));
    names.forEach((name, i) => this.byName.set(name, [...(this.byName.get(name) ?? []), milliseconds[i] ?? NaN]));
  }

  print() {
    console.log("| What | Median, ms | Range, ms | Times |\n|---|---|---|---|");
    for (const [name, times] of this.byName) {
      const sorted = times.map(Math.round).toSorted((a, b) => a - b);
      console.log(`| ${name} | ${sorted[sorted.length >> 1]} | ${sorted[0]}–${sorted.at(-1)} | ${sorted.length} |`);
    }
  }
}
