import type { Tool } from "effect-mcp-client/promise"

export const toolsPerServer = 20

export const toolsOf = (server: number): Array<Tool> =>
  Array.from({ length: toolsPerServer }, (_, n) => ({
    name: `get_record_${n}`,
    description: `Gets a record of kind ${n} from database ${server}, with its owner and the time of its last change.`,
    inputSchema: { type: "object", properties: { id: { type: "string", description: "The record's id" } } }
  }))
