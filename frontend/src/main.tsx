import "@fontsource-variable/inter/wght.css";
import "./theme.css";

// The token of tidings serve is in a cookie by now; keep it out of the address bar.
if (location.search) history.replaceState(null, "", location.pathname);

const dark = matchMedia("(prefers-color-scheme: dark)");
const applyTheme = () => (document.documentElement.dataset.theme = dark.matches ? "dark" : "light");
dark.addEventListener("change", applyTheme);
applyTheme();

// Modules pick their wording as they load, so the language is settled before any of them.
document.documentElement.lang = navigator.language.startsWith("zh") ? "zh-CN" : "en";
const { render } = await import("./shell/render");
render();
