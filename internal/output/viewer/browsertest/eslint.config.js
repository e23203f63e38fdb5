import js from "@eslint/js";

export default [js.configs.recommended, {
  rules: {
    "no-undef": "off", // tsc knows the browser's names, and finds these
    eqeqeq: "error",
    "no-shadow": "error",
    "no-var": "error",
    "prefer-const": "error",
    "max-len": ["error", 120],
    // The page is made by joining the modules, which works only for imports and exports by their own names.
    "no-restricted-syntax": ["error", "ImportDefaultSpecifier", "ImportNamespaceSpecifier", "ExportDefaultDeclaration",
      "ExportSpecifier"],
    // Text from a file stays text.
    "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "outerHTML" },
      { property: "insertAdjacentHTML" }],
  },
}];
