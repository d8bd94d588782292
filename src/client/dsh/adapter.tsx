// Plugs the page into dsh: its language, its styles and its slots.
import { HeldBanner, HeldEverywhere } from '../activity/held.tsx'
import { Header } from '../conversation/header.tsx'
import { mentionsOf } from '../conversation/mentions.ts'
import { followChanges } from '../live/feed.ts'
import { Section } from '../section.tsx'
import { provideShell } from '../shell.ts'
import { STYLES } from '../styles/index.ts'
import { dictionaries, t } from '../words/index.ts'
import { connect } from './channel.ts'
import { drawInChat } from './chat.tsx'
import { type Context, fill, NAMESPACE } from './context.ts'

export const inject = ['slots', 'locale', 'connection']

type InSession = { sessionId: string }

export function apply(ctx: Context): void {
  ctx.effect(() => ctx.locale.register(NAMESPACE, dictionaries))
  provideShell({
    call: connect(ctx),
    translate: ctx.locale.bind(NAMESPACE),
    openConversation: (id) => void openConversation(ctx, id),
  })
  ctx.effect(addStyles)
  ctx.effect(followChanges)

  fill(ctx, { name: 'settings.section', id: 'huddle', order: 34, label: () => t('huddle') }, Section)
  fill(ctx, { name: 'sidebar.footer.action', id: 'huddle', order: 10 }, HeldEverywhere)
  fill(ctx, { name: 'conversation.session.header.actions', id: 'huddle', order: 30 }, ({ sessionId }: InSession) => (
    <Header key={sessionId} session={sessionId} />
  ))
  fill(ctx, { name: 'conversation.input.dock', id: 'huddle', order: -10 }, ({ sessionId }: InSession) => (
    <HeldBanner key={sessionId} session={sessionId} />
  ))
  drawInChat(ctx)
  ctx.inject(['inputTriggers'], offerColleagues)
}

async function openConversation(ctx: Context, id: string): Promise<void> {
  const [workspace, sessions] = [ctx.get('uiWorkspace'), ctx.get('sessions')]
  const open = () => (workspace?.openSession ? workspace.openSession(id) : sessions?.open?.(id))
  try {
    open()
  } catch {
    // One that another process made is not yet in the page's own list.
    await sessions?.refresh?.()
    open()
  }
}

function addStyles(): () => void {
  const style = Object.assign(document.createElement('style'), { textContent: STYLES })
  style.dataset.plugin = 'dsh-huddle'
  document.head.append(style)
  return () => style.remove()
}

/** Colleagues come before the host's files and strangers after, so that Enter on `@src` still picks a file. */
function offerColleagues(ctx: Context): void {
  for (const [group, order] of [['related', -1] as const, ['others', 1] as const]) {
    ctx.effect(() =>
      ctx.inputTriggers.registerSource({
        trigger: '@',
        name: `huddle-${group}`,
        order,
        showGroupTitle: false,
        candidates: async ({ sessionId }, { query, quoted }) => (quoted ? [] : mentionsOf(sessionId, query, group)),
        onPick: ({ candidate }) => ({ text: candidate.value }),
      }),
    )
  }
}
