// Detects a step of the wall clock, which invalidates a measured offset from the server's clock.

const MAX_CLOCK_STEP_MS = 2000

const getClockOffsetMs = () => Date.now() - performance.now()

/** The check gives an error once the wall clock has been set, or has run during a suspend, since this call. */
export function createClockCheck(): () => Error | undefined {
  const initialOffsetMs = getClockOffsetMs()
  return () => {
    const stepMs = getClockOffsetMs() - initialOffsetMs
    if (Math.abs(stepMs) <= MAX_CLOCK_STEP_MS) return undefined
    return new Error(`the system clock changed by ${Math.round(stepMs / 1000)} s`)
  }
}
