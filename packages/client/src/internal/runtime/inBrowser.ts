/** In a page or one of its workers, where CORS governs which headers may be sent and read. */
export const inBrowser: boolean = "isSecureContext" in globalThis
