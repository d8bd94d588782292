// What each faked dsh release has. Paths are under packages/ in deepseek-ai/deepseek-harness, read at `commit`,
// the release's tag. Every flag makes a fake lack a member or throw where that release does.

const V020 = {
  version: '0.2.0-rc.2',
  commit: '639ed01539',
  /** `agent.model`; a change of model or effort in `agent/request` fails the turn. core/agent-loop/src/agent.ts */
  hasAgentModel: false,
  /** session/working-directory/src/index.ts */
  hasWorkingDirectory: false,
  /** The writable root is the working directory, not the header's `cwd`. sandbox/sandbox-policy/src/index.ts */
  movesWritableRoot: false,
  /** fs/tool-fs/src/apply-patch.ts */
  hasApplyPatch: false,
  /**
   * No `tools.schemas`; `get` and `getAll` see only `run_code` in PTC mode; `restrict` accepts unknown names;
   * an execution has `definition`. core/tools/src/index.ts and contracts.ts
   */
  hasToolRoots: false,
  /** `tools.getRegistration`. core/tools/src/index.ts */
  hasToolRegistrations: false,
  /** `ctx.root` throws, and the root is under a symbol. ../vendor/cordis/src/context.ts */
  hasRootSymbol: false,
  /** Headers with `origin: 'side'`. core/session/src/types.ts */
  hasSideSessions: false,
  /** A fork's header has no `parentSession`. api/session-controller/src/commands.ts */
  hasIndependentForks: false,
  /** A turn that ends before `step/start` returns its input to the queue. core/agent-loop/src/agent.ts */
  returnsClaimedInput: false,
  /** `sessionProjections.getProjectionsFromCache` replaces `cachedSnapshot`. session/session-projection/src/index.ts */
  hasProjectionCacheReader: false,
}

const V022 = {
  ...V020,
  version: '0.2.2-rc.5',
  commit: '9c2670d3bc',
  hasAgentModel: true,
  hasWorkingDirectory: true,
  hasApplyPatch: true,
  hasIndependentForks: true,
}

const V023 = {
  ...V022,
  version: '0.2.3-alpha.3',
  commit: '841f76d3c5',
  movesWritableRoot: true,
  hasToolRoots: true,
  hasRootSymbol: true,
  hasSideSessions: true,
  returnsClaimedInput: true,
}

const V041 = {
  ...V023,
  version: '0.4.1-alpha.2',
  commit: '361c7c02f1',
  hasToolRegistrations: true,
  hasProjectionCacheReader: true,
}

export const RELEASES = [V020, V022, V023, V041]
