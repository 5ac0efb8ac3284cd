export * from "effect/Layer"
export { scoped as effect, scopedContext as effectContext, unwrapEffect as unwrap } from "effect/Layer"
