// What the bundle takes from the host's own components. Those that rc.8 lacks may be undefined.
declare module '@deepseek-ai/dsh-client-ui-primitives' {
  import type { ButtonHTMLAttributes, FC, InputHTMLAttributes, ReactNode, RefObject } from 'react'

  type CodeLabels = { copyLabel: string; copiedLabel: string; toolbarLabels: ToolbarLabels }
  type ToolbarLabels = { codeLabel: string; wrapLabel: string; unwrapLabel: string }
  /** Also has link handlers, which are passed through. */
  type MarkdownDelegate = { renderCode?: unknown }

  export const Button: FC<
    { variant?: 'primary' | 'ghost' | 'outline'; size?: 'md' | 'sm' } & ButtonHTMLAttributes<HTMLButtonElement>
  >
  export const Pill: FC<{ active?: boolean } & ButtonHTMLAttributes<HTMLButtonElement>>
  export const Input: FC<{ icon?: ReactNode } & InputHTMLAttributes<HTMLInputElement>>
  export const StateDot: FC<{ state: 'done' | 'warning' | 'ongoing' | 'error' }>
  export const DisclosureRow: FC<{
    icon: ReactNode
    title: string
    open: boolean
    expandable: boolean
    onToggle(): void
    expandOnRowClick: boolean
    collapsedContent: ReactNode
    children: ReactNode
  }>
  /** rc.8 reads `codeLabels`; 0.2 requires `labels`. */
  export const MarkdownText: FC<{
    text: string
    codeLabels: CodeLabels
    labels: { code: CodeLabels; footnotes: string }
  }>
  export const MarkdownDelegateProvider: FC<MarkdownDelegate & { children: ReactNode }> | undefined
  export const useMarkdownDelegate: (() => MarkdownDelegate) | undefined
  export function writeClipboard(text: string): Promise<boolean>
  export function useDismissOnOutsidePointer(
    root: RefObject<HTMLElement | null>,
    open: boolean,
    setOpen: (open: boolean) => void,
  ): void
}

declare module '*.css' {
  const text: string
  export default text
}
