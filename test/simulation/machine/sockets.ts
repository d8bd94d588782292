// A stand-in for local sockets, on simulated time: the bells that processes ring.
import { EventEmitter } from 'node:events'
import { syncBuiltinESMExports } from 'node:module'
import net from 'node:net'
import { current, schedule } from './clock.ts'
import { spread } from './random.ts'

const servers = new Map()

class Handle extends EventEmitter {
  constructor(owner = current()) {
    super()
    this.owner = owner
    owner.handles.add(this)
  }

  unref = () => this
  resume = () => this

  later(event, delayMs, ...args) {
    schedule(() => this.emit(event, ...args), delayMs, this.owner)
  }
}

class Socket extends Handle {
  writable = true
  writableLength = 0

  write() {
    if (this.writable && !this.owner.dead) this.peer?.later('data', spread(20))
  }

  close() {
    if (!this.writable) return
    this.writable = false
    this.later('close', spread(20))
    this.peer?.close()
  }

  destroy = this.close
}

class Server extends Handle {
  listen(address) {
    this.address = address
    servers.set(address, this)
    this.later('listening', 0)
    return this
  }

  close() {
    servers.delete(this.address)
  }
}

net.createServer = (accept) => new Server().on('connection', accept)

net.connect = (address) => {
  const socket = new Socket()
  const server = servers.get(address)
  if (server && !socket.owner.dead) {
    socket.peer = Object.assign(new Socket(server.owner), { peer: socket })
    server.emit('connection', socket.peer)
    socket.later('connect', 0)
  } else socket.close()
  return socket
}
syncBuiltinESMExports()
