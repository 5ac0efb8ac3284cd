// Installs the workspace through the pinned pnpm, then builds it, so that a clone needs only Node and npm.
import { execSync } from "node:child_process"
import { readFileSync } from "node:fs"

const cwd = new URL("..", import.meta.url)
const { packageManager } = JSON.parse(readFileSync(new URL("package.json", cwd), "utf8"))

/**
 * Output goes to stderr, since `npm pack` prints its result on stdout.
 * @param {string} command
 */
const run = (command) => execSync(command, { cwd, stdio: ["ignore", 2, 2] })

run(`npm exec --yes -- ${packageManager} install --frozen-lockfile --ignore-scripts --config.confirmModulesPurge=false`)
if (!process.argv.includes("--no-build")) run("node scripts/build.mjs")
