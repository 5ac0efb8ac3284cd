export default { test: { testTimeout: 60_000, hookTimeout: 600_000, server: { deps: { external: [/\/dist\//] } } } }
