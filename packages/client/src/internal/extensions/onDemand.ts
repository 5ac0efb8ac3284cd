/** What is loaded on first use. It is one module, since a bundler splits shared code anew for each, and slows the start. */
export { events } from "./events/events.js"
export { makeSecret, verify } from "./events/signature.js"
export { checkOutput } from "./output/checkOutput.js"
export { skills } from "./skills/skills.js"
