import { useMemo, useSyncExternalStore } from "react";

import type { Series } from "../api/types";

const darkScheme = "(prefers-color-scheme: dark)";

export type Palette = ReturnType<typeof readPalette>;

/** Returns the page's colours, for drawing that CSS does not reach, and follows the system's scheme. */
export function usePalette(): Palette {
  const dark = useSyncExternalStore(watchScheme, () => matchMedia(darkScheme).matches);
  return useMemo(() => readPalette(dark), [dark]);
}

function watchScheme(onChange: () => void) {
  const query = matchMedia(darkScheme);
  query.addEventListener("change", onChange);
  return () => query.removeEventListener("change", onChange);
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
