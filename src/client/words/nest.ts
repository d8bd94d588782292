// Words of the nest.

export const NEST = {
  nest: ['Nest', '从属'],
  'nest.intro': [
    'A parent asks its children by default. The two may talk even if their permissions differ.',
    '上级会话默认向它的下级提问。建立从属后，即使权限不同，双方也可以互发消息。',
  ],
  'nest.empty': ['No conversations yet', '还没有会话'],
  'nest.empty.next': [
    'Start two, then come back to put one under the other.',
    '先开始两个会话，再回来把其中一个放到另一个之下。',
  ],
  'nest.none': [
    'No parents or children. Add them in Settings, under Huddle.',
    '没有上级或下级。可在“设置 → 会话协作”中添加。',
  ],
  'nest.noMatch.next': ['Try fewer words, or show the hidden ones.', '试试更短的关键词，或显示已隐藏的会话。'],
  'nest.parent': ['parent', '上级'],
  'nest.child': ['child', '下级'],
  'nest.pick': ['Add a parent to {name}', '为 {name} 添加上级'],
  'nest.pick.hint': ['Those that would make a cycle are left out.', '会形成循环的会话已排除。'],
  'nest.remove': ['Take {child} out from under {parent}', '将 {child} 从 {parent} 之下移出'],
  'nest.collapse': ['Collapse {name}', '折叠 {name}'],
  'nest.expand': ['Expand {name}', '展开 {name}'],
  'nest.collapseAll': ['Collapse all', '全部折叠'],
  'nest.expandAll': ['Expand all', '全部展开'],
  'nest.refresh': ['Refresh the list from dsh', '从 dsh 重新读取会话列表'],
  'nest.hide': ['Hide {name}', '隐藏 {name}'],
  'nest.unhide': ['Stop hiding {name}', '取消隐藏 {name}'],
  'nest.showHidden': ['Show hidden ({n})', '显示已隐藏（{n}）'],
} as const
