export * from "effect/Subscribable"
