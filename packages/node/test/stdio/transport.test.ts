import { describe, Layer } from "#test/effect"
import { transportTests } from "./transport.js"

describe("by itself", () => transportTests(Layer.empty))
