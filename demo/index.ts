// What `npm start` runs. It stays up until Ctrl-C; the rig then ends the host and removes the scratch home.
import { startApp } from './app.ts'
import { playScene } from './scene.ts'

console.log('\nBuilding the plugin and starting dsh on a scratch home, with telemetry off.')
const { rig, isScripted } = await startApp(process.env)

if (isScripted) {
  console.log('DEEPSEEK_API_KEY is not set, so the model is scripted. The host and the tools are real.')
  console.log('A lead spawns three colleagues, asks them all at once, and reports:\n')
  console.log((await playScene(rig)).report)
  console.log('\nChoose "Release lead" in the sidebar to see how it went.')
} else {
  console.log('Using the real model, with your DEEPSEEK_API_KEY. Try this prompt:\n')
  console.log('  Spawn three colleagues called frontend, backend and tests, and ask them all what they would check.')
}

console.log(`\nOpen ${rig.host.url}\nPress Ctrl-C to stop. The scratch home and its workspace are then deleted.`)

await rig.host.exited
console.error(`dsh stopped by itself. It printed:\n${rig.host.output}`)
process.exit(1)
