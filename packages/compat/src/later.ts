const resolved = Promise.resolve()

/**
 * Effect 4 runs a fiber within the call that wakes or interrupts it, and Effect 3 in a later turn. The source counts on
 * the second: it wakes a fiber from a callback, and then finishes changing its own state.
 */
export const later = (task: () => void): void => void resolved.then(task)
