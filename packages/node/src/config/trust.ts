/** Whoever can change a file that names a command can run anything as us. */
import * as Effect from "effect/Effect"
import type { Stats } from "node:fs"
import { lstat, readFile, realpath, stat } from "node:fs/promises"
import { userInfo } from "node:os"
import { dirname } from "node:path"

const [groupMayWrite, allMayWrite, sticky] = [0o020, 0o002, 0o1000]

/** Many systems give each user a group of their own, and make every new file writable by it. */
const isOwnGroup = async (gid: number): Promise<boolean> => {
  const { username } = userInfo()
  const groups = (await readFile("/etc/group", "utf8")).split("\n").map((line) => line.split(":"))
  return groups.some(
    ([name, , id, members]) => id === String(gid) && name === username && ["", name].includes(members ?? "")
  )
}

const isShared = async ({ gid, mode }: Stats): Promise<boolean> =>
  (mode & allMayWrite) !== 0 || ((mode & groupMayWrite) !== 0 && !(await isOwnGroup(gid).catch(() => false)))

const examine = async (file: string, me: number): Promise<string | undefined> => {
  const [target, link, folder] = await Promise.all([stat(file), lstat(file), stat(dirname(file))])
  const isForeign = ({ uid }: Stats) => uid !== me && uid !== 0
  if (isForeign(target) || isForeign(link)) return `${file} belongs to another user. Copy it to a file of your own`
  if (isForeign(folder)) return `${file} is in another user's folder. Copy it to a folder of your own`
  if (await isShared(target)) return `other users can write to ${file}. Read it, and then run chmod go-w on it`
  // In a sticky folder, such as /tmp, only a file's owner can replace it.
  return (folder.mode & sticky) === 0 && (await isShared(folder))
    ? `other users can replace ${file}. Read it, and then run chmod go-w on its folder`
    : undefined
}

/** Why another user could have written the file, with the remedy. Windows has no such modes, and is not checked. */
export const distrustOf = (file: string): Effect.Effect<string | undefined> =>
  Effect.promise(async () => {
    const me = process.getuid?.()
    if (me === undefined) return undefined
    // A link has a folder, and so has the file that it leads to.
    return examine(file, me)
      .then(async (reason) => reason ?? examine(await realpath(file), me))
      .catch(() => `the owner of ${file} cannot be told`)
  })
