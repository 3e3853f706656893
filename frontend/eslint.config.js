import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(globalIgnores(["dist", "wailsjs", "src/api/schema.d.ts"]), {
  files: ["**/*.{ts,tsx}"],
  extends: [js.configs.recommended, typescript.configs.strictTypeChecked, reactHooks.configs.flat.recommended],
  languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  rules: {
    "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    "no-restricted-syntax": [
      "error",
      { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message: "Users' text must stay text." },
      { selector: "JSXText[value=/[a-z]{2} [a-z]{2}/]", message: "Write it in both languages, with t()." },
      { selector: "JSXAttribute[name.name=/^(label|title|help|waiting|aria-label)$/] > Literal[value=/^(?!Esc$|--).*[a-z]{2}/]", message: "Write it in both languages, with t()." },
    ],
  },
});
