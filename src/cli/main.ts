#!/usr/bin/env node
// The entry of the dsh-huddle command. It imports nothing until it knows that this Node can run the rest.

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)

if (major > 24 || (major === 24 && minor >= 8)) {
  // Node 24.14 and earlier print an ExperimentalWarning for node:sqlite on every start.
  const printers = process.listeners('warning')
  process.removeAllListeners('warning').on('warning', (warning) => {
    if (warning.name !== 'ExperimentalWarning') for (const print of printers) print(warning)
  })
  void import('./program.ts').then(({ run }) => run())
} else {
  console.error(`dsh-huddle requires Node 24.8 or later, found ${process.versions.node}.`)
  process.exitCode = 1
}
