// One of our tool calls as a sentence. Opened, it shows what was sent and what came back.
import { useMemo } from 'react'
import { usePeer } from '../live/use-live.ts'
import { Body } from '../parts/body.tsx'
import { nameOf, PeerLink } from '../parts/peer.tsx'
import { clip } from '../parts/text.ts'
import { t } from '../words/index.ts'
import { Answers, AnswersSoFar } from './answers.tsx'
import { FoldedRow } from './folded-row.tsx'
import { fieldsOf, namesIn, sentenceFor, textIn } from './sentences.ts'

interface Props {
  session: string
  tool: string
  startedAt: number
  /** As JSON. */
  args: string
  /** Missing while it runs. */
  result?: { text: string; failed: boolean }
}

export function ToolRow({ session, tool, startedAt, args, result }: Props) {
  const given = useMemo(() => fieldsOf(args), [args])
  const returned = useMemo(() => fieldsOf(result?.text ?? ''), [result?.text])
  const { says, who, gist, message } = sentenceFor(tool, given, returned)
  const peer = usePeer(textIn(returned.handle) || who)
  const isDone = result && !result.failed
  const title = t(`tool.${says}${isDone ? '.done' : ''}`, {
    who: clip((peer && nameOf(peer)) || who || t('tool.someone'), 40),
    n: namesIn(given).length,
  })
  const isStuck = says === 'held' || says === 'undelivered'
  const state = !result ? 'ongoing' : result.failed ? 'error' : isStuck ? 'warning' : undefined
  const asks = tool === 'nest_ask_session'
  return (
    <>
      <FoldedRow title={title} summary={(result?.failed ? result.text : (gist ?? message)) ?? ''} state={state}>
        {peer && <PeerLink peer={peer} handle />}
        {message ? <Body text={message} /> : <pre className="hd-code">{args}</pre>}
        {result && <pre className="hd-code">{result.text}</pre>}
      </FoldedRow>
      {asks && isDone && <Answers result={returned} />}
      {asks && !result && message && (
        <AnswersSoFar session={session} since={startedAt} opening={message.slice(0, 500)} names={namesIn(given)} />
      )}
    </>
  )
}
