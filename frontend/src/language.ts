/** The page's language is set before its modules load, and changing it reloads the page. */
export const language = document.documentElement.lang.startsWith("zh") ? "zh" : "en";

/** Picks the wording of the page's language. Each text is written in both, side by side, so none can be missing. */
export function t(english: string, chinese: string): string {
  return language === "zh" ? chinese : english;
}
