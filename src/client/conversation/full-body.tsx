// A message or answer in full, even if the model received it truncated.
import { useLive } from '../live/use-live.ts'
import { Body } from '../parts/body.tsx'

interface Props {
  messageId: string
  /** As the model received it. */
  text: string
  plain: boolean
}

export function FullBody(props: Props) {
  // A truncation marker contains the arguments for conversation_read.
  const isTruncated = props.text.includes(`"messageId":"${props.messageId}"`)
  return isTruncated ? <StoredBody {...props} /> : <Body text={props.text} plain={props.plain} />
}

/** Shows the truncated text while loading, and once the store has deleted the message. */
function StoredBody({ messageId, text, plain }: Props) {
  const { value } = useLive('fullText', { id: messageId }, [])
  return <Body text={value ?? text} plain={plain} />
}
