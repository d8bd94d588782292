// `npm run bench [suite ...]`: times the product on real hosts, each figure beside a baseline from the same run.
import { readdirSync } from 'node:fs'
import { cpus, totalmem } from 'node:os'
import { closeStocked, forgetRequests, missed } from './kit.ts'

const all = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.ts$/, ''))
const asked = process.argv.slice(2)
const unknown = asked.filter((name) => !all.includes(name))
if (unknown.length > 0) throw new Error(`No suite is called ${unknown.join(', ')}. There are: ${all.join(', ')}`)

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB`)
try {
  for (const name of asked.length > 0 ? asked : all) {
    console.log(`\n## ${name}`)
    await (await import(`./suites/${name}.ts`)).run()
    await forgetRequests()
  }
} finally {
  await closeStocked()
}
console.log(
  missed.length > 0 ? `\nMissed:\n${missed.map((label) => `- ${label}`).join('\n')}` : '\nEvery target was met.',
)
