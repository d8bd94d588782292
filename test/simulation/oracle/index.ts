// The ten guarantees, each as a check that yields its violations.
import { noRunaway, stopMeansStop } from './chains.ts'
import { deliveredOnce, faultsStayOurs, hostDataIsSafe, peerIsNotUser, quietIsFree } from './delivery.ts'
import { gather } from './evidence.ts'
import { answersBelong, askersHearBack, noDeadlock } from './questions.ts'

const GUARANTEES = {
  safe: hostDataIsSafe,
  once: deliveredOnce,
  answer: answersBelong,
  heard: askersHearBack,
  ring: noDeadlock,
  budget: noRunaway,
  stop: stopMeansStop,
  quiet: quietIsFree,
  peer: peerIsNotUser,
  faults: faultsStayOurs,
}

export function judge(world) {
  const evidence = gather(world)
  return Object.entries(GUARANTEES).flatMap(([guarantee, check]) =>
    [...check(evidence)].map((text) => ({ guarantee, text })),
  )
}
