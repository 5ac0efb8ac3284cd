import type { Story } from "../story.js"
import { ending } from "./ending.js"
import { identity } from "./identity.js"
import { lasting } from "./lasting.js"
import { once } from "./once.js"

const guarantees = Object.entries({ ...ending, ...once, ...lasting, ...identity })

export const breaches = (story: Story): Array<string> => [
  ...new Set(guarantees.flatMap(([name, check]) => [...check(story)].map((how) => `${name}: ${how}`)))
]
