/** What a worker can measure. Every reply is checked, so that a client cannot be fast by being wrong. */
import assert from "node:assert/strict"
import { readFileSync } from "node:fs"
import { setTimeout as sleep } from "node:timers/promises"
import type { Connect, Subject } from "./clients/types.js"

export type Figures = Record<string, number>

export interface Job {
  readonly measure: keyof typeof measures | "bridge"
  readonly url: string
  readonly size: number
}

/** A worker loads this module first, and only then its client. */
const beforeLoading = process.cpuUsage()

type Measure = (connect: Connect, job: Job) => Promise<Figures>

const settingOf = ({ url }: Job) => ({ url, stateless: url.includes("/stateless/") })

const cpuOf = async (work: () => Promise<unknown>): Promise<number> => {
  const before = process.cpuUsage()
  await work()
  const { system, user } = process.cpuUsage(before)
  return user + system
}

export const heapUsed = async (): Promise<number> => {
  for (let n = 0; n < 3; n++) await sleep(30).then(() => gc?.())
  return process.memoryUsage().heapUsed
}

export const until = async (holds: () => boolean | Promise<boolean>, what: string): Promise<void> => {
  for (const end = Date.now() + 60_000; !(await holds()); await sleep(5)) assert.ok(Date.now() < end, `No ${what}`)
}

/** Makes `count` calls, `width` at a time, and gives their latencies in microseconds. */
export const echoes = async (subject: Pick<Subject, "call">, count: number, width: number): Promise<Float64Array> => {
  const latencies = new Float64Array(count)
  let next = 0
  const lane = async () => {
    for (let n = next++; n < count; n = next++) {
      const value = `v${n}`
      const start = performance.now()
      assert.equal(await subject.call("echo", { value }), value)
      latencies[n] = (performance.now() - start) * 1000
    }
  }
  await Promise.all(Array.from({ length: width }, lane))
  return latencies
}

export const steadyCalls = async (subject: Subject, width: number): Promise<Figures> => {
  const count = 5_000
  let latencies: Float64Array = new Float64Array()
  await echoes(subject, count, width)
  const cpu = await cpuOf(async () => (latencies = await echoes(subject, count, width)))
  latencies.sort()
  return { cpu: cpu / count, p50: latencies[count * 0.5] ?? NaN, p99: latencies[count * 0.99] ?? NaN }
}

export const streamsOpen = (subject: Pick<Subject, "call">, count: number): Promise<void> =>
  until(async () => Number(await subject.call("streams", {})) >= count, "standing stream")

export const measures = {
  calls: async (connect, job) => steadyCalls(await connect(settingOf(job)), job.size),

  tokenCalls: async (connect, job) => steadyCalls(await connect({ ...settingOf(job), token: () => "token" }), job.size),

  progressCalls: async (connect, job) => {
    let reports = 0
    const figures = await steadyCalls(await connect({ ...settingOf(job), onProgress: () => void reports++ }), job.size)
    assert.ok(reports > 0, "No progress was reported")
    return figures
  },

  /** Each step's time in round trips of the link, which take `job.size` ms. */
  roundTrips: async (connect, job) => {
    const timed = async (work: () => Promise<unknown>) => {
      const start = performance.now()
      await work()
      return (performance.now() - start) / job.size
    }
    let subject: Subject | undefined
    const first = await timed(async () => echoes((subject = await connect(settingOf(job))), 1, 1))
    const client = subject ?? assert.fail()
    const burst = await timed(() => echoes(client, 32, 32))
    const another = await timed(async () => echoes(await connect(settingOf(job)), 1, 1))
    await sleep(12_000)
    return { first, burst, another, quiet: await timed(() => echoes(client, 1, 1)) }
  },

  shortLived: async (connect, job) => {
    const subject = await connect(settingOf(job))
    await echoes(subject, job.size, 1)
    await subject.close?.()
    const { system, user } = process.cpuUsage(beforeLoading)
    return { cpu: (user + system) / 1000 }
  },

  notifications: async (connect, job) => {
    let received = 0
    let inOrder = true
    const subject = await connect({ ...settingOf(job), onLog: (data) => void (inOrder &&= data === ++received) })
    const flood = async (count: number) => {
      const end = received + count
      await subject.call("flood", { count })
      await until(() => received === end || !inOrder, "end to the flood")
      assert.ok(inOrder)
    }
    await streamsOpen(subject, 1)
    await flood(job.size / 5)
    return { cpu: (await cpuOf(() => flood(job.size))) / job.size }
  },

  sessions: async (connect, job) => {
    const open = () => connect({ ...settingOf(job), onLog: () => {} })
    const subjects: Array<Subject> = []
    const add = async (count: number) => {
      for (let n = 0; n < count; n += 20) subjects.push(...(await Promise.all(Array.from({ length: 20 }, open))))
      await streamsOpen(subjects[0] ?? assert.fail(), subjects.length)
    }
    await add(100)
    const before = await heapUsed()
    await add(job.size)
    const heap = ((await heapUsed()) - before) / job.size / 1024
    await echoes(subjects.at(-1) ?? assert.fail(), 1, 1)
    return { heap }
  },

  /** What one more client costs whose `tls.ca` has `job.size` certificates, as the first one's has. */
  authorities: async (connect, job) => {
    const { rootCertificates: known } = await import("node:tls")
    const others = Array.from({ length: job.size - 1 }, (_, n) => known[n % known.length] ?? "")
    const ca = [...others, readFileSync(process.env.NODE_EXTRA_CA_CERTS ?? "", "utf8")]
    const subjects: Array<Subject> = []
    const add = async (count: number) => {
      for (let n = 0; n < count; n++) subjects.push(await connect({ ...settingOf(job), ca }))
    }
    const resident = async () => (await heapUsed(), process.memoryUsage.rss())
    await add(40)
    const before = await resident()
    const cpu = await cpuOf(() => add(50))
    const memory = ((await resident()) - before) / 50 / 1024
    await echoes(subjects.at(-1) ?? assert.fail(), 1, 1)
    return { cpu: cpu / 50 / 1000, memory }
  },

  large: async (connect, job) => {
    const subject = await connect(settingOf(job))
    await echoes(subject, 200, 1)
    const start = performance.now()
    const text = await subject.call("big", { count: job.size << 20 })
    const time = performance.now() - start
    assert.equal(typeof text === "string" && text.length, job.size << 20)
    return { time, peak: process.resourceUsage().maxRSS / 1024 }
  },

  start: async (connect, job) => {
    await echoes(await connect(settingOf(job)), 1, 1)
    return { time: performance.now() }
  },

  inFlight: async (connect, job) => {
    const subject = await connect(settingOf(job))
    await echoes(subject, 3_000, 64)
    return { cpu: (await cpuOf(() => echoes(subject, job.size, job.size))) / 1000 }
  },

  list: async (connect, job) => {
    const subject = await connect(settingOf(job))
    const lists = async () => {
      for (let n = 0; n < 20; n++) assert.equal(await subject.list(), job.size)
    }
    await lists()
    return { cpu: (await cpuOf(lists)) / 20 / 1000 }
  }
} satisfies Record<string, Measure>
