// One connection to the NATS server, and the only code that knows NATS. Any trouble ends it: the next starts afresh.
import { createHash, randomUUID } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { JetStreamApiError, type JetStreamManager, type JsMsg, jetstreamManager } from '@nats-io/jetstream'
import { connect, credsAuthenticator, type NatsConnection, nanos } from '@nats-io/transport-node'
import { MACHINE_NAME } from '../directory/machines.ts'
import type { NatsConfig } from './config.ts'
import { PACKET_BYTES } from './packets.ts'

/** `huddle.mail.<to>.<from>` and `huddle.directory.<from>.<key>`: the server's permissions can vouch for `from`. */
const MAIL = {
  name: 'HUDDLE_MAIL',
  subjects: ['huddle.mail.*.*'],
  retention: 'workqueue' as const,
  discard: 'new' as const,
  // What does not fit waits in its sender's store.
  max_msgs_per_subject: 10_000,
  discard_new_per_subject: true,
  max_msg_size: 2 * PACKET_BYTES,
}
const DIRECTORY = {
  name: 'HUDDLE_DIRECTORY',
  subjects: ['huddle.directory.*.*'],
  max_msgs_per_subject: 1,
  max_msg_size: 32_768,
}

/** JetStream's code for a stream that exists with other settings, as when its operator gave it replicas. */
const NAME_IN_USE = 10058
const TIMEOUT_MS = 10_000
/** The client's own pings take four to six minutes to detect a dead connection, and never detect a lost consumer. */
const HEARTBEAT_MS = 5000
const MAX_MISSED_HEARTBEATS = 4
const [BATCH, BATCH_BYTES] = [32, 2 * PACKET_BYTES]

export interface Arrival {
  from: string
  isCard: boolean
  seq: number
  bytes: Uint8Array
}

/** The client's parser knows only Unix line ends, and needs a last one. */
const readCreds = async (file: string) => Buffer.from(`${await readFile(file, 'utf8')}\n`.replaceAll('\r', ''))

export class Link {
  /** Resolves with the cause once the connection is over. */
  readonly ended: Promise<unknown>
  readonly #connection: NatsConnection
  readonly #manager: JetStreamManager
  readonly #machine: string
  readonly #heartbeatMs: number
  #cause: unknown

  static async open(config: NatsConfig, heartbeatMs = HEARTBEAT_MS): Promise<Link> {
    const { servers, machine, token, user, password, credsFile, tls } = config
    const connection = await connect({
      servers,
      tls,
      token,
      user,
      pass: password,
      authenticator: credsFile ? credsAuthenticator(await readCreds(credsFile)) : undefined,
      name: `dsh-huddle ${machine}`,
      inboxPrefix: `huddle.inbox.${machine}`,
      reconnect: false,
      timeout: TIMEOUT_MS,
      noAsyncTraces: true,
    })
    // The transport is a minor version ahead of JetStream's types, and only adds to them.
    const forJetStream = connection as unknown as Parameters<typeof jetstreamManager>[0]
    const manager = await jetstreamManager(forJetStream, { checkAPI: false, timeout: TIMEOUT_MS })
    return new Link(connection, manager, machine, heartbeatMs)
  }

