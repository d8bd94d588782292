// Line icons on a grid of 16, in the colour of the text around them.

const PATHS = {
  huddle:
    'M8 1.8a2 2 0 1 0 0 4 2 2 0 0 0 0-4ZM3.5 9.7a2 2 0 1 0 0 4 2 2 0 0 0 0-4ZM12.5 9.7a2 2 0 1 0 0 4 2 2 0 0 0 0-4ZM6.9 5.7l-2.3 4.1M9.1 5.7l2.3 4.1M5.7 11.7h4.6',
  down: 'm4 6 4 4 4-4',
  right: 'm6 4 4 4-4 4',
  close: 'm4 4 8 8M12 4l-8 8',
  refresh: 'M13 8a5 5 0 1 1-1.7-3.75M12 1.8v2.9H9.1',
  plus: 'M8 3v10M3 8h10',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM10.4 10.4l3.1 3.1',
  shown: 'M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8ZM8 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z',
  hidden: 'M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8ZM3 13.5l10-11',
  lock: 'M3.5 7h9v6.5h-9ZM5.5 7V5a2.5 2.5 0 0 1 5 0v2',
  pause: 'M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8ZM6.4 5.8v4.4M9.6 5.8v4.4',
}

export type IconName = keyof typeof PATHS

export const Icon = ({ name, size = 14 }: { name: IconName; size?: number }) => (
  <svg className="hd-icon" width={size} height={size} viewBox="0 0 16 16" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
)
