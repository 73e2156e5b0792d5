import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["clients/examples/connect/gen"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["clients/examples/**"], languageOptions: { globals: globals.node } },
  {
    files: ["clients/seti_web/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-console": ["error", { allow: ["error"] }],
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Users' text must stay text." })),
      ],
    },
  },
];
