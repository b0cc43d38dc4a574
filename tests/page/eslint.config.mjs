import js from "@eslint/js";

// The page's files are joined into one script and share their top-level names, which tsc checks.
export default [
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      "no-var": "error",
      "prefer-const": "error",
      eqeqeq: "error",
      complexity: ["error", 15],
    },
  },
  { files: ["src/**/*.js"], languageOptions: { sourceType: "script" } },
];
