// Stands in for `tldts` in the bundles. The cookie jar asks it only how far up to look for a host's cookies. The public
// suffix list keeps sites apart, and a jar here serves one origin.

/** @param {string} host */
export const getDomain = (host) => host.split(".").slice(-2).join(".")
