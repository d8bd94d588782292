// Starts the dsh web app with the plugin, on a scratch home and with telemetry off.
import { launch } from '../test/rig/index.ts'

/** With a key, the host gets the person's environment (their endpoint, their proxy), but none of their dsh settings. */
function realModelOptions(env) {
  const inherited = Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('DSH_')))
  return {
    env: { DEEPSEEK_BASE_URL: undefined, DEEPSEEK_SEARCH_BASE_URL: undefined, ...inherited },
    patch: ['web-search-deepseek', 'session-title-llm'].map((id) => ({ id, disabled: false })),
  }
}

export async function startApp(env) {
  const isScripted = !env.DEEPSEEK_API_KEY?.trim()
  const rig = await launch(isScripted ? {} : realModelOptions(env))
  await rig.host.rpc('workspace.create', { path: rig.work })
  return { rig, isScripted }
}
