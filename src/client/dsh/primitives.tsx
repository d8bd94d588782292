// The host's components, the same on every version. Its icons are not among them: 0.2 renamed them all.
import { MarkdownDelegateProvider, MarkdownText, useMarkdownDelegate } from '@deepseek-ai/dsh-client-ui-primitives'
import { useMemo } from 'react'
import { t } from '../words/index.ts'

export {
  Button,
  DisclosureRow,
  Input,
  Pill,
  StateDot,
  useDismissOnOutsidePointer,
  writeClipboard,
} from '@deepseek-ai/dsh-client-ui-primitives'

const useDelegate = useMarkdownDelegate ?? (() => ({}))

function createLabels(copyLabel: string) {
  const toolbarLabels = { codeLabel: t('code'), wrapLabel: t('code.wrap'), unwrapLabel: t('code.unwrap') }
  return { code: { copyLabel, copiedLabel: t('copied'), toolbarLabels }, footnotes: t('footnotes') }
}

export function Markdown({ text }: { text: string }) {
  const copyLabel = t('copy')
  // A new object would have the text parsed again. `copyLabel` changes with the language.
  const labels = useMemo(() => createLabels(copyLabel), [copyLabel])
  const delegate = useDelegate()
  const markdown = <MarkdownText text={text} labels={labels} codeLabels={labels.code} />
  if (!MarkdownDelegateProvider) return markdown
  // The chat's `renderCode` passes fences to other plugins. One hides `action-card` fences, which the model still reads.
  return (
    <MarkdownDelegateProvider {...delegate} renderCode={undefined}>
      {markdown}
    </MarkdownDelegateProvider>
  )
}
