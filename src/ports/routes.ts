// How the page and scripts reach us over a host's HTTP server. Only requests that pass the host's own fence get here.

export const MAX_REQUEST_BYTES = 128 * 1024

export interface Routes {
  /** Does nothing on a host without a page. */
  serve(channel: Channel, routes: Route[]): void
  /** What carries the page's calls, for diagnosis. */
  carrier(): string
  bundle(): Bundle
  getApiAddress(): ApiAddress
}

/** How a program on this machine addresses the host's HTTP API. */
export interface ApiAddress {
  /** Undefined while the host is not listening. */
  port: number | undefined
  /** The environment variable that holds the URL in a conversation's shell. */
  variable: string
  /** The end of the page channel's path. It also identifies other hosts, whose ports are not known. */
  path: string
}

/** The page's calls. `signal` aborts when the browser leaves. A rejection reaches the page as `{ error }`. */
export type Channel = (request: unknown, signal: AbortSignal) => Promise<unknown>

export interface Route {
  path: string
  get?(): Promise<object>
  /** A `HuddleError` becomes a 400. */
  post?(body: unknown, signal: AbortSignal): Promise<object>
}

/** What the host knows of the page's script. */
export interface Bundle {
  /** Whether this host serves plugins' scripts at all. */
  hasService: boolean
  present: boolean
  clientPath: string | null
  /** The address that the page loads it from. */
  bundle: string | null
  /** Every package whose script the page loads. */
  rows: string[]
  errors: string[]
}
