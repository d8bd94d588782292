// Uses every feature that puts something into a log, for the tests of what becomes of those logs.
import { runCli } from './cli-support.ts'
import { sidecarsOn } from './sidecars-support.ts'
import { using } from './support.ts'

/** Leaves every host stopped. Returns our messages in each session, and which sessions are sidecars. */
export async function tour(rig) {
  const on = using(rig)
  const { parent: lead, repo } = await sidecarsOn(on).inRepository()
  const api = await on.host.conversation('api', { cwd: repo })
  const send = (message, more) => on.tool(lead, 'conversation_send', { target: 'api', message, ...more })

  await on.command(lead, '/huddle nest api')
  await on.tool(lead, 'nest_ask_session', { message: 'SAY an answer' })
  await on.tool(lead, 'conversation_watch', { action: 'add', target: 'api', events: ['tool'] })
  await on.tool(api, 'conversation_rule', { action: 'add', stage: 'input', text: 'a standing rule' })
  await on.tool(api, 'conversation_rule', { action: 'add', stage: 'before', command: 'git push', reason: 'Not yet' })
  await on.tool(api, 'conversation_rule', { action: 'add', stage: 'after', matchResult: 'hunter2', reason: 'Secret' })
  await on.refusal(api, 'bash', { command: 'git push', description: 'Push' })
  await on.refusal(api, 'bash', { command: 'echo hunter2', description: 'Leak' })

  await send('a quiet word', { mode: 'inject' })
  const turn = await on.occupy(api)
  await send('a steer', { mode: 'steer' })
  await send('SAY a report', { report: true })
  turn.finish()
  await on.arrival(lead, 'a report')
  await on.command(lead, '/huddle send api from the person')
  await on.arrival(api, 'from the person')
  await runCli(rig, ['send', api, 'from a shell'])
  await on.arrival(api, 'from a shell')

  const spawned = await on.tool(lead, 'conversation_spawn', { name: 'docs', prompt: 'SAY spawned work' })
  await on.arrival(lead, 'spawned work')
  const sidecars = []
  for (const options of ['--name plain', '--name apart --worktree']) {
    sidecars.push((await sidecarsOn(on).run(lead, options, 'Work', 'SAY done')).id)
  }
  await on.tool(lead, 'sidecar_result', { id: 'plain' })
  await on.host.stop()

  const later = using(rig, await rig.addHost({ config: { messageForm: 'notice' } }))
  await later.tool(lead, 'nest_ask_session', { session: 'api', message: 'SAY as a notice' })
  // Still in the host's queue when it stops: such a message is logged too, inside the queue's own events.
  await later.occupy(api)
  await later.tool(lead, 'conversation_send', { target: 'api', message: 'left waiting', mode: 'queue' })
  await later.queued(api)
  const received = new Map()
  for (const id of [lead, api, spawned.sessionId, ...sidecars]) received.set(id, await later.received(id))
  await later.host.stop()
  return { lead, api, received, sidecars, output: on.host.output + later.host.output }
}
