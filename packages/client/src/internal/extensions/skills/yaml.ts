// In Node it is CommonJS, whose names a bundler can follow only through a static import.
export { parse } from "yaml"
