import js from "@eslint/js"
import globals from "globals"
import ts from "typescript-eslint"
import { importRules } from "./scripts/importRules.mjs"

export default [
  { ignores: ["**/dist", "**/.cache"] },
  js.configs.recommended,
  ...ts.configs.strict,
  { languageOptions: { globals: globals.node } },
  {
    rules: {
      // `void` is how Effect spells "no value" in a type argument.
      "@typescript-eslint/no-invalid-void-type": "off",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }]
    }
  },
  {
    files: ["packages/*/src/**/*.ts"],
    rules: {
      "@typescript-eslint/consistent-type-assertions": ["error", { assertionStyle: "never" }],
      "@typescript-eslint/explicit-module-boundary-types": "error"
    }
  },
  ...importRules,
  {
    files: ["packages/{client,auth,testing}/src/**/*.ts"],
    rules: { "no-restricted-globals": ["error", "Buffer", "process"] }
  },
  { files: ["packages/*/test/**"], rules: { "@typescript-eslint/no-non-null-assertion": "off" } },
  { ignores: ["packages/interop/release"] },
  {
    // Vitest strips types unread, so an assertion about them can fail only in a file that `npm run typecheck` reads.
    files: ["packages/*/test/**/*.ts", "**/*.test.ts"],
    ignores: ["packages/*/test/**/*.test-d.ts"],
    rules: {
      "@typescript-eslint/ban-ts-comment": ["error", { "ts-expect-error": true }],
      "no-restricted-syntax": [
        "error",
        {
          selector: "Identifier[name=/^(expectTypeOf|assertType)$/]",
          message: "Nothing checks types here. Move the assertion to a *.test-d.ts file."
        }
      ]
    }
  }
]
