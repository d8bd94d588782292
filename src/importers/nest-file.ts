// dsh-nest's relations.json. Like that plugin, this ignores the version and whatever is not an id.
import * as z from 'zod'
import { shaped } from './files.ts'
import type { Reading } from './holdings.ts'

const FILE = z.object({ parents: z.record(z.string(), z.unknown()) })

export function readNest(json: unknown): Reading {
  const nest = Object.entries(shaped(FILE, json).parents).flatMap(([key, parents]) => {
    const child = key.trim()
    const ids = new Set([parents].flat().map((parent) => (typeof parent === 'string' ? parent.trim() : '')))
    return [...ids].filter((parent) => child && parent && parent !== child).map((parent) => ({ parent, child }))
  })
  return { source: 'predecessor', nest }
}
