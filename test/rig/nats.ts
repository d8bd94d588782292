// A real nats-server on loopback, with a scratch store that outlasts restarts.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { atExit, scratchFolder } from './cleanup.ts'
import { until } from './until.ts'

/** `configure(folder)` may return the text of a configuration file. */
export async function startNats(configure?) {
  const folder = scratchFolder('nats')
  const data = join(folder.path, 'data')
  const configFile = join(folder.path, 'nats.conf')
  writeFileSync(configFile, (await configure?.(folder.path)) ?? `jetstream { store_dir: ${JSON.stringify(data)} }`)
  let child
  let forget

  const server = {
    folder: folder.path,
    data,
    /** The same after a restart. */
    port: -1,
    get url() {
      return `127.0.0.1:${server.port}`
    },

    async start() {
      let output = ''
      const started = spawn('nats-server', ['-c', configFile, '-a', '127.0.0.1', '-p', String(server.port)], {
        stdio: ['ignore', 'ignore', 'pipe'],
      })
      await once(started, 'spawn')
      child = started
      forget = atExit(() => started.kill('SIGKILL'))
      started.stderr.setEncoding('utf8').on('data', (text) => {
        output += text
      })
      await until(() => {
        if (started.exitCode !== null) throw new Error(`nats-server did not start:\n${output}`)
        return output.includes('Server is ready')
      })
      server.port = Number(/client connections on 127\.0\.0\.1:(\d+)/.exec(output)[1])
      return server
    },

    async kill9() {
      if (!child) return
      const exited = child.exitCode === null && once(child, 'exit')
      child = undefined
      forget()
      await exited
    },

    /** While it is stopped. */
    wipe: () => rmSync(data, { recursive: true, force: true }),

    /** Linux only. */
    rssMb: () => Math.round(Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1]) / 1024),

    async close() {
      await server.kill9()
      folder.remove()
    },
  }
  return server.start()
}
