// Runs the whole rc.8 page on the real development build of React 19, which reports misuse through console.error.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

const require = createRequire(import.meta.url)

/** The CommonJS file of each module specifier, relative to its package. */
const MODULE_FILES = {
  react: 'react.development.js',
  'react/jsx-runtime': 'react-jsx-runtime.development.js',
  scheduler: 'scheduler.development.js',
  'react-dom': 'react-dom.development.js',
  'react-dom/client': 'react-dom-client.development.js',
}

/** rc.8's entry bundle has one lazy initializer after each React license header, in this order. */
const REPLACED_INITIALIZERS = [
  "requireReact19('react')",
  "requireReact19('react/jsx-runtime')",
  "requireReact19('scheduler')",
  // React 18's `react-dom/client` takes `createRoot` from this module.
  "{ ...requireReact19('react-dom'), ...requireReact19('react-dom/client') }",
]
const INITIALIZER_START = /@license React\b.*?\*\/var \w+;function \w+\(\)\{/gs
/** rc.8's own `Tooltip` reads `element.ref`, which React 19 reports. dsh 0.2.3-alpha.3 reads `props.ref` there. */
const TOOLTIP_ELEMENT_REF = /\.ref(?=,\w+=\w+\.useCallback)/

function buildModuleLoader() {
  const paths = [dirname(require.resolve('react-dom'))]
  const factories = Object.entries(MODULE_FILES).map(([specifier, file]) => {
    const source = readFileSync(join(dirname(require.resolve(specifier, { paths })), 'cjs', file), 'utf8')
    return `'${specifier}': (exports, require, process) => {\n${source}\n}`
  })
  return `
    const react19Factories = { ${factories.join(',\n')} }, react19Exports = {}
    function requireReact19(specifier) {
      if (!react19Exports[specifier]) {
        react19Factories[specifier](react19Exports[specifier] = {}, requireReact19, { env: {} })
      }
      return react19Exports[specifier]
    }\n`
}

export function installReact19(browserContext) {
  return browserContext.route('**/assets/index-*.js', async (route) => {
    const bundle = await (await route.fetch()).text()
    let index = 0
    const patched = bundle
      .replace(INITIALIZER_START, (start) => `${start}return ${REPLACED_INITIALIZERS[index++]};`)
      .replace(TOOLTIP_ELEMENT_REF, '.props.ref')
    await route.fulfill({ contentType: 'text/javascript', body: buildModuleLoader() + patched })
  })
}
