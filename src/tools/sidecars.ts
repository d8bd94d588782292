// The sidecar_* tools. A model reads its own conversation's sidecars, and cannot start or steer one.
import * as z from 'zod'
import type { Caller } from '../operations/caller.ts'
import {
  listSidecars,
  type Result,
  readSidecarTranscript,
  sidecarLog,
  sidecarResult,
} from '../operations/sidecars/read.ts'
import type { Reach } from '../sidecars/names.ts'
import { createPieceLocator, type Piece } from '../sidecars/transcript.ts'
import { isWithinLimit, PageableText, type TextSections } from './result-limit.ts'
import { bullets, listResultSections, pageText, resultText, standingOf } from './sidecar-texts.ts'
import { defineTool } from './tool.ts'

export const reachOf = ({ self, isPerson }: Caller): Reach => ({ parent: self.id, isPerson })

/** Each task and answer refers to its own entry in the transcript. */
function toPageableResult(result: Result, pieces: Piece[]): TextSections {
  return listResultSections(result).flatMap(({ label, text }, index) => {
    const prefix = index > 0 ? `\n\n${label}` : label
    if (!text) return [prefix]
    const locatePiece = createPieceLocator(pieces, text)
    const formatReadCall =
      locatePiece &&
      ((offset: number) => `sidecar_log ${JSON.stringify({ id: result.id, offset: locatePiece(offset) })}`)
    return [prefix, new PageableText(text, formatReadCall)]
  })
}

export const SIDECAR_TOOLS = [
  defineTool({
    name: 'sidecar_result',
    description: "Read a sidecar's answer, changed files and evidence. id: name or id.",
    parameters: { id: z.string() },
    result: 'text',
    parallel: true,
    async run({ id }, { huddle, caller }) {
      const result = await sidecarResult(huddle, id, reachOf(caller))
      const text = resultText(result)
      return isWithinLimit(text) ? text : toPageableResult(result, await readSidecarTranscript(huddle, result.id))
    },
  }),
  defineTool({
    name: 'sidecar_list',
    description: 'List running and unread sidecars (background tasks the user began).',
    parameters: {},
    result: 'text',
    parallel: true,
    async run(_args, { huddle, caller }) {
      const lines = listSidecars(huddle, reachOf(caller))
        .filter(({ live, unread }) => live || unread)
        .map((sidecar) => `${sidecar.name} (${sidecar.id}): ${sidecar.label} [${standingOf(sidecar)}]`)
      return bullets(lines) || 'No running or unread sidecars.'
    },
  }),
  defineTool({
    name: 'sidecar_log',
    description: "Page through a sidecar's transcript. offset<0: from the end.",
    parameters: { id: z.string(), offset: z.number().optional() },
    result: 'text',
    parallel: true,
    run: async ({ id, offset }, { huddle, caller }) =>
      pageText(await sidecarLog(huddle, { selector: id, offset }, reachOf(caller)), (next) => `offset=${next}`),
  }),
]
