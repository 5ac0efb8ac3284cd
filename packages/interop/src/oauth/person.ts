/**
 * Plays a user with a browser: follows redirects, keeps cookies and submits each form, until a page has none. Gives the
 * last address, which is not fetched if it starts with `unreachable`.
 */
export const approve = async (page: string | URL, unreachable?: string): Promise<URL> => {
  const cookies = new Map<string, string>()
  let url = new URL(page)
  let body: URLSearchParams | null = null
  for (let step = 0; step < 20; step++) {
    if (unreachable !== undefined && url.href.startsWith(unreachable)) return url
    const headers = { cookie: [...cookies.values()].join("; ") }
    const response: Response = await fetch(url, { method: body ? "POST" : "GET", body, headers, redirect: "manual" })
    for (const cookie of response.headers.getSetCookie())
      cookies.set(cookie.replace(/=.*/, ""), cookie.replace(/;.*/, ""))
    const html = await response.text()
    if (response.status >= 400) throw new Error(`${url.pathname} answered ${response.status}: ${html.slice(-600)}`)
    const location = response.headers.get("location")
    const next = location ?? /<form[^>]* action="([^"]+)"/.exec(html)?.[1]
    if (next === undefined) return url
    const hidden = Array.from(html.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g), (match) => match.slice(1))
    body = location === null ? new URLSearchParams([...hidden, ["login", "user"], ["password", "any"]]) : null
    url = new URL(next, url)
  }
  throw new Error("The sign-in pages do not end")
}
