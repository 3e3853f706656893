import "@fontsource-variable/inter/wght.css";
import "./theme.css";

import type { SessionState } from "./api/types";
import { languageTag, showTheme } from "./shell/appearance";

// The token of tidings serve is in a cookie by now; keep it out of the address bar.
const address = location.hash.slice(1);
if (location.search || address) history.replaceState(null, "", location.pathname);

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no root element");

/** A problem comes worded in the page's language, which is English until the preferences are known. */
async function readSession(): Promise<SessionState> {
  const reply = await fetch("/api/session", { headers: { "Accept-Language": document.documentElement.lang } });
  if (!reply.ok) throw new Error(await reply.text());
  return (await reply.json()) as SessionState;
}

try {
  const session = await readSession();
  showTheme(session.appearance.theme);
  // Modules pick their wording as they load, so the language is settled before any of them.
  document.documentElement.lang = languageTag(session.appearance.language);
  const { render } = await import("./shell/render");
  render(root, session.problem ? await readSession() : session, address);
} catch (error) {
  root.textContent = `Tidings cannot start · 无法启动: ${String(error)}`;
}
