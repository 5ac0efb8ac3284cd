// A program whose server, behind a launcher, ignores both SIGTERM and the end of its stdin. It prints the server's id.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { tieToHost } from "../../../../dist/node/src/stdio/family.js"

const [watch, habit] = process.argv.slice(2)
const signals = ["SIGINT", "SIGTERM", "SIGHUP"]
const listeners = () => [...signals, "exit"].map((event) => process.listenerCount(event)).join()
const launch = (script) => {
  const child = spawn("sh", ["-c", script], { detached: true })
  tieToHost(child, watch === "outside")
  return child
}

if (habit === "many") {
  const before = listeners()
  const children = Array.from({ length: 15 }, () => launch("read _"))
  await Promise.all(children.map((child) => (child.stdin.end(), once(child, "close"))))
  console.log(listeners() === before ? "clean" : listeners())
} else {
  if (habit === "on" || habit === "once") process[habit]("SIGINT", () => setTimeout(() => console.log("handled"), 700))
  const [pid] = await once(launch("trap '' TERM; sleep 60 & echo $!; wait").stdout, "data")
  process.stdin.on("data", () => (habit === "throws" ? process.noSuchMethod() : process.exit(7)))
  process.stdout.write(pid)
  while (habit === "busy");
}
