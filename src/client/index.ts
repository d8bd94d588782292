// The browser half's entry. Only dsh/ knows the host; everything else sees it through shell.ts and dsh/primitives.tsx.
export { apply, inject } from './dsh/adapter.tsx'
