// A real dsh 0.2.2 or later, named by HUDDLE_DSH and driven through control-plugin.mjs.
import { get } from 'node:http'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { Host } from '../host.ts'
import { until } from '../until.ts'

/** Rows that would contact another machine. */
const NETWORK_ROWS = ['desktop-product-telemetry', 'product-analytics', 'session-log-deepseek', 'upstream-skills']

export const EXTERNAL_ROWS = [
  ...NETWORK_ROWS.map((id) => ({ id, disabled: true })),
  { insert: [{ id: 'control', name: join(import.meta.dirname, 'control-plugin.mjs') }] },
]

export class ExternalHost extends Host {
  #outputStart = 0

  start() {
    if (!this.pid) this.#outputStart = this.output.length
    return super.start()
  }

  #getControlUrl() {
    return until(() => /^control: (\S+)\n/m.exec(this.output.slice(this.#outputStart))?.[1], {
      what: 'the control URL',
    })
  }

  async post(_path, body) {
    const response = await fetch(await this.#getControlUrl(), { method: 'POST', body: JSON.stringify(body) })
    return response.json()
  }

  async subscribe(stream, onFrame) {
    if (stream !== 'host') throw new Error(`The ${stream} stream exists only on rc.8.`)
    const url = `${await this.#getControlUrl()}/events`
    const input = await new Promise((resolve, reject) => get(url, resolve).on('error', reject))
    // The stream breaks when the host stops.
    createInterface({ input })
      .on('line', (line) => onFrame(JSON.parse(line)))
      .on('error', () => {})
  }

  /** The default preset of these hosts is PTC mode, whose model can only call `run_code`. */
  createSession(cwd, title, { preset = 'standard' } = {}) {
    return super.createSession(cwd, title, { preset: preset === 'code' ? 'ptc' : preset })
  }
}
