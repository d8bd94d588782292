// Loaded into each host before the plugin. On SIGUSR2 it prints what the plugin's own code keeps alive.
import { EventEmitter, getEventListeners } from 'node:events'
import { Session } from 'node:inspector/promises'
import { registerHooks } from 'node:module'
import { getCallSites } from 'node:util'

const isOurs = (url = '') => url.includes('/dsh-huddle/lib/')
const calledByUs = () => isOurs(getCallSites(3, { sourceMap: false })[2]?.scriptName)

const made = { collections: [], timers: [], listeners: [] }

for (const kind of [Map, Set]) {
  globalThis[`Counted${kind.name}`] = class extends kind {
    constructor(items) {
      super(items)
      made.collections.push(new WeakRef(this))
    }
  }
}
registerHooks({
  load(url, context, next) {
    const loaded = next(url, context)
    return isOurs(url)
      ? { ...loaded, source: String(loaded.source).replace(/new (Map|Set)\(/g, 'new Counted$1(') }
      : loaded
  },
})

for (const name of ['setTimeout', 'setInterval']) {
  const original = globalThis[name]
  globalThis[name] = Object.defineProperties((...args) => {
    const timer = original(...args)
    if (calledByUs()) made.timers.push(new WeakRef(timer))
    return timer
  }, Object.getOwnPropertyDescriptors(original))
}

for (const [prototype, name] of [
  [EventEmitter.prototype, 'on'],
  [EventTarget.prototype, 'addEventListener'],
]) {
  const original = prototype[name]
  prototype[name] = function (type, listener, ...rest) {
    if (calledByUs()) made.listeners.push({ target: new WeakRef(this), type, listener: new WeakRef(listener) })
    return original.call(this ?? globalThis, type, listener, ...rest)
  }
}

const inspector = new Session()
inspector.connect()
await inspector.post('HeapProfiler.startSampling', { samplingInterval: 8192 })

/** Adds up, by function, the living bytes that our code allocated, itself or through a built-in function. */
function tally(bytes, { callFrame: { url, functionName }, selfSize, children }, caller?) {
  const owner = url ? isOurs(url) && (functionName || caller || 'anonymous') : caller
  if (owner) bytes[owner] = (bytes[owner] ?? 0) + selfSize
  for (const child of children) tally(bytes, child, owner)
  return bytes
}

process.on('SIGUSR2', async () => {
  await inspector.post('HeapProfiler.collectGarbage')
  const { profile } = await inspector.post('HeapProfiler.getSamplingProfile')
  const alive = (references) => references.flatMap((reference) => [reference.deref()].filter(Boolean))
  const isAttached = ({ target, type, listener }) =>
    target.deref() && getEventListeners(target.deref(), type).includes(listener.deref())
  const sample = {
    bytesBy: tally(Object.create(null), profile.head),
    entries: alive(made.collections).reduce((sum, { size }) => sum + 1 + size, 0),
    timers: alive(made.timers).filter((timer) => !timer._destroyed).length,
    listeners: made.listeners.filter(isAttached).length,
  }
  console.log(`probe ${JSON.stringify(sample)}`)
})
