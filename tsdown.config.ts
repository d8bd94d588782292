import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { defineConfig } from 'tsdown'

/** The page gets these from the host, and bundles all else. */
const FROM_THE_HOST = ['react', 'react/jsx-runtime', 'react-dom', '@deepseek-ai/dsh-client-ui-primitives']

const licences = (...names: string[]) =>
  `/*\n${names.map((name) => `Includes ${name}:\n${readFileSync(`node_modules/${name}/LICENSE`, 'utf8')}`).join('\n')}*/`

/** Imports a style sheet as its text, so that the page can add and remove it with the plugin. */
const cssAsText = {
  name: 'css-as-text',
  resolveId: (id: string, importer = '') => (id.endsWith('.css') ? `${join(importer, '..', id)}.js` : null),
  load(id: string) {
    if (!id.endsWith('.css.js')) return null
    return `export default ${JSON.stringify(readFileSync(id.slice(0, -'.js'.length), 'utf8'))}`
  },
}

export default defineConfig([
  {
    entry: { index: 'src/index.ts', cli: 'src/cli/main.ts' },
    outDir: 'lib',
    platform: 'node',
    target: 'node24',
    fixedExtension: false,
    dts: false,
    // Every boot needs zod, and loading its hundred files, most of them translations, would be most of what we add.
    deps: { alwaysBundle: ['zod'], onlyBundle: ['zod'] },
    outputOptions: {
      // A chunk of its own, which the command's quick paths never load.
      codeSplitting: { groups: [{ name: 'zod', test: /node_modules.zod./ }] },
      postFooter: ({ name }) => (name === 'zod' ? licences('zod') : ''),
    },
  },
  {
    entry: { client: 'src/client/index.ts' },
    tsconfig: 'src/client/tsconfig.json',
    outDir: 'lib',
    platform: 'neutral',
    target: 'es2023',
    format: 'cjs',
    outExtensions: () => ({ js: '.cjs' }),
    deps: { neverBundle: FROM_THE_HOST, onlyBundle: false },
    define: { 'process.env.NODE_ENV': '"production"' },
    plugins: [cssAsText],
    minify: true,
    dts: false,
    // The host loads a classic script that registers a factory, which it calls with its own `require`.
    outputOptions: {
      postBanner: `${licences('@dagrejs/dagre', '@tanstack/react-virtual')}\nwindow.__ModuleLoader__.load({id:"dsh-huddle",factory(require){const exports={};`,
      postFooter: 'return exports}})',
    },
  },
])