  private constructor(connection: NatsConnection, manager: JetStreamManager, machine: string, heartbeatMs: number) {
    this.#heartbeatMs = heartbeatMs
    this.#connection = connection
    this.#manager = manager
    this.#machine = machine
    this.ended = connection.closed().then((error) => this.#cause ?? error ?? new Error('the connection was lost'))
  }

  end(cause: unknown): void {
    this.#cause ??= cause
    this.#connection.close().catch(() => {})
  }

  /** Creates the streams unless they exist. Returns what tells this directory from one that was lost. */
  async prepare(): Promise<{ created: string; lastSeq: number }> {
    const { jetstream, max_payload = 0 } = this.#connection.info ?? {}
    if (!jetstream) throw new Error('the server has JetStream switched off')
    if (max_payload < MAIL.max_msg_size) throw new Error("the server's max_payload is under 512 KB")
    for (const stream of [MAIL, DIRECTORY]) {
      await this.#manager.streams.add(stream).catch((error) => {
        if (error.code !== NAME_IN_USE) throw error
      })
    }
    const { created, state } = await this.#manager.streams.info(DIRECTORY.name)
    return { created, lastSeq: state.last_seq }
  }

  async readCard(): Promise<{ bytes: Uint8Array; seq: number; at: number } | undefined> {
    const card = await this.#manager.streams.getMessage(DIRECTORY.name, { last_by_subj: this.#own('card') })
    return card ? { bytes: card.data, seq: card.seq, at: card.time.getTime() } : undefined
  }

  /** Fails unless the card on the server is still the one at `replacing`. */
  async writeCard(bytes: Uint8Array, replacing: number): Promise<void> {
    await this.#manager.jetstream().publish(this.#own('card'), bytes, { expect: { lastSubjectSequence: replacing } })
  }

  /** Returns its place in the directory. */
  async writeEntry(id: string, bytes: Uint8Array): Promise<number> {
    return this.#publish(this.#own(createHash('sha256').update(id).digest('hex').slice(0, 24)), bytes)
  }

  async send(machine: string, packet: Uint8Array): Promise<void> {
    await this.#publish(`huddle.mail.${machine}.${this.#machine}`, packet)
  }

  /** The server says at once when nobody is there. */
  isOnline(machine: string): Promise<boolean> {
    return this.#connection.request(`huddle.ping.${machine}`, '', { timeout: TIMEOUT_MS }).then(
      () => true,
      () => false,
    )
  }

  answerPings(): void {
    this.#connection.subscribe(`huddle.ping.${this.#machine}`, {
      callback: (error, ping) => {
        if (error) this.end(error)
        else if (ping.reply?.startsWith('huddle.inbox.')) ping.respond()
      },
    })
  }

  readMail(take: (arrivals: Arrival[]) => Promise<void>): Promise<void> {
    return this.#read(MAIL.name, { filter_subject: `huddle.mail.${this.#machine}.*` }, 3, take)
  }

  readDirectory(after: number, take: (arrivals: Arrival[]) => Promise<void>): Promise<void> {
    return this.#read(DIRECTORY.name, { deliver_policy: 'by_start_sequence', opt_start_seq: after + 1 }, 2, take)
  }

  #own(key: string): string {
    return `huddle.directory.${this.#machine}.${key}`
  }

  /** A refusal, such as of a full stream, is for the caller to try again. Anything else ends the link. */
  async #publish(subject: string, bytes: Uint8Array): Promise<number> {
    try {
      return (await this.#manager.jetstream().publish(subject, bytes)).seq
    } catch (error) {
      if (error instanceof JetStreamApiError) throw error
      this.end(error)
      // By now, whoever called has been told that it is over.
      throw await this.ended
    }
  }

  /** Pushed, so that nothing polls, and acknowledged once `take` has resolved. */
  async #read(stream: string, from: object, senderToken: number, take: (arrivals: Arrival[]) => Promise<void>) {
    const name = this.#machine
    // The old consumer would give newer messages first, and those that it had in flight only later.
    await this.#manager.consumers.delete(stream, name).catch(() => {})
    await this.#manager.consumers.add(stream, {
      ...from,
      name,
      deliver_subject: `huddle.inbox.${name}.${randomUUID()}`,
      ack_policy: 'explicit',
      ack_wait: nanos(60_000),
      max_ack_pending: 4 * BATCH,
      inactive_threshold: nanos(60_000),
      idle_heartbeat: nanos(this.#heartbeatMs),
      mem_storage: true,
    })
    const queue: JsMsg[] = []
    let delivered = 0
    const drain = async () => {
      while (queue.length > 0 && !this.#connection.isClosed()) {
        // A backlog is taken together, so that mail which was stopped meanwhile wakes nobody.
        if (queue.length < BATCH && queue.at(-1)?.info.pending) await sleep(5)
        let bytes = 0
        const batch = queue.slice(0, BATCH).filter(({ data }, index) => {
          bytes += data.length
          return index === 0 || bytes <= BATCH_BYTES
        })
        const arrivals = batch.map(({ subject, seq, data }) => ({
          from: subject.split('.')[senderToken] ?? '',
          isCard: subject.endsWith('.card'),
          seq,
          bytes: data,
        }))
        await take(arrivals.filter(({ from }) => from !== name && MACHINE_NAME.test(from)))
        for (const message of queue.splice(0, batch.length)) message.ack()
      }
    }
    const consumer = await this.#manager.jetstream().consumers.getPushConsumer(stream, name)
    const heartbeatTimer = this.#startHeartbeatTimer(stream)
    const messages = await consumer.consume({
      callback: (message) => {
        heartbeatTimer.refresh()
        if (message.info.deliverySequence !== ++delivered) this.end(new Error('the server skipped a message'))
        else if (!this.#cause && queue.push(message) === 1) drain().catch((error) => this.end(error))
      },
    })
    const monitorHeartbeats = async () => {
      for await (const status of messages.status()) if (status.type === 'heartbeat') heartbeatTimer.refresh()
    }
    monitorHeartbeats().catch((error) => this.end(error))
  }

  /** The client's `heartbeats_missed` status compares wall-clock times, so a backward step would suppress it. */
  #startHeartbeatTimer(stream: string): NodeJS.Timeout {
    const timeoutMs = MAX_MISSED_HEARTBEATS * this.#heartbeatMs
    const timer = setTimeout(() => this.end(new Error(`no heartbeat from ${stream} for ${timeoutMs} ms`)), timeoutMs)
    void this.ended.then(() => clearTimeout(timer))
    return timer.unref()
  }
}
