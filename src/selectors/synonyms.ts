// Equivalent spellings of the subcommands, options and resource types of common programs other than git.

import { byName, isOption } from './shell/options.ts'

/** Maps each spelling to the first of its `|`-separated group. */
const parseAliases = (groups: string): Map<string, string> =>
  new Map(
    groups.split(' ').flatMap((group) => {
      const spellings = group.split('|')
      return spellings.map((spelling) => [spelling, spellings[0] ?? spelling] as const)
    }),
  )

/** Adds each prefix of exactly one spelling, as npm does. */
function addAbbreviations(aliases: Map<string, string>): Map<string, string> {
  const prefixes = [...aliases].flatMap(([spelling, name]) =>
    Array.from(spelling, (_, index) => [spelling.slice(0, index + 1), name] as const),
  )
  const groups = [...Map.groupBy(prefixes, ([prefix]) => prefix).values()]
  return new Map([...groups.filter((group) => group.length === 1).flat(), ...aliases])
}

/** From npm 11's lib/utils/cmd-list.js. It must be complete, or an ambiguous prefix would count as an abbreviation. */
export const NPM_SUBCOMMANDS = addAbbreviations(
  parseAliases(
    'access adduser|add-user approve-scripts audit bugs|issues cache ci|clean-install|ic|install-clean|isntall-clean ' +
      'completion config|c dedupe|ddp deny-scripts deprecate diff dist-tag|dist-tags docs|home doctor edit exec|x ' +
      'explain|why explore find-dupes fund get help|hlep help-search init|create|innit ' +
      'install|add|i|in|ins|inst|insta|instal|isnt|isnta|isntal|isntall install-ci-test|cit|clean-install-test|sit ' +
      'install-scripts install-test|it link|ln ll|la login logout ls|list org|ogr outdated owner|author pack ping pkg ' +
      'prefix profile prune publish query rebuild|rb repo restart root run|run-script|rum|urn sbom search|find|s|se set ' +
      'shrinkwrap stage star stars start stop team test|t|tst token trust undeprecate uninstall|unlink|remove|rm|r|un ' +
      'unpublish unstar update|u|up|upgrade|udpate version|verison view|info|show|v whoami',
  ),
)

const SUBCOMMAND_ALIASES = byName({
  npm: NPM_SUBCOMMANDS,
  pnpm: parseAliases('install|i remove|rm|un|uninstall update|up|upgrade run|run-script test|t'),
  bun: parseAliases('install|i add|a remove|rm'),
})

const RESOURCE_TYPES = parseAliases(
  'namespace|namespaces|ns pod|pods|po deployment|deployments|deploy service|services|svc node|nodes|no ' +
    'configmap|configmaps|cm secret|secrets statefulset|statefulsets|sts daemonset|daemonsets|ds job|jobs ' +
    'replicaset|replicasets|rs cronjob|cronjobs|cj ingress|ingresses|ing serviceaccount|serviceaccounts|sa ' +
    'persistentvolume|persistentvolumes|pv persistentvolumeclaim|persistentvolumeclaims|pvc ' +
    'customresourcedefinition|customresourcedefinitions|crd|crds',
)
const KUBECTL_VALUE_OPTION = /^(-[cfklno]|--(namespace|context|cluster|container|filename|kustomize|kubeconfig))$/

const COMMON_OPTION_GROUPS = [
  ['-f', '--force'],
  ['-r', '-R', '--recursive', '-recurse'],
]
const OPTION_GROUPS = byName({
  'docker podman': [
    ['-v', '--volumes'],
    ['-v', '--volume'],
    ['-a', '--all'],
  ],
  'npm pnpm bun': [['-g', '--global']],
  'kubectl oc': [['-A', '--all-namespaces']],
})

/** Options without a value that commonly precede the subcommand. */
const BOOLEAN_OPTIONS = byName({
  npm: /^(-[sqdgyf]|-ws|--(silent|quiet|verbose|global|yes|force|json|dry-run|if-present|workspaces|ignore-scripts))$/,
  pnpm: /^(-[srgw]|--(silent|recursive|global|workspace-root|if-present|parallel|stream))$/,
  'yarn bun': /^(-s|--(silent|verbose))$/,
})

export function mayBeOptionValue(program: string, args: string[], index: number): boolean {
  const previous = args[index - 1] ?? ''
  if (!isOption(previous) || previous.includes('=')) return false
  return !BOOLEAN_OPTIONS.get(program)?.test(previous) || args[index] === 'true' || args[index] === 'false'
}

/** Includes `option` itself. */
export function listOptionSynonyms(program: string, option: string): string[] {
  const groups = [...COMMON_OPTION_GROUPS, ...(OPTION_GROUPS.get(program) ?? [])]
  return [...new Set([option, ...groups.filter((group) => group.includes(option)).flat()])]
}

/** Replaces aliases with canonical names, in a selector and in a command alike. */
export function normalizeArguments(program: string, args: string[]): string[] {
  if (program === 'kubectl' || program === 'oc') return normalizeResourceTypes(args)
  const aliases = SUBCOMMAND_ALIASES.get(program)
  if (!aliases) return args
  // A later word is an operand, as in `npm run pub`.
  const lastIndex = args.findIndex((arg, index) => !isOption(arg) && !mayBeOptionValue(program, args, index))
  return args.map((arg, index) => (lastIndex < 0 || index <= lastIndex ? (aliases.get(arg) ?? arg) : arg))
}

/** `ns/a` becomes `namespace a`, and `po,svc` becomes `pod service`. */
function normalizeResourceTypes(args: string[]): string[] {
  let hasType = false
  return args.flatMap((arg, index) => {
    const [types = '', ...names] = arg.split('/')
    // After the type, a word without a slash is a resource name.
    if ((hasType && names.length === 0) || KUBECTL_VALUE_OPTION.test(args[index - 1] ?? '')) return arg
    const spellings = types.toLowerCase().split(',')
    if (!spellings.some((type) => RESOURCE_TYPES.has(type))) return arg
    hasType = true
    return [...spellings.map((type) => RESOURCE_TYPES.get(type) ?? type), ...names]
  })
}
