/** Signing in on Node: a credential file, and the user's browser. */
import { FileCredentials, LoopbackBrowser, NodeOAuth } from "effect-mcp-client/auth/node"
import type { SignInHost } from "../Host.js"
import { attempt } from "../run.js"

export const storage: SignInHost["storage"] = ({ file }) => FileCredentials.layer({ file })

export const userAgent: SignInHost["userAgent"] = ({ open, redirectUri }) =>
  LoopbackBrowser.layer({ redirectUri, open: open && ((page) => attempt(() => open(page))) })

export const showCode: NonNullable<SignInHost["showCode"]> = NodeOAuth.printDeviceCode
