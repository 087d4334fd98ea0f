// `make lint` runs this. It imports nothing, so that the linter is the only package to fetch.

const BROWSER = `Blob DecompressionStream IntersectionObserver KeyboardEvent MutationObserver
  PointerEvent ResizeObserver Response atob cancelAnimationFrame clearTimeout createImageBitmap
  document performance requestAnimationFrame setTimeout window`;

const RULES = `array-callback-return block-scoped-var default-case-last eqeqeq no-cond-assign
  no-const-assign no-constant-condition no-dupe-class-members no-dupe-else-if no-dupe-keys
  no-empty no-eval no-func-assign no-implied-eval no-multi-assign no-nested-ternary no-new-func
  no-redeclare no-self-assign no-self-compare no-sequences no-shadow no-undef no-unreachable
  no-unsafe-optional-chaining no-unused-expressions no-unused-vars no-useless-assignment no-var
  prefer-const use-isnan valid-typeof`;

function allSetTo(names, setting) {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, setting]));
}

export default [
  { ignores: [".venv*/", "build/"] },
  {
    files: ["**/*.js"],
    languageOptions: { sourceType: "script", globals: allSetTo(BROWSER, "readonly") },
    rules: {
      ...allSetTo(RULES, "error"),
      complexity: ["error", 10],
      "max-depth": ["error", 3],
      "max-len": ["error", 100],
    },
  },
  {
    // A widget's own file is a module. The others are joined to one, or to an exported page.
    files: ["bfskit/widgets/browser/{companion,field,screen,upload}.js"],
    languageOptions: { sourceType: "module" },
  },
];
