// Our faults stay ours: they are printed and kept for the doctor, and never thrown at the host.
import { causeOf } from './errors.ts'

const KEPT = 20
const faults: { at: number; text: string }[] = []

export const recentFaults = (): readonly { at: number; text: string }[] => faults

export function report(text: string): void {
  if (faults.some((fault) => fault.text === text && Date.now() - fault.at < 60_000)) return
  if (faults.push({ at: Date.now(), text }) > KEPT) faults.shift()
  console.error(`[huddle] ${text}`)
}

/** Runs work that nobody awaits. One unhandled rejection would end the host. */
export function contain(what: string, work: () => unknown): void {
  const failed = (error: unknown) => report(`Could not ${what}: ${causeOf(error)}`)
  try {
    const result = work()
    if (result instanceof Promise) result.catch(failed)
  } catch (error) {
    failed(error)
  }
}
