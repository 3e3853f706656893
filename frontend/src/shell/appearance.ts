// This module loads before the language is settled, so it must not import language.ts.
import type { Appearance } from "../api/types";

const darkSystem = matchMedia("(prefers-color-scheme: dark)");

export function languageTag(chosen: Appearance["language"]): "en" | "zh-CN" {
  return (chosen === "system" ? navigator.language : chosen).startsWith("zh") ? "zh-CN" : "en";
}

/** Sets data-theme on the page to light or dark, and keeps it up with the system. */
export function showTheme(chosen: Appearance["theme"]) {
  document.documentElement.dataset.theme = chosen === "system" ? (darkSystem.matches ? "dark" : "light") : chosen;
  darkSystem.onchange = () => showTheme(chosen);
}
