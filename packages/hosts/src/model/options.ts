export type SchemaForm = "openai" | "gemini"

export interface ModelOptions {
  /** Narrows each schema to what OpenAI's strict mode, or Gemini, takes. Arguments are mapped back. */
  readonly schemas?: SchemaForm | undefined
  /** The most characters of one result that a model gets. Past it the result is cut, with a note. */
  readonly maxResultLength?: number | undefined
}

/** What is wrong with the options, if anything. */
export const faultIn = ({ maxResultLength = 1, schemas = "openai" }: ModelOptions): string | undefined => {
  if (schemas !== "openai" && schemas !== "gemini") return `schemas must be "openai" or "gemini", or be left out.`
  return typeof maxResultLength === "number" && maxResultLength >= 1
    ? undefined
    : "maxResultLength must be a number of characters from 1 up, or Infinity."
}
