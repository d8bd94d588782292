// The system packages that tests and the benchmark need. A missing one ends the run: nothing is skipped.
import { existsSync } from 'node:fs'
import { delimiter } from 'node:path'
import { Failure, find, run } from './programs.mjs'

const PACKAGES = {
  chromium: () => find('chromium'),
  'nats-server': () => find('nats-server'),
  // Systems without apt bring Chinese fonts of their own.
  'fonts-noto-cjk': () => !find('apt-get') || existsSync('/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc'),
}

export async function provideSystemPackages() {
  // Debian keeps nats-server there, off an ordinary user's PATH.
  process.env.PATH += `${delimiter}/usr/sbin`
  const missing = Object.keys(PACKAGES).filter((name) => !PACKAGES[name]())
  if (missing.length === 0) return

  const hasNats = !missing.includes('nats-server')
  if (!find('apt-get')) throw new Failure(`Install these, put them on PATH and try again: ${missing.join(', ')}.`)
  if (process.getuid() !== 0) {
    const steps = [`sudo apt-get install ${missing.join(' ')}`]
    if (!hasNats) steps.push('sudo systemctl disable --now nats-server  # the tests start their own')
    throw new Failure(`Some packages are missing. Run this and try again:\n  ${steps.join('\n  ')}`)
  }

  const env = { DEBIAN_FRONTEND: 'noninteractive' }
  const install = () => run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...missing], { env })
  await run('apt-get', ['update', '-qq'], { env })
  await (hasNats ? install() : withoutService('nats-server.service', install))
}

/** Debian would start the server at once and at every boot, open to the network. */
async function withoutService(unit, install) {
  const hasSystemd = existsSync('/run/systemd/system')
  if (hasSystemd) await run('systemctl', ['mask', '--runtime', unit])
  try {
    await install()
  } finally {
    if (hasSystemd) await run('systemctl', ['unmask', '--runtime', unit])
  }
  if (find('systemctl')) await run('systemctl', ['disable', unit])
}
