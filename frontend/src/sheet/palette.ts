import { useMemo, useSyncExternalStore } from "react";

import type { Series } from "../api/types";

export type Palette = ReturnType<typeof readPalette>;

/** Returns the page's colours, for drawing that CSS does not reach, and follows the theme. */
export function usePalette(): Palette {
  const dark = useSyncExternalStore(watchTheme, () => document.documentElement.dataset.theme === "dark");
  return useMemo(() => readPalette(dark), [dark]);
}

function watchTheme(onChange: () => void) {
  const observer = new MutationObserver(onChange);
  observer.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  return () => observer.disconnect();
}

function readPalette(dark: boolean) {
  const style = getComputedStyle(document.body);
  const color = (name: string) => style.getPropertyValue(`--${name}`).trim();
  return { dark, font: style.fontFamily, ink: color("ink"), muted: color("muted"), hairline: color("hairline"), edge: color("edge"), paper: color("paper") };
}

/** A series' colour is chosen for white paper. On a dark page a dim one is lightened, and black turns white. */
export function seriesColor({ color }: Series, { dark, ink }: Palette): string {
  if (!dark) return color;
  const channels = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  const brightest = Math.max(...channels);
  if (brightest < 100) return ink;
  const lift = brightest < 180 ? 0.22 : 0;
  return `rgb(${channels.map((channel) => Math.round(channel + (255 - channel) * lift)).join(",")})`;
}
