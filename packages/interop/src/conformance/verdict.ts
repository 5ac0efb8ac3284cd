import { z } from "zod"

export const Checks = z.array(
  z.object({
    id: z.string(),
    name: z.string(),
    status: z.string(),
    description: z.string(),
    errorMessage: z.string().optional()
  })
)

/** How the driver ended. */
export interface Ending {
  readonly status: number | string
  readonly stderr: string
}

/** The scenarios in which a correct client gives up, and the reason that it must give. */
const refusals: Record<string, RegExp> = {
  "auth/scope-retry-limit": /^Refused: .*403/m,
  "auth/resource-mismatch": /^Authorization: .*describes itself as/m,
  "auth/metadata-issuer-mismatch": /^Authorization: .*names the issuer/m,
  "auth/iss-supported-missing": /^Authorization: .*"iss" \(issuer\) missing/m,
  "auth/iss-wrong-issuer": /^Authorization: .*unexpected "iss"/m,
  "auth/iss-unexpected": /^Authorization: .*unexpected "iss"/m,
  "auth/iss-normalized": /^Authorization: .*unexpected "iss"/m,
  "sep-2640-client-verify-digest": /^InvalidResult: .*another digest/m,
  "sep-2640-client-verify-size": /^InvalidResult: .*has a size of/m,
  "sep-2640-client-verify-frontmatter": /^InvalidResult: .*other front matter/m
}

/** The checks that cannot be exercised: the stateless era has no handshake. */
const mayBeSkipped = ["ClientMcpMethodHeader_initialize", "ClientMcpMethodHeader_notifications_initialized"]

/** Why a scenario does not count as passed. The suite alone would pass a client that does nothing, or that crashes. */
export const problemsOf = (
  scenario: string,
  checks: z.infer<typeof Checks>,
  ending: Ending | undefined
): Array<string> => {
  const problems = checks
    .filter(
      ({ name, status }) =>
        !["SUCCESS", "INFO"].includes(status) && !(status === "SKIPPED" && mayBeSkipped.includes(name))
    )
    .map(({ description, errorMessage, name, status }) => `${status} ${name}: ${errorMessage ?? description}`)
  if (!checks.some(({ id, status }) => status === "SUCCESS" && !id.startsWith("wire-schema"))) {
    problems.push("No check was exercised")
  }
  if (ending === undefined) return [...problems, "The driver did not run"]
  const refusal = refusals[scenario]
  const asExpected = refusal ? ending.status === 1 && refusal.test(ending.stderr) : ending.status === 0
  return asExpected ? problems : [...problems, `The driver ended with ${ending.status}: ${ending.stderr.trim()}`]
}
