// Words inside a conversation: cards, answers, the header and the @ menu.

export const CONVERSATION = {
  'card.from': ['{kind} from {name}', '来自 {name} 的{kind}'],
  'card.ours': ['Notice from Huddle', '协作通知'],

  answers: ['Answers', '回答'],
  'answer.answered': ['Finished without writing anything', '已结束，没有留下文字'],
  'answer.waiting': ['Working on it', '正在处理'],
  'answer.approval': ['Needs your approval', '等待你批准'],
  'answer.late': ['Not done in time. Its answer follows as a message.', '未能及时完成，回答将以消息送达。'],
  'answer.held': ['The question was held', '提问已暂缓'],
  'answer.failed': ['No answer', '未能回答'],

  'handle.copy': ['Copy this conversation’s handle', '复制本会话的代号'],
  place: ['This conversation in the huddle', '本会话的协作详情'],
  links: ['Links', '关联'],
  'links.none': ['None. Type @ in the composer to bring in a colleague.', '暂无。在输入框中键入 @ 即可找来一位同事。'],
  'link.called': ['as “{name}”', '昵称“{name}”'],
  'link.by': ['linked to this one', '由对方关联'],
  'link.remove': ['Remove the link with {name}', '解除与 {name} 的关联'],

  grants: ['Allowed senders', '已允许的发送方'],
  'grant.person': ['allowed by you', '由你允许'],
  'grant.nest': ['nested', '从属关系'],
  'grant.import': ['imported link', '导入的关联'],
  'grant.wrote': ['this one wrote first', '本会话先发过消息'],
  'grant.revoke': ['Revoke the grant for {name}', '撤销对 {name} 的许可'],

  watches: ['Watches', '关注'],
  'watches.none': ['None. Ask it to watch a colleague.', '暂无。可以让它关注一位同事。'],
  'watch.everyone': ['All colleagues', '所有同事'],
  'watch.done': ['finishes', '完成'],
  'watch.error': ['fails', '出错'],
  'watch.approval': ['needs approval', '等待批准'],
  'watch.tool': ['calls a tool', '调用工具'],
  'watch.wake': ['Wakes', '唤醒'],
  'watch.once': ['Once', '仅一次'],
  'watch.remove': ['Stop watching {name}', '取消关注 {name}'],

  mention: ['conversation {handle}', '会话 {handle}'],
  'mention.titled': ['conversation {handle} ({title})', '会话 {handle}（{title}）'],
  'mention.related': ['Talk to a colleague', '与同事对话'],
  'mention.others': ['Talk to another conversation', '与其他会话对话'],
} as const
