// The rig that tests, the benchmark and the demo share: a real dsh host, and a scripted model on loopback.
export { textOf } from './content.ts'
export { checkout, hostDir } from './dsh.ts'
export { Host } from './host.ts'
export { launch } from './launch.ts'
export { startModel } from './model.ts'
export { obey, type Reply } from './script.ts'
export { gate, until } from './until.ts'
