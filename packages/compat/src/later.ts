const resolved = Promise.resolve()

/** As in Effect 3's scheduler: after so many turns in a row, timers and sockets get theirs. */
const turnsInARow = 2048

let tasks: Array<() => void> = []
let isScheduled = false

const schedule = (turns: number): void => {
  isScheduled = true
  if (turns < turnsInARow) void resolved.then(() => run(turns + 1))
  else setTimeout(() => run(0), 0)
}

const run = (turns: number): void => {
  const due = tasks
  tasks = []
  for (const task of due) {
    try {
      task()
    } catch (error) {
      // It is reported as unhandled, and the other tasks still run.
      void Promise.reject(error)
    }
  }
  isScheduled = false
  if (tasks.length > 0) schedule(turns)
}

/**
 * Effect 4 runs a fiber within the call that wakes or interrupts it, and Effect 3 in a later turn. The source counts on
 * the second: it wakes a fiber from a callback, and then finishes changing its own state.
 */
export const later = (task: () => void): void => {
  tasks.push(task)
  if (!isScheduled) schedule(0)
}
