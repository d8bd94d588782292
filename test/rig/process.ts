// One `dsh --profile web` process: booting it, stopping it, crashing it, and its HTTP API.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { atExit } from './cleanup.ts'
import { dshBin, hostNodePath } from './dsh.ts'
import { until } from './until.ts'

/** A test's host is short-lived, so optimizing compilation and early collections only cost CPU. Benchmarks use the defaults. */
const NODE_FLAGS = process.env.VITEST ? ['--max-opt=2', '--single-threaded-gc', '--min-semi-space-size=32'] : []
const HAS_GROUPS = process.platform !== 'win32'

export class HostProcess {
  /** All that it printed, across restarts. */
  output = ''
  url
  bootMs
  #child
  #exited

  constructor({ work, patchFile, env }) {
    Object.assign(this, { work, patchFile, env })
  }

  /** Undefined while stopped. */
  get pid() {
    return this.#child?.pid
  }

  async start() {
    if (this.#child) throw new Error('The host is already running')
    const began = performance.now()
    const from = this.output.length
    const args = [...NODE_FLAGS, dshBin, '--profile', 'web', '--patch', this.patchFile, '--port', '0', '--no-open']
    const options = { cwd: this.work, env: this.env, detached: HAS_GROUPS, stdio: ['ignore', 'pipe', 'pipe'] }
    const child = spawn(hostNodePath, args, options)
    const sweep = atExit(() => killTree(child.pid))
    this.#child = child
    this.#exited = once(child, 'exit').then(() => {
      sweep()
      this.#child = undefined
    })
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        this.output += text
      })
    }
    try {
      const printedUrl = () => {
        if (!this.#child) throw new Error('it exited')
        return /^dsh web: (http:\/\/127\.0\.0\.1:\d+)[\s/]/m.exec(this.output.slice(from))?.[1]
      }
      this.url = await until(printedUrl, { timeoutMs: 120_000, what: 'its URL' })
      this.bootMs = Math.round(performance.now() - began)
      // The URL comes before the last boot checks, which can still end the process.
      await this.rpc('workspace.list')
    } catch (error) {
      await this.kill9()
      throw new Error(`The host did not boot: ${error.message}\n${this.output.slice(from)}`)
    }
    return this
  }

  /** Settles when the running process ends, for whatever reason. */
  get exited() {
    return this.#exited
  }

  /** SIGTERM, and a kill if that takes 8 s. */
  async stop() {
    const child = this.#child
    if (!child) return
    const timer = setTimeout(() => killTree(child.pid), 8000)
    child.kill('SIGTERM')
    await this.#exited
    clearTimeout(timer)
  }

  async kill9() {
    if (this.#child) killTree(this.#child.pid)
    await this.#exited
  }

  /** The port changes. */
  async restart() {
    await this.stop()
    return this.start()
  }

  /** Linux only. */
  rssMb() {
    return Math.round(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${this.pid}/status`, 'utf8'))[1] / 1024)
  }

  async post(path, body) {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }
    const response = await fetch(this.url + path, request).catch((cause) => {
      throw new Error(`${path}: the host did not answer. It printed:\n${this.output.slice(-4000)}`, { cause })
    })
    if (!response.ok) throw new Error(`${path}: HTTP ${response.status} ${await response.text()}`)
    return response.json()
  }

  /** Calls the host, or a plugin on its own `channel`. A refusal throws, with its `code`. */
  async rpc(method, payload = {}, channel = '/api') {
    const envelope = { type: 'client-request', rpcId: randomUUID(), method, payload }
    const { ok, value, error } = (await this.post(`${channel}/${method}`, envelope)).result
    if (ok) return value
    throw Object.assign(new Error(`${method}: ${error.code}: ${error.message}`), { code: error.code })
  }

  /** Opens the 'mux' or 'host' event stream. */
  async subscribe(stream, onFrame) {
    const socket = new WebSocket(`${this.url.replace('http', 'ws')}/api/events.${stream}`)
    socket.onmessage = ({ data }) => onFrame(JSON.parse(data))
    await new Promise((onopen, reject) => {
      Object.assign(socket, { onopen, onerror: () => reject(new Error(`No ${stream} stream.\n${this.output}`)) })
    })
    return socket
  }
}

/** Shell tools lead process groups of their own, so the host's group is not enough. */
function killTree(pid) {
  for (const target of [HAS_GROUPS ? -pid : pid, ...descendantsOf(pid)]) {
    try {
      process.kill(target, 'SIGKILL')
    } catch {} // Already gone.
  }
}

function descendantsOf(pid) {
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? []
    return children.flatMap((child) => [Number(child), ...descendantsOf(child)])
  } catch {
    return [] // Gone, or not Linux.
  }
}
