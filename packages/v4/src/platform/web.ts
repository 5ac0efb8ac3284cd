import { web } from "#promise/web/platform"
import type { Platform } from "./Platform.js"

export const platform: Platform = { ...web, local: ({ command }) => web.local({ command }) }
