// Words of sidecars.

export const SIDECARS = {
  sidecars: ['Sidecars', '后台任务'],
  'sidecars.intro': [
    'Tasks that you started in the background. Their results wait here until they are read.',
    '你在后台启动的任务。结果会一直保留，等你来查看。',
  ],
  'sidecars.empty': ['No sidecars yet', '还没有后台任务'],
  'sidecars.empty.next': [
    'Type /sidecar and a task in the composer to start one.',
    '在输入框中键入 /sidecar 和任务内容即可启动。',
  ],
  'sidecars.older': ['Show older ones', '显示更早的任务'],
  'sidecars.badge': ['{n} sidecar results', '{n} 个未读结果'],
  'sidecars.badge.one': ['1 sidecar result', '1 个未读结果'],

  'sidecar.queued': ['Queued', '排队中'],
  'sidecar.running': ['Running', '运行中'],
  'sidecar.completed': ['Completed', '已完成'],
  'sidecar.failed': ['Failed', '失败'],
  'sidecar.cancelled': ['Cancelled', '已取消'],
  'sidecar.interrupted': ['Interrupted', '已中断'],
  'sidecar.unread': ['Unread', '未读'],
  'sidecar.leftover': ['Not merged', '未合并'],
  'sidecar.merged': ['Merged', '已合并'],
  'sidecar.discarded': ['Discarded', '已丢弃'],

  'sidecar.view': ['View', '查看'],
  'sidecar.review': ['Review', '审阅'],
  'sidecar.cancel': ['Cancel', '取消'],
  'sidecar.merge': ['Merge', '合并'],
  'sidecar.discard': ['Discard', '丢弃'],
  'sidecar.discard.warning': [
    'Its worktree and branch are removed without merging.',
    '它的工作树和分支将被删除，不会合并。',
  ],
  'sidecar.result': ['Result', '结果'],
  'sidecar.diff': ['Diff', '改动'],
  'sidecar.noAnswer': ['No answer so far.', '暂无回答。'],
  'sidecar.files': ['{n} files changed', '改动了 {n} 个文件'],
  'sidecar.files.one': ['1 file changed', '改动了 1 个文件'],
  'sidecar.evidence': ['Tools that it used', '它调用过的工具'],
  'diff.live': [
    'It has not ended. What it is changing now shows here once it has.',
    '任务尚未结束，当前的改动会在结束后显示。',
  ],
  'diff.none': ['It changed nothing.', '没有任何改动。'],
  'diff.cut': ['The diff is cut here. For all of it: git diff {range}', '改动过长，已截断。查看全部：git diff {range}'],

  'settled.merged': ['Merged {branch} into {into}.', '已将 {branch} 合并到 {into}。'],
  'settled.nothing-to-merge': ['{into} already has all the work of {branch}.', '{into} 已包含 {branch} 的全部改动。'],
  'settled.conflict': [
    'Nothing was merged, as these files conflict. Resolve them with: git merge {branch}',
    '未合并：以下文件存在冲突。请运行 git merge {branch} 手动解决。',
  ],
  'settled.local-changes': [
    'Nothing was merged, as you have uncommitted changes in these files. Commit or stash them, then merge again.',
    '未合并：以下文件有未提交的改动。请先提交或暂存，再重新合并。',
  ],
  'settled.filtered': [
    'Nothing was merged, as these files go through a git filter. Review the diff, then run: git merge {branch}',
    '未合并：以下文件会经过 git 过滤器。请审阅改动后运行 git merge {branch}。',
  ],
  'settled.discarded': ['Its worktree and {branch} are removed.', '已删除它的工作树和分支 {branch}。'],
  'settled.kept': ['Its worktree could not be removed.', '未能删除它的工作树。'],
  'settled.restore': ['To get its work back: {restore}', '如需找回：{restore}'],
} as const
