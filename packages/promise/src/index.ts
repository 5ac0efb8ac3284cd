/** The client as Promises, with Effect inside. It holds no protocol logic. */
import { connectOn } from "./client/connect.js"
import type { Client, Command, CommonOptions, Options } from "./client/types.js"
import { node } from "./node/platform.js"
import * as SignIn from "./oauth/signIn.js"
import type { SignInStatus } from "./oauth/types.js"
import { runLoaded } from "./run.js"
import type { ClientPool, PoolOptions, Servers, ServersConfig, ServersOptions } from "./servers/types.js"

export * from "./common.js"
export type { Command, Options } from "./client/types.js"
export type * from "./servers/types.js"

/** Connects to a server of any era, at a URL or as a child process. */
export function connect(url: string | URL, options?: Options): Promise<Client>
export function connect<Target extends string | URL | Command>(
  target: Target,
  options?: Target extends Command ? CommonOptions : Options
): Promise<Client>
export function connect(command: Command, options?: CommonOptions): Promise<Client>
export function connect(target: string | URL | Command, options: Options = {}): Promise<Client> {
  return connectOn(node, target, options)
}

/** Connects to many servers side by side. It rejects only for a wrong entry or option, or a damaged catalog. */
export const connectAll = (config: ServersConfig, options: ServersOptions = {}): Promise<Servers> =>
  runLoaded(
    () => import("./servers/connectAll.js"),
    (loaded) => loaded.connectAll(node, config, options),
    options.signal
  )

/** Keeps a client for each account and URL. */
export const clientPool = (options: PoolOptions = {}): Promise<ClientPool> =>
  runLoaded(
    () => import("./servers/clientPool.js"),
    (loaded) => loaded.clientPool(node, options)
  )

/** Signs in now, even when signed in already. */
export const signIn = (url: string | URL, options: Options = {}): Promise<SignInStatus> =>
  SignIn.signIn(node, url, options)

/** Removes the stored credentials. `forgotten` means that the authorization server did not confirm a revocation. */
export const signOut = (url: string | URL, options: Options = {}): Promise<"revoked" | "forgotten" | "not-signed-in"> =>
  SignIn.signOut(node, url, options)

export const signInStatus = (url: string | URL, options: Options = {}): Promise<SignInStatus> =>
  SignIn.status(node, url, options)

/**
 * Begins a web application's sign-in, and gives the page to redirect the user to. `data` is any JSON value, such as the
 * page to return to. It stays in the store until `finishSignIn` gives it back.
 */
export const beginSignIn = (
  url: string | URL,
  redirectUri: string | URL,
  options: Options & { readonly data?: unknown } = {}
): Promise<URL> => SignIn.begin(node, url, redirectUri, options)

/** Finishes it, in any process with the same store. `callback` is the URL, or path and query, of the user's return. */
export const finishSignIn = (
  url: string | URL,
  callback: string | URL,
  options: Options = {}
): Promise<SignInStatus & { readonly data?: unknown }> => SignIn.finish(node, url, callback, options)
