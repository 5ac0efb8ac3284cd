import { expect, it } from "vitest"
import { problemsOf } from "../src/conformance/verdict.js"

const check = (status: string, id = "a") => ({ id, name: id, status, description: "" })
const good = [check("SUCCESS"), check("INFO")]
const clean = { status: 0, stderr: "" }

it("counts a scenario only with its checks exercised and the driver's ending as expected", () => {
  expect(problemsOf("tools_call", good, clean)).toEqual([])
  for (const checks of [
    [],
    [check("SUCCESS", "wire-schema-valid")],
    ...["FAILURE", "WARNING", "SKIPPED"].map((status) => [...good, check(status)])
  ]) {
    expect(problemsOf("tools_call", checks, clean)).toHaveLength(1)
  }
  for (const ending of [undefined, { status: 1, stderr: "" }])
    expect(problemsOf("tools_call", good, ending)).toHaveLength(1)
})

it("counts a refusal only when it is for the right reason", () => {
  const problems = (status: number, stderr: string) => problemsOf("auth/iss-wrong-issuer", good, { status, stderr })
  expect(problems(1, 'Authorization: unexpected "iss"')).toEqual([])
  expect([problems(0, ""), problems(1, "TypeError: crashed")].map((found) => found.length)).toEqual([1, 1])
})
